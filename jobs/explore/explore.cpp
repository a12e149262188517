// Closes a set of planes under the chosen steps. A round takes every step not yet taken from each
// known plane, and rounds follow until none is left. An order has finitely many planes, and each is
// stored once, so that ends.
//
// What is known is read afresh from the folder for each round, so a first run, a resumed one and
// one beside a batch all work in the same way.
#include "fano/jobs/explore/explore.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/spreads/spreads.hpp"
#include "fano/jobs/explore/detail/exploration_folder.hpp"
#include "fano/jobs/inputs/inputs.hpp"
#include "fano/verifiers/invariants/invariants.hpp"

namespace fano::detail::exploring {
namespace {

void add_files(ExplorationFolder& folder, const ExploreRequest& request, Exploration& result,
               const Execution& execution) {
  std::mutex mutex;
  const auto take = [&](LabelledDesign plane, std::size_t input, const Execution& own) {
    std::string& name = plane.origin.name;
    if (name.empty()) name = fmt::format("planes[{}]", input);
    searching::require_projective_plane(plane, own);
    folder.add_start(searching::canonical_plane(plane.design, own), name, own);
    const std::scoped_lock lock(mutex);
    add_notes(result.notes, notes_on(plane));
  };
  for_each_task(
      request.planes.size(), execution, "reading", [&](std::size_t i, const Execution& own) {
        for (const SharedDesign& plane : inputs::read_all(request.planes[i], request.reading, own))
          take(*plane, i, own);
      });
  std::ranges::sort(result.notes, {}, [](const Note& note) { return to_text(note.message); });
}

void add_constructions(ExplorationFolder& folder, std::uint64_t order, const Execution& execution) {
  // The variants of one construction are tried up to this number.
  constexpr std::uint64_t most_variants = 16;
  for (const designs::Construction* row : designs::all_constructions()) {
    // "spread" needs a file, and "search" finishes only for a few orders.
    if (row->kind != "projective" || row->name == "spread" || row->name == "search") continue;
    Recipe recipe{"projective", order, std::string(row->name)};
    for (; recipe.variant <= most_variants && row->fits(recipe); ++recipe.variant) {
      const Design plane(*row->build(recipe, execution).blocks, execution);
      folder.add_start(searching::canonical_plane(plane, execution),
                       "construction " + recipe.construction, execution);
      // A construction without variants accepts any number, even the largest, and is built once.
      Recipe far = recipe;
      far.variant = std::numeric_limits<std::uint64_t>::max();
      if (row->fits(far)) break;
    }
  }
}

// Returns a note on how far the enumeration got.
std::string add_translation_planes(ExplorationFolder& folder, std::uint64_t order,
                                   const Execution& execution) {
  // Up to this order the enumeration gets no deadline of its own. Above it, it gets a part of the
  // time that is left, or seconds_otherwise if there is no deadline.
  constexpr std::uint64_t most_finished = 27;
  constexpr double seconds_otherwise = 60;
  constexpr int parts_of_time_left = 4;
  if (!spreads::can_list_spreads(order))
    return fmt::format("the translation planes of order {} are past our search", order);
  Execution limited = execution;
  if (order > most_finished)
    limited.deadline =
        deadline_in(execution.deadline ? -seconds_since(*execution.deadline) / parts_of_time_left
                                       : seconds_otherwise);
  const Enumeration found = enumerate_translation_planes(order, {}, limited);
  for_each_task(
      found.classes.size(), execution, "storing", [&](std::size_t i, const Execution& own) {
        folder.add_start(searching::canonical_plane(Design(*found.classes[i].member, own), own),
                         "enumeration", own);
      });
  check_stop(execution);
  if (!found.exhaustive && order <= most_finished)
    throw Error(found.obstacle == Obstacle::time ? Error::Cause::stopped : Error::Cause::limit,
                found.reason);
  return fmt::format("{} of order {} {}", counted(found.classes.size(), "translation plane"), order,
                     found.exhaustive ? "came from a finished enumeration"
                                      : "came from an enumeration that was cut short");
}

// The orders whose starting planes are to be added: those that were asked for in this run or in one
// that was stopped, and those of which a plane is lost. A source shows that its order was asked
// for.
std::set<std::uint64_t> orders_to_seed(const ExplorationFolder& folder) {
  ExplorationLog log = folder.read_log();
  std::set<std::uint64_t> orders = log.wanted_orders;
  for (const auto& [certificate, source] : log.starts) {
    if (source != "enumeration" && !source.starts_with("construction ")) continue;
    const std::uint64_t order = log.planes[certificate].facts.order;
    orders.insert(order);
    if (!folder.has(certificate)) log.orders.erase(order);
  }
  std::erase_if(orders, [&](std::uint64_t order) {
    return log.orders.contains(order) || order > plane_geometry::PlaneLinks::max_order ||
           !field_size(order);
  });
  return orders;
}

// The planes that some record speaks of as stored, and that have no file. Each has its source if it
// is a starting plane.
std::map<std::string, std::string> lost_planes(const ExplorationFolder& folder) {
  const ExplorationLog log = folder.read_log();
  std::map<std::string, std::string> lost = log.starts;
  for (const auto& [certificate, plane] : log.planes) {
    for (const auto& [step, reached] : plane.steps) {
      for (const auto& [to, detail] : reached) lost.try_emplace(to);
    }
  }
  std::erase_if(lost, [&](const auto& plane) { return folder.has(plane.first); });
  return lost;
}

// Tells of the planes that were lost before this run, and returns whether all are back.
bool report_losses(const std::map<std::string, std::string>& lost, const ExplorationFolder& folder,
                   Exploration& result) {
  bool are_back = true;
  for (const auto& [certificate, source] : lost) {
    const bool is_back = folder.has(certificate);
    const Message words =
        is_back ? Message("was lost, and has been found again")
        : source.empty()
            ? Message("is lost")
            : Message("is lost; it came from {source}, so give that again", printable(source));
    result.notes.push_back({message_at(folder.file_of(certificate), 0, words), true});
    are_back &= is_back;
  }
  if (!are_back && result.reason.empty()) result.reason = "a plane that was stored is lost";
  return are_back;
}

std::vector<std::string> unreached_planes(std::span<const ExploredPlane> planes) {
  std::set<std::uint64_t> orders;
  for (const ExploredPlane& plane : planes) orders.insert(plane.order);
  std::vector<std::string> labels;
  for (const std::uint64_t order : orders) {
    if (!invariants::is_catalogued(order)) continue;
    for (const std::string& label : invariants::catalogued_labels(order)) {
      const auto is_that = [&](const ExploredPlane& plane) {
        return plane.order == order && plane.label == label;
      };
      if (std::ranges::none_of(planes, is_that)) labels.push_back(label);
    }
  }
  return labels;
}

// The planes that the starting planes lead to, breadth first from each in turn. A stored plane that
// no record leads to is a starting plane too, so nothing is left out if a log is lost.
class Survey {
 public:
  Survey(const ExplorationFolder& folder, const std::vector<PlaneStep>& by)
      : folder_(&folder), by_(&by), log(folder.read_log()) {
    std::vector<FoundClass> starts;
    for (const auto& [certificate, source] : log.starts) {
      if (folder.has(certificate))
        starts.push_back({log.planes[certificate].facts.automorphisms, certificate});
    }
    std::ranges::sort(starts, searching::comes_before);
    for (const std::string& certificate : folder.stored())
      starts.push_back({.certificate = certificate});
    for (const FoundClass& start : starts) {
      std::size_t next = planes.size();
      for (place_of(start.certificate, {}); next < planes.size(); ++next) follow(next);
    }
  }

 private:
  std::uint64_t place_of(const std::string& certificate,
                         std::optional<ExploredPlane::Link> reached) {
    const auto [place, is_new] = places_.emplace(certificate, planes.size());
    if (!is_new) return place->second;
    ExploredPlane& plane = planes.emplace_back(log.planes[certificate].facts);
    const invariants::PlaneName known = invariants::plane_name(certificate, plane.order);
    plane.certificate = certificate;
    plane.name = known.name;
    plane.label = known.label.empty() ? fmt::format("#{}", planes.size()) : known.label;
    plane.file = "planes/" + searching::file_for(certificate);
    if (log.starts.contains(certificate)) plane.start = log.starts[certificate];
    if (!reached && plane.start.empty()) plane.start = "the folder";
    plane.reached = std::move(reached);
    return place->second;
  }

  void follow(std::size_t from) {
    auto& steps = log.planes[planes[from].certificate].steps;
    // Where a plane's file is lost, the step is taken again.
    std::erase_if(steps, [&](const auto& step) {
      return !std::ranges::all_of(step.second, [&](const auto& to) {
        return places_.contains(to.first) || folder_->has(to.first);
      });
    });
    // The order is 0 if the record of the plane's facts was lost. The next round writes it again.
    planes[from].is_explored = planes[from].order != 0;
    for (const PlaneStep step : *by_) {
      if (!steps.contains(step)) {
        planes[from].is_explored = false;
        continue;
      }
      for (const auto& [to, detail] : steps[step]) {
        const std::uint64_t place = place_of(to, {{step, from, detail}});
        planes[from].neighbours.push_back({step, place, detail});
      }
    }
  }

  const ExplorationFolder* folder_;
  const std::vector<PlaneStep>* by_;
  std::map<std::string, std::uint64_t> places_;

 public:
  ExplorationLog log;
  std::vector<ExploredPlane> planes;
};

// Takes the missing steps from every known plane, and returns false if there were none. A plane
// that is past a limit joins `given_up`, and is not tried again.
bool run_round(ExplorationFolder& folder, std::set<std::string>& given_up, Exploration& result,
               const Execution& execution) {
  Survey survey(folder, result.by);
  std::erase_if(survey.planes, [&](const ExploredPlane& plane) {
    return plane.is_explored || given_up.contains(plane.certificate);
  });
  std::mutex mutex;
  const auto work_on = [&](std::size_t i, const Execution& own) {
    const ExploredPlane& known = survey.planes[i];
    check_stop(own);
    try {
      const searching::Canonical plane = folder.plane(known.certificate, own);
      if (known.order == 0) folder.describe(plane, own);
      for (const PlaneStep step : result.by) {
        if (!survey.log.planes.at(known.certificate).steps.contains(step))
          folder.take_step(plane, step, own);
      }
    } catch (const Error& error) {
      if (error.cause() != Error::Cause::limit) throw;
      const std::scoped_lock lock(mutex);
      given_up.insert(known.certificate);
      result.obstacle = Obstacle::memory;
      result.reason = Message::verbatim(error.what());
    }
  };
  for_each_task(survey.planes.size(), execution, "exploring", work_on);
  return !survey.planes.empty();
}

void check_exploration(const ExploreRequest& request) {
  inputs::check_options(request.reading);
  if (request.by.empty()) refuse_usage("expected at least one step");
  const std::uint64_t order = request.order.value_or(2);
  if (order > plane_geometry::PlaneLinks::max_order || !field_size(order))
    refuse_usage(fmt::format("expected a prime power up to {} as the order, found {}",
                             plane_geometry::PlaneLinks::max_order, order));
  if (!request.order && request.planes.empty() &&
      !files::is_there(request.folder + "/exploration.json"))
    refuse_usage(fmt::format("there is nothing to start from; give files of planes, or {}",
                             option_name("order")));
}

}  // namespace
}  // namespace fano::detail::exploring

fano::Exploration fano::explore(const ExploreRequest& request, const Execution& execution) {
  using namespace detail;
  using namespace detail::exploring;

  check_exploration(request);
  ExplorationFolder folder(request.folder);
  const std::set<PlaneStep> steps(request.by.begin(), request.by.end());
  Exploration result{.by = {steps.begin(), steps.end()}};
  const std::map<std::string, std::string> lost = lost_planes(folder);
  if (request.order && !folder.read_log().orders.contains(*request.order))
    folder.want_order(*request.order);
  bool has_started = false;
  searching::within_limits(result, [&] {
    add_files(folder, request, result, execution);
    for (const std::uint64_t order : orders_to_seed(folder)) {
      add_constructions(folder, order, execution);
      folder.add_order(order, add_translation_planes(folder, order, execution));
    }
    has_started = true;
    std::set<std::string> given_up;
    for (std::uint64_t round = 0; round != request.rounds; ++round) {
      if (!run_round(folder, given_up, result, execution)) break;
    }
  });
  Survey survey(folder, result.by);
  if (survey.planes.empty() && has_started && lost.empty())
    refuse_input(request.folder, 0, "has no plane to start from");
  for (const auto& [order, note] : survey.log.orders)
    result.notes.push_back({Message::verbatim(note)});
  result.classes = std::move(survey.planes);
  result.unreached = unreached_planes(result.classes);
  result.exhaustive = report_losses(lost, folder, result) && has_started &&
                      std::ranges::all_of(result.classes, &ExploredPlane::is_explored);
  result.status = result.exhaustive ? Status::yes : Status::undecided;
  folder.write_reports(result);
  return result;
}
