// Repairing a deck with names. Of the repairs with fewest changes, the first is the one whose names
// are nearest to those that were typed.
#include "fano/jobs/repair/repair.hpp"

#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano {

using namespace detail;

RepairResult repair_design(const LabelledDesign& given, std::uint64_t shared,
                           const Execution& execution) {
  const Design& deck = given.design;
  const VerifyReport report = verify_design(given, {.as = Kind::deck, .shared = shared}, execution);
  reading::require_blocks(given);
  RepairResult result{.name = given.origin.name, .notes = notes_on(given)};
  repairs::Repairs repairs{.found = {{}}, .are_fewest = true, .unique = true};
  if (!report.verdict.valid) {
    if (const VerifyReport other = verifying::report_on(given, {.diagnose = false}, execution);
        other.verdict.valid && other.verdict.kind != Kind::deck && shared == 1) {
      result.status = Status::no;
      result.summary = {"repair mends decks, and this is a {summary}", other.summary};
      return result;
    }
    repairs = repairs::repair_deck(deck, shared, execution);
  }
  std::vector<std::string> names = reading::all_names(given.labels.points, deck.point_count());
  if (repairs.found.empty()) {
    result.status = repairs.has_too_many_cards ? Status::no : Status::undecided;
  } else {
    for (const repairs::Mending& mending : repairs.found)
      reading::add_new_names(names, mended(deck, mending).point_count());
    repairs::rank_by_likelihood(repairs.found, deck, [&](Point typed, Point meant) {
      return text::edit_distance(names[typed], names[meant]);
    });
    result.status = repairs.unique ? Status::yes : Status::undecided;
    result.proved_fewest = repairs.are_fewest;
    result.unique = repairs.unique;
    result.mended = reading::with_names(mended(deck, repairs.found[0]), names);
  }
  if (result.status == Status::undecided) result.obstacle = Obstacle::time;
  repairing::put_into_words(repairs, report, DesignTerms(given, Kind::deck), names, result);
  return result;
}

}  // namespace fano
