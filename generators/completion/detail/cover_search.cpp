// Completion as an exact cover of pairs. In a plane every two symbols are on exactly one card. So
// the missing cards must hold each pair of symbols that never meet, exactly once.
//
// The search has two stages. First it deduces: if only one card fits for some pair, every
// completion has that card, so it is added for good. If no card fits for a pair, there is no
// completion. When no more deductions are found, it lists all cards that still fit, and backtracks,
// always on a pair that few of them hold.
//
// Symbols that have vanished with their cards play no part in that, so the cards found may be
// short. They are filled in afterwards. A vanished symbol belongs on a set of cards of which no two
// share a symbol yet. In the dual deck, where cards and symbols change places, such a set is a
// missing card, and there no symbol has vanished. So the same search finds those sets. It never
// names a new symbol, and so completions that differ only in such names are found once.
#include "fano/generators/completion/detail/cover_search.hpp"

namespace fano::detail::completion {

CoverSearch::CoverSearch(const Design& deck, Effort& effort)
    : deck_(&deck),
      effort_(&effort),
      full_size_(plane_size(deck[0].size() - 1)),
      finder_(deck, full_size_ - deck.point_count(), effort) {}

// Pairs `open` with the stranger that lacks the fewest cards. If exactly one card fits for the two,
// adds it and returns true. If none does, records the dead pair.
bool CoverSearch::deduce_from(Point open) {
  const std::vector<Point> strangers = finder_.strangers(open);
  if (strangers.empty()) return false;
  const Point partner =
      *std::ranges::min_element(strangers, {}, [&](Point other) { return finder_.lack(other); });
  Cards found;
  finder_.each(std::array{open, partner}, [&](std::span<const Point> card) {
    found.emplace_back(card.begin(), card.end());
    return found.size() < 2;
  });
  const std::array pair{finder_.symbol(open), finder_.symbol(partner)};
  if (found.empty()) dead_pair_ = pair;
  if (found.size() != 1) return false;
  const auto common = std::ranges::count_if(
      strangers, [&](Point other) { return !finder_.have_met(partner, other); });
  deductions_.push_back({pair, static_cast<std::uint64_t>(common), finder_.symbols(found[0])});
  finder_.push(std::move(found[0]));
  return true;
}

// Makes one deduction, if it finds any. Symbols that lack the fewest cards come first: their cards
// are the easiest to find, and to explain.
bool CoverSearch::deduce() {
  std::vector<Point> order;
  for (Point open = 0; open < finder_.size(); ++open) {
    if (finder_.lack(open) > 0) order.push_back(open);
  }
  const auto lack = [&](Point open) { return finder_.lack(open); };
  if (order.empty()) return false;
  // The first symbol usually succeeds, which saves the sort.
  if (deduce_from(*std::ranges::min_element(order, {}, lack))) return true;
  std::ranges::stable_sort(order, {}, lack);
  return std::ranges::any_of(std::span(order).subspan(1),
                             [&](Point open) { return !dead_pair_ && deduce_from(open); });
}

CoverSearch::End CoverSearch::run(const CompletionVisitor& visit) {
  // A run that was broken off has left its guesses in the finder.
  while (finder_.added().size() > deductions_.size()) finder_.pop();
  while (!has_deduced_all_) has_deduced_all_ = !deduce();
  if (dead_pair_) return End::exhausted;
  // A limit on memory, counted in the symbols of all listed cards.
  constexpr std::size_t most_listed = 1 << 24;
  FlatBlocks listed;
  const bool is_whole = finder_.each({}, [&](std::span<const Point> card) {
    listed.add_block(card);
    return listed.points.size() < most_listed;
  });
  if (!is_whole) return End::too_many_cards;
  const Design all(std::move(listed));
  Choices fitting;
  for (std::uint64_t card = 0; card < all.block_count(); ++card) fitting.push_back(all[card]);
  return cover(fitting, visit) ? End::exhausted : End::interrupted;
}

// The cards to branch on: those that hold one pair of strangers, which few cards do. The list is
// empty at a dead end. Returns nothing if every symbol has all its cards.
std::optional<CoverSearch::Choices> CoverSearch::scarcest(const Choices& fitting) const {
  std::vector<std::int64_t> counts(finder_.size(), 0);
  for (const auto card : fitting) {
    for (const Point open : card) ++counts[open];
  }
  // The pair's first symbol has the fewest fitting cards for each card that it lacks. The ratios
  // are compared by multiplying out.
  std::optional<Point> first;
  for (Point open = 0; open < finder_.size(); ++open) {
    if (finder_.lack(open) == 0) continue;
    if (counts[open] < finder_.lack(open)) return Choices{};
    if (!first || counts[open] * finder_.lack(*first) < counts[*first] * finder_.lack(open))
      first = open;
  }
  if (!first) return std::nullopt;
  const auto lacks = [](Point open) {
    return [open](std::span<const Point> card) { return std::ranges::count(card, open) == 0; };
  };
  Choices choices;
  std::ranges::remove_copy_if(fitting, std::back_inserter(choices), lacks(*first));
  // The second is the stranger that is on the fewest of those cards.
  std::ranges::fill(counts, 0);
  for (const auto card : choices) {
    for (const Point open : card) ++counts[open];
  }
  const std::vector<Point> strangers = finder_.strangers(*first);
  std::erase_if(choices, lacks(*std::ranges::min_element(
                             strangers, {}, [&](Point open) { return counts[open]; })));
  return choices;
}

// The cards that still fit, now that `card` is in the deck. They share one symbol with it; or none,
// if both are short, since a new symbol can then match them.
CoverSearch::Choices CoverSearch::compatible(const Choices& fitting,
                                             std::span<const Point> card) const {
  // A symbol that now has all its cards counts twice, which rules out any other card with it.
  std::vector<std::uint8_t> weights(finder_.size(), 0);
  for (const Point open : card) weights[open] = finder_.lack(open) > 0 ? 1 : 2;
  Choices kept;
  for (const auto other : fitting) {
    unsigned shared = 0;
    for (const Point open : other) shared += weights[open];
    const bool are_short = std::max(card.size(), other.size()) < finder_.per_card();
    if (shared == 1 || (shared == 0 && are_short)) kept.push_back(other);
  }
  return kept;
}

// Backtracks over the cards that fit. Returns whether to go on, as finish() does.
bool CoverSearch::cover(const Choices& fitting, const CompletionVisitor& visit) {
  effort_->spend(2 * fitting.size() * finder_.per_card() + 2 * std::uint64_t{finder_.size()});
  const std::optional<Choices> choices = scarcest(fitting);
  if (!choices) return finish(visit);
  for (const auto card : *choices) {
    effort_->spend(fitting.size() * finder_.per_card());
    finder_.push({card.begin(), card.end()});
    if (!cover(compatible(fitting, card), visit)) return false;
    finder_.pop();
  }
  return true;
}

// Every known symbol has all its cards. If those make up a full deck, this fills in the vanished
// symbols in every way, by a search in the dual deck, and visits each result.
bool CoverSearch::finish(const CompletionVisitor& visit) {
  const std::uint64_t given = deck_->block_count();
  if (given + finder_.added().size() != full_size_) return true;
  for (Point open = 0; open < finder_.size(); ++open) {
    if (!finder_.strangers(open).empty()) return true;
  }
  Cards missing;
  for (const Card& card : finder_.added()) missing.push_back(finder_.symbols(card));
  if (deck_->point_count() == full_size_) return visit(missing);
  Cards all = cards_of(*deck_);
  all.insert(all.end(), missing.begin(), missing.end());
  const Design transposed = dual(Design(deck_->point_count(), all));
  return CoverSearch(transposed, *effort_).run([&](const Cards& new_symbols) {
    Cards filled = missing;
    auto symbol = static_cast<Point>(deck_->point_count());
    for (const Card& holders : new_symbols) {
      for (const Point card : holders) filled[card - given].push_back(symbol);
      ++symbol;
    }
    return visit(filled);
  }) == End::exhausted;
}

}  // namespace fano::detail::completion
