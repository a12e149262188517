// The summary of a repair: how many changes it has, and what is proved about it.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/repair/repair.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::repairing {
namespace {

// Why the repair is not proved fewest, where it has doubtful lines.
Message doubt_about(const DesignTerms& terms, std::span<const std::uint64_t> lines,
                    const Message& repair) {
  if (lines.size() == 1) {
    return {
        "{repair}. That is not proved fewest: {card} is so long that it may be two cards. If so, "
        "give each a line of its own, and ask again",
        repair, terms.blocks(lines)};
  }
  return {
      "{repair}. That is not proved fewest: {cards} together have just the symbols of one card. If "
      "they are one, join them, and ask again",
      repair, terms.blocks(lines)};
}

Message changes_needed(std::size_t changes) {
  return {"{count|change} {count|makes|make} this a valid deck", changes};
}

Message repair_summary(const repairs::Repairs& repairs, std::size_t changes) {
  Message repair = changes_needed(changes);
  if (!repairs.are_fewest) {
    return {
        "{repair}. That is not proved fewest: the time ran out (see {option}), with at least "
        "{least} needed",
        repair, option_name("deadline"), repairs.least};
  }
  const repairs::Recutting& recuts = repairs.found[0].recuts;
  const std::uint64_t with_breaks = changes - recuts.size() + repairs::cost_of(recuts);
  if (with_breaks != changes)
    repair = {"{repair}, or {count} with each line break that moves", repair, with_breaks};
  if (repairs.least != with_breaks)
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

void put_into_words(const repairs::Repairs& repairs, std::span<const std::uint64_t> doubtful,
                    const VerifyReport& report, const DesignTerms& terms,
                    const std::vector<std::string>& names, RepairResult& result) {
  constexpr std::size_t most_alternatives = 3;
  const std::uint64_t per_card = report.verdict.usual_size;
  if (repairs.found.empty()) {
    result.summary =
        Message::joined({failure_summary(repairs, per_card), verifying::in_full(report)}, "\n");
  } else {
    result.changes = changes_of(terms, names, repairs.found[0]);
    for (std::size_t i = 1; i < repairs.found.size() && i <= most_alternatives; ++i)
      result.alternatives.push_back(changes_of(terms, names, repairs.found[i]));
    const std::size_t changes = result.changes->size();
    if (changes == 0) {
      result.summary = {"nothing to repair: it is a {summary}", report.summary};
    } else if (repairs.spared_line) {
      result.summary = {
          "{repair}. That is not the fewest: {least} would do, but would leave only one card of "
          "{card}, which seems to be more",
          changes_needed(changes), repairs.least, terms.block(*repairs.spared_line)};
    } else if (doubtful.empty()) {
      result.summary = repair_summary(repairs, changes);
    } else {
      result.summary = doubt_about(terms, doubtful, changes_needed(changes));
    }
  }
}

}  // namespace fano::detail::repairing
