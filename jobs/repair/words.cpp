// Repairs in the user's own terms.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/repair/repair.hpp"

namespace fano::detail::repairing {
namespace {

using Action = Change::Action;

Change change_on(const DesignTerms& terms, std::uint64_t card, Action action,
                 std::optional<Point> symbol) {
  const bool is_typed = symbol && *symbol < terms.structure().design.point_count();
  const Finding finding = terms.finding("", "", {&card, 1}, is_typed ? Card{*symbol} : Card());
  return {.action = action, .line = line_of(finding), .card = finding.blocks[0], .block = card};
}

Change dropped_card(const DesignTerms& terms, const std::vector<std::string>& names,
                    const repairs::Edit& edit) {
  const Design& deck = terms.structure().design;
  Change change = change_on(terms, edit.card, Action::drop, std::nullopt);
  std::vector<std::string> symbols;
  for (const Point symbol : deck[edit.card]) symbols.push_back(names[symbol]);
  change.from = fmt::format("{}", fmt::join(symbols, ", "));
  const std::uint64_t slips = repairs::cost_of(deck, {edit}) - 1;
  change.message =
      fmt::format("drop {}, which is {} typed again{}", terms.block(edit.card),
                  terms.block(*edit.copy_of), slips == 0 ? "" : ", with " + counted(slips, "slip"));
  return change;
}

Change changed_symbol(const DesignTerms& terms, const std::vector<std::string>& names,
                      const repairs::Edit& edit, std::size_t index) {
  const Design& deck = terms.structure().design;
  const bool removes = index < edit.removed.size();
  const bool adds = index < edit.added.size();
  Change change = change_on(terms, edit.card,
                            !adds     ? Action::remove
                            : removes ? Action::replace
                                      : Action::add,
                            removes ? edit.removed[index] : edit.added[index]);
  std::string what(action_key(change.action));
  if (removes) {
    const Point from = edit.removed[index];
    change.from = names[from];
    const bool is_twice = std::ranges::count(deck[edit.card], from) > 1;
    what += (is_twice ? " the second " : " ") + terms.point(from) + (adds ? " with" : "");
  }
  if (adds) {
    const Point to = edit.added[index];
    change.to = names[to];
    what += to >= deck.point_count()
                ? " a symbol that the file lacks, here called " + in_quotes(change.to)
                : " " + terms.point(to);
  }
  change.message = fmt::format("on {}, {}", terms.block(edit.card), what);
  return change;
}

std::vector<Change> changes_of(const DesignTerms& terms, const std::vector<std::string>& names,
                               const repairs::Mending& mending) {
  std::vector<Change> all;
  for (const repairs::Edit& edit : mending) {
    if (edit.copy_of) all.push_back(dropped_card(terms, names, edit));
    for (std::size_t i = 0; i < std::max(edit.removed.size(), edit.added.size()); ++i)
      all.push_back(changed_symbol(terms, names, edit, i));
  }
  return all;
}

std::string repair_summary(const repairs::Repairs& repairs, std::size_t changes) {
  const std::string count = fmt::format("{} make{} this a valid deck", counted(changes, "change"),
                                        changes == 1 ? "s" : "");
  if (!repairs.are_fewest) {
    return fmt::format(
        "{}. That is not proved fewest: the time ran out (see {}), with at least {} needed", count,
        option_name("deadline"), repairs.least);
  }
  const std::string slips =
      repairs.least == changes
          ? ""
          : fmt::format(", or {} with the slips in what is dropped", repairs.least);
  return count + slips + ". That is proved fewest, " +
         (!repairs.unique   ? "but the time ran out before we knew whether others would do"
          : *repairs.unique ? "and the only such repair"
                            : "but there are other repairs with as few; this seems the likeliest");
}

std::string failure_summary(const repairs::Repairs& repairs, std::uint64_t per_card) {
  if (repairs.has_too_many_cards) {
    return fmt::format(
        "no change of a few symbols can mend this: a deck with {} symbols a card has at most {} "
        "cards, so some do not belong",
        per_card, plane_size(per_card - 1));
  }
  return fmt::format(
      "undecided: it needs at least {}, and no repair was found in the time (see {})",
      counted(repairs.least, "change"), option_name("deadline"));
}

}  // namespace

void put_into_words(const repairs::Repairs& repairs, const VerifyReport& report,
                    const DesignTerms& terms, const std::vector<std::string>& names,
                    RepairResult& result) {
  constexpr std::size_t most_alternatives = 3;
  const std::uint64_t per_card = report.verdict.usual_size;
  if (repairs.found.empty()) {
    result.summary = failure_summary(repairs, per_card) + '\n' + to_text(report);
  } else {
    result.changes = changes_of(terms, names, repairs.found[0]);
    for (std::size_t i = 1; i < repairs.found.size() && i <= most_alternatives; ++i)
      result.alternatives.push_back(changes_of(terms, names, repairs.found[i]));
    result.summary = result.changes->empty() ? "nothing to repair: it is a " + report.summary
                                             : repair_summary(repairs, result.changes->size());
  }
  const std::vector<std::uint64_t> cards =
      repairs::misplaced_break(terms.structure().design, per_card);
  if (cards.empty()) return;
  result.summary +=
      "\nBut " + terms.blocks(cards) +
      (cards.size() == 1
           ? " has just twice the symbols of a card: is it two? Then split it, and ask again."
           : " together have just the symbols of one card: are they one? Then join them, and ask "
             "again.");
}

}  // namespace fano::detail::repairing
