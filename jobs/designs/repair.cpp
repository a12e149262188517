#include "fano/jobs/repair.hpp"

#include "fano/generators/repair/repair.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

RepairResult repair_design(const LabelledDesign& given, std::uint64_t shared,
                           const Execution& execution) {
  const Design& deck = given.design;
  const VerifyReport report = verify_design(given, {.as = Kind::deck, .shared = shared}, execution);
  require_blocks(given);
  RepairResult result{
      .name = given.origin.name, .notes = notes_on(given), .warnings = warnings_on(given)};
  repairs::Repairs repairs{.found = {{}}, .are_fewest = true, .unique = true};
  if (!report.verdict.valid) {
    if (const VerifyReport other = report_on(given, {.diagnose = false}, execution);
        other.verdict.valid && other.verdict.kind != Kind::deck && shared == 1) {
      result.status = Status::no;
      result.summary = "repair mends decks, and this is a " + other.summary;
      return result;
    }
    repairs = repairs::repair_deck(deck, shared, execution);
  }
  std::vector<std::string> names = all_names(given.labels.points, deck.point_count());
  if (repairs.found.empty()) {
    result.status = repairs.has_too_many_cards ? Status::no : Status::undecided;
  } else {
    for (const repairs::Mending& mending : repairs.found)
      add_new_names(names, mended(deck, mending).point_count());
    repairs::rank_by_likelihood(repairs.found, deck, [&](Point typed, Point meant) {
      return text::edit_distance(names[typed], names[meant]);
    });
    result.status = repairs.unique ? Status::yes : Status::undecided;
    result.proved_fewest = repairs.are_fewest;
    result.unique = repairs.unique;
    result.mended = with_names(mended(deck, repairs.found[0]), names);
  }
  put_into_words(repairs, report, DesignTerms(given, Kind::deck), names, result);
  return result;
}

}  // namespace fano
