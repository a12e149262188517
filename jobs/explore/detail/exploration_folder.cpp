// Takes steps from planes, and keeps the planes and the steps in a folder.
//
// A plane is stored in canonical form, in a file that is named for its certificate, so a plane that
// is reached twice is stored once. Each process appends records to a log of its own. There are five
// kinds: an order that is being seeded, one that has been, a starting plane, a step with the planes
// that it reached, and the facts about a plane. Reading all the logs gives the state of the
// exploration.
#include "fano/jobs/explore/detail/exploration_folder.hpp"

#include <fmt/ranges.h>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/derivation/derivation.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/inputs/inputs.hpp"
#include "fano/verifiers/invariants/invariants.hpp"

namespace fano::detail::exploring {
namespace {

constexpr std::uint64_t exploration_version = 1;

// A certificate from a log becomes a file's name, so it must have no slash, dot or other such sign.
bool is_certificate(const std::string& text) {
  return text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:") == std::string::npos;
}

std::string checked_certificate(const std::string& text) {
  if (!is_certificate(text)) throw Error(Error::Cause::input, "no certificate");
  return text;
}

void take_record(const Json& record, ExplorationLog& log) {
  if (record.contains("seeding")) {
    log.wanted_orders.insert(record.at("seeding").get<std::uint64_t>());
    return;
  }
  if (record.contains("seeded")) {
    log.orders.emplace(record.at("seeded"), record.at("note").get<std::string>());
    return;
  }
  const std::string certificate = checked_certificate(record.at("plane"));
  if (record.contains("start")) {
    // Of several sources the least is kept, so that the order of the logs does not matter.
    const std::string source = record.at("start");
    std::string& kept = log.starts.emplace(certificate, source).first->second;
    kept = std::min(kept, source);
  } else if (record.contains("step")) {
    const auto* const key = std::ranges::find(step_keys, record.at("step").get<std::string>());
    if (key == step_keys.end()) throw Error(Error::Cause::input, "no step");
    Reached reached;
    for (const auto& [to, detail] : record.at("to").items())
      reached.emplace(checked_certificate(to), detail);
    log.planes[certificate].steps[static_cast<PlaneStep>(key - step_keys.begin())] =
        std::move(reached);
  } else {
    log.planes[certificate].facts = {.automorphisms = record.at("automorphisms"),
                                     .order = record.at("order"),
                                     .p_rank = record.at("p_rank"),
                                     .point_orbits = record.at("point_orbits"),
                                     .line_orbits = record.at("line_orbits")};
  }
}

// By Baer's theorem, an involution of a plane of order n is an elation, with n + 1 fixed points, or
// a homology, with n + 2, or else it fixes a subplane of order sqrt(n).
std::string involution_kind(const Permutation& involution, std::uint64_t order) {
  std::uint64_t fixed = 0;
  for (Point point = 0; point < involution.size(); ++point)
    fixed += involution[point] == point ? 1 : 0;
  return fixed == order + 1   ? "an elation"
         : fixed == order + 2 ? "a homology"
                              : "a Baer involution";
}

// Visits each plane that the step leads to, with words on how it was reached.
void for_each_neighbour(const searching::Canonical& plane, PlaneStep step,
                        const Execution& execution,
                        const std::function<void(const Design&, const std::string&)>& visit) {
  if (step == PlaneStep::dual) return visit(dual(plane.form), "");
  const plane_geometry::PlaneLinks links(plane.form);
  const symmetry::Symmetry& group = plane.symmetry;
  if (step == PlaneStep::derive) {
    if (!derivation::has_baer_order(links)) return;
    for (const derivation::DerivationSet& set :
         derivation::derivation_sets(links, group.generators, execution))
      visit(derivation::derived_plane(links, set),
            fmt::format("line {}, points {}", set.line, fmt::join(set.points, " ")));
    return;
  }
  std::multimap<std::string, Permutation> by_kind;
  for (Permutation& involution : involutions_of(group.generators, group.factors, execution))
    by_kind.emplace(involution_kind(involution, links.order()), std::move(involution));
  for (const auto& one : by_kind)
    derivation::for_each_lift(links, one.second, execution,
                              [&](const Design& lift) { visit(lift, one.first); });
}

}  // namespace

ExplorationFolder::ExplorationFolder(std::string path) : path_(std::move(path)) {
  if (path_.empty() || path_ == "-")
    refuse_usage("an exploration needs a folder; give " + option_name("folder", "DIR"));
  const std::string marker = path_ + "/exploration.json";
  if (files::is_there(marker)) {
    const Json content = Json::parse(files::open_input(marker, {}).whole(), nullptr, false);
    if (!content.contains("format") || content["format"] != exploration_version)
      refuse_input(marker, 0,
                   fmt::format("is damaged, or from a later fano; this one reads format {}",
                               exploration_version));
  } else {
    // The reports would replace the user's own files of those names.
    for (const char* own : {"report.txt", "report.csv", "report.html", "plan.toml"}) {
      if (files::is_there(path_ + '/' + own))
        refuse_input(path_, 0, fmt::format("has a {}, and is no exploration; choose another", own));
    }
  }
}

void ExplorationFolder::write(const std::string& name, const std::string& text) const {
  files::OutputFile output(path_ + '/' + name);
  output.write(text);
  output.commit();
}

void ExplorationFolder::make() const {
  files::make_folder(path_);
  if (!files::is_there(path_ + "/exploration.json"))
    write("exploration.json", json_line(object({{"format", exploration_version}})) + '\n');
  files::make_folder(path_ + "/planes");
}

ExplorationLog ExplorationFolder::read_log() const {
  ExplorationLog log;
  for (const std::string& file : files::files_in(path_ + "/log", ".jsonl")) {
    std::uint64_t number = 0;
    files::for_each_line(file, [&](const std::string& line) {
      ++number;
      // A line that a kill has torn is no JSON, and its work is done again.
      const Json record = Json::parse(line, nullptr, false);
      try {
        if (!record.is_discarded()) take_record(record, log);
      } catch (const std::exception&) {
        refuse_input(file, number, "is no record of an exploration; remove this line");
      }
    });
  }
  return log;
}

std::vector<std::string> ExplorationFolder::stored() const {
  constexpr std::string_view extension = ".orbits.gz";
  std::vector<std::string> certificates;
  for (const std::string& path : files::files_in(path_ + "/planes", std::string(extension))) {
    std::string name = path.substr(path.rfind('/') + 1);
    name.resize(name.size() - extension.size());
    std::ranges::replace(name, '-', ':');
    if (is_certificate(name)) certificates.push_back(std::move(name));
  }
  return certificates;
}

searching::Canonical ExplorationFolder::plane(const std::string& certificate,
                                              const Execution& execution) const {
  const std::string file = file_of(certificate);
  const LabelledDesign stored = *inputs::read_one(file, {.format = "orbits"}, execution);
  searching::require_projective_plane(stored, execution);
  searching::Canonical found = searching::canonical_plane(stored.design, execution);
  if (found.certificate != certificate)
    refuse_input(file, 0, "is not the plane that it is named for; delete it, and run this again");
  return found;
}

void ExplorationFolder::append(const Json& record) {
  const std::scoped_lock lock(mutex_);
  if (log_.get() < 0) {
    make();
    log_ = files::create_in(path_ + "/log", ".jsonl", log_path_);
  }
  if (!log_.write_all(json_line(record) + '\n')) files::cannot_write(log_path_);
}

void ExplorationFolder::describe(const searching::Canonical& plane, const Execution& execution) {
  const auto order = static_cast<std::uint32_t>(plane.form[0].size() - 1);
  append(
      object({{"plane", plane.certificate},
              {"order", order},
              {"automorphisms", symmetry::group_order(plane.symmetry)},
              {"p_rank", invariants::rank_modulo(plane.form, factorise(order)[0].prime, execution)},
              {"point_orbits", plane.symmetry.point_orbits},
              {"line_orbits", plane.symmetry.block_orbits}}));
}

void ExplorationFolder::keep(const searching::Canonical& plane, const Execution& execution) {
  if (has(plane.certificate)) return;
  describe(plane, execution);
  store(path_ + "/planes", plane, execution);
}

void ExplorationFolder::add_start(const searching::Canonical& plane, const std::string& source,
                                  const Execution& execution) {
  keep(plane, execution);
  append(object({{"plane", plane.certificate}, {"start", source}}));
}

void ExplorationFolder::want_order(std::uint64_t order) { append(object({{"seeding", order}})); }

void ExplorationFolder::add_order(std::uint64_t order, const std::string& note) {
  append(object({{"seeded", order}, {"note", note}}));
}

Reached ExplorationFolder::take_step(const searching::Canonical& plane, PlaneStep step,
                                     const Execution& execution) {
  Reached reached;
  for_each_neighbour(plane, step, execution, [&](const Design& next, const std::string& detail) {
    const searching::Canonical found = searching::canonical_plane(next, execution);
    // A plane is a lift of each of its own quotients.
    if (step == PlaneStep::lift && found.certificate == plane.certificate) return;
    if (reached.emplace(found.certificate, detail).second) keep(found, execution);
  });
  append(object({{"plane", plane.certificate}, {"step", step_key(step)}, {"to", reached}}));
  return reached;
}

PlaneExplorer::PlaneExplorer(const std::string& folder)
    : folder_(std::make_shared<ExplorationFolder>(folder)) {}

std::vector<std::string> PlaneExplorer::explore(const LabelledDesign& plane,
                                                std::span<const PlaneStep> by,
                                                const Execution& execution) {
  searching::require_projective_plane(plane, execution);
  const searching::Canonical found = searching::canonical_plane(plane.design, execution);
  if (!folder_->has(found.certificate)) folder_->add_start(found, plane.origin.name, execution);
  std::set<std::string> all;
  for (const PlaneStep step : by) {
    for (const auto& [next, detail] : folder_->take_step(found, step, execution)) all.insert(next);
  }
  return {all.begin(), all.end()};
}

}  // namespace fano::detail::exploring
