// Comparing two designs with names: the mapping in those names, or the values of the invariant that
// differs.
#include "fano/jobs/isomorphic.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/verifiers/symmetry/symmetry.hpp"

namespace fano {

using namespace detail;

namespace {

// For each Difference, its key and what a sentence calls it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 10> difference_words{{
    {"", ""},
    {"points", "the numbers of points"},
    {"blocks", "the numbers of blocks"},
    {"block-sizes", "the sizes of the blocks"},
    {"degrees", "the degrees of the points"},
    {"plane", "as planes, they"},
    {"automorphisms", "the orders of the groups"},
    {"orbits", "the sizes of the orbits"},
    {"fingerprint", "Conway's fingerprints"},
    {"certificate", "the canonical forms"},
}};

// "8 (55 times) and 9 (1 time)".
std::string sizes_in(const Design& design) {
  std::vector<std::string> terms;
  for (const auto& [size, count] : symmetry::block_sizes(design))
    terms.push_back(fmt::format("{} ({})", size, counted(count, "time")));
  return listed(terms);
}

// What one of the two designs has, where they differ.
std::string differing_value(const symmetry::Comparison& found, std::size_t side,
                            const Design& design) {
  const symmetry::Symmetry& symmetry = found.symmetries.at(side);
  switch (found.difference) {
    case Difference::points:
      return std::to_string(design.point_count());
    case Difference::blocks:
      return std::to_string(design.block_count());
    case Difference::block_sizes:
      return sizes_in(design);
    case Difference::degrees:
      return sizes_in(dual(design));
    case Difference::plane:
      return std::array{"no plane", "Desarguesian", "not Desarguesian"}.at(
          static_cast<std::size_t>(found.planes.at(side)));
    case Difference::automorphisms:
      return symmetry::group_order(symmetry);
    case Difference::orbits:
      return fmt::format("[{}] on points and [{}] on blocks",
                         fmt::join(symmetry.point_orbits, ", "),
                         fmt::join(symmetry.block_orbits, ", "));
    case Difference::fingerprint:
      return fmt::format("{:016x}", (*symmetry.fingerprints)[0]);
    default:
      return found.certificates.at(side);
  }
}

}  // namespace

IsomorphicResult compare_designs(const LabelledDesign& first, const LabelledDesign& second,
                                 const Execution& execution) {
  IsomorphicResult result{.rows = {first.rows, second.rows}};
  for (const LabelledDesign* design : {&first, &second}) {
    reading::check_fields(*design);
    reading::require_sets(*design);
    add_notes(result.notes, notes_on(*design));
  }
  symmetry::Comparison found;
  try {
    found = symmetry::compare(first.design, second.design, execution);
  } catch (const Error& error) {
    if (obstacle_of(error) == Obstacle::none) throw;
    result.obstacle = obstacle_of(error);
    result.reason = error.what();
    return result;
  }
  result.difference = found.difference;
  result.status = status_of(found.difference == Difference::none);
  for (Point point = 0; point < found.mapping.size(); ++point)
    result.mapping.emplace_back(first.labels.points[point],
                                second.labels.points[found.mapping[point]]);
  if (result.status == Status::yes) return result;
  const std::string_view what =
      difference_words.at(static_cast<std::size_t>(found.difference)).second;
  result.reason =
      fmt::format("{} differ: {} against {}", what, differing_value(found, 0, first.design),
                  differing_value(found, 1, second.design));
  return result;
}

std::string to_text(const IsomorphicResult& result) {
  const std::string rows =
      result.rows[0] == result.rows[1]
          ? fmt::format("with rows read as {}", rows_key(result.rows[0]))
          : fmt::format("with rows read as {} in the first and {} in the second",
                        rows_key(result.rows[0]), rows_key(result.rows[1]));
  if (result.status == Status::undecided) return "undecided: " + result.reason;
  if (result.status == Status::no)
    return fmt::format("not isomorphic, {}: {}", rows, result.reason);
  std::string text =
      fmt::format("isomorphic, {}. This mapping of the points has been checked:", rows);
  for (const auto& [from, to] : result.mapping)
    text += fmt::format("\n  {} -> {}", printable(from), printable(to));
  return text;
}

std::string to_json(const IsomorphicResult& result) {
  const Json::object_t mapping(result.mapping.begin(), result.mapping.end());
  return json_line(object(
      {{"isomorphic", when(result.status != Status::undecided, result.status == Status::yes)},
       {"undecided", undecided(result.obstacle)},
       {"rows_a", rows_key(result.rows[0])},
       {"rows_b", rows_key(result.rows[1])},
       {"invariant", when(result.status == Status::no,
                          difference_words.at(static_cast<std::size_t>(result.difference)).first)},
       {"reason", if_any(result.reason)},
       {"mapping", when(result.status == Status::yes, mapping)}}));
}

}  // namespace fano
