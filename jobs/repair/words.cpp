// Repairs in the user's own terms.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/repair/repair.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::repairing {
namespace {

using Action = Change::Action;

Change change_on(const DesignTerms& terms, std::uint64_t card, Action action,
                 std::optional<Point> symbol) {
  const bool is_typed = symbol && *symbol < terms.structure().design.point_count();
  const Finding finding = terms.finding("", {}, {&card, 1}, is_typed ? Card{*symbol} : Card());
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
  const Message card = terms.block(edit.card);
  const Message original = terms.block(*edit.copy_of);
  change.message = slips == 0
                       ? Message("drop {card}, which is {original} typed again", card, original)
                       : Message("drop {card}, which is {original} typed again, with {count|slip}",
                                 card, original, slips);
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
  Message old_symbol;
  Message new_symbol;
  if (removes) {
    const Point from = edit.removed[index];
    change.from = names[from];
    old_symbol = Message::verbatim(terms.point(from));
    if (std::ranges::count(deck[edit.card], from) > 1)
      old_symbol = {"the second {symbol}", old_symbol};
  }
  if (adds) {
    const Point to = edit.added[index];
    change.to = names[to];
    new_symbol =
        to >= deck.point_count()
            ? Message("a symbol that the file lacks, here called {name}", in_quotes(change.to))
            : Message::verbatim(terms.point(to));
  }
  const Message card = terms.block(edit.card);
  change.message =
      !adds     ? Message("on {card}, remove {old}", card, old_symbol)
      : removes ? Message("on {card}, replace {old} with {new}", card, old_symbol, new_symbol)
                : Message("on {card}, add {new}", card, new_symbol);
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

Message repair_summary(const repairs::Repairs& repairs, std::size_t changes) {
  Message repair("{count|change} {count|makes|make} this a valid deck", changes);
  if (!repairs.are_fewest) {
    return {
        "{repair}. That is not proved fewest: the time ran out (see {option}), with at least "
        "{least} needed",
        repair, option_name("deadline"), repairs.least};
  }
  if (repairs.least != changes)
    repair = {"{repair}, or {count} with the slips in what is dropped", repair, repairs.least};
  if (!repairs.unique)
    return {
        "{repair}. That is proved fewest, but the time ran out before we knew whether others would "
        "do",
        repair};
  if (*repairs.unique) return {"{repair}. That is proved fewest, and the only such repair", repair};
  return {
      "{repair}. That is proved fewest, but there are other repairs with as few; this seems the "
      "likeliest",
      repair};
}

Message failure_summary(const repairs::Repairs& repairs, std::uint64_t per_card) {
  if (repairs.has_too_many_cards) {
    return {
        "no change of a few symbols can mend this: a deck with {per_card} symbols a card has at "
        "most {most} cards, so some do not belong",
        per_card, plane_size(per_card - 1)};
  }
  return {
      "undecided: it needs at least {count|change}, and no repair was found in the time (see "
      "{option})",
      repairs.least, option_name("deadline")};
}

}  // namespace

void put_into_words(const repairs::Repairs& repairs, const VerifyReport& report,
                    const DesignTerms& terms, const std::vector<std::string>& names,
                    RepairResult& result) {
  constexpr std::size_t most_alternatives = 3;
  const std::uint64_t per_card = report.verdict.usual_size;
  if (repairs.found.empty()) {
    result.summary =
        Message::joined({failure_summary(repairs, per_card), verifying::in_full(report)}, "\n");
  } else {
    result.changes = changes_of(terms, names, repairs.found[0]);
    for (std::size_t i = 1; i < repairs.found.size() && i <= most_alternatives; ++i)
      result.alternatives.push_back(changes_of(terms, names, repairs.found[i]));
    result.summary = result.changes->empty()
                         ? Message("nothing to repair: it is a {summary}", report.summary)
                         : repair_summary(repairs, result.changes->size());
  }
  const std::vector<std::uint64_t> cards =
      repairs::misplaced_break(terms.structure().design, per_card);
  if (cards.empty()) return;
  result.summary += Message::verbatim("\n");
  result.summary += cards.size() == 1 ? Message(
                                            "But {card} has just twice the symbols of a card: is "
                                            "it two? Then split it, and ask again.",
                                            terms.blocks(cards))
                                      : Message(
                                            "But {cards} together have just the symbols of one "
                                            "card: are they one? Then join them, and ask again.",
                                            terms.blocks(cards));
}

}  // namespace fano::detail::repairing
