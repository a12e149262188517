// In a plane every two symbols are on one card, so the missing cards are an exact cover of the
// pairs that never meet. We first add each card that is the only one for some pair, then list all
// that still fit and branch on a pair that has few.
//
// Symbols that have vanished play no part in that. Afterwards each is a set of cards that share
// nothing yet: a missing card of the dual deck, from which no symbol has vanished. So completions
// that differ only in the names of new symbols are found once.
#include "fano/generators/completion/detail/cover_search.hpp"

namespace fano::detail::completion {

CoverSearch::CoverSearch(const Design& deck, Effort& effort)
    : deck_(&deck),
      effort_(&effort),
      full_size_(plane_size(deck[0].size() - 1)),
      finder_(deck, full_size_ - deck.point_count(), effort) {}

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

// Symbols that lack fewest cards come first: theirs are the easiest to find, and to explain.
bool CoverSearch::deduce() {
  std::vector<Point> order;
  for (Point open = 0; open < finder_.size(); ++open) {
    if (finder_.lack(open) > 0) order.push_back(open);
  }
  const auto lack = [&](Point open) { return finder_.lack(open); };
  if (order.empty()) return false;
  if (deduce_from(*std::ranges::min_element(order, {}, lack))) return true;
  std::ranges::stable_sort(order, {}, lack);
  return std::ranges::any_of(std::span(order).subspan(1),
                             [&](Point open) { return !dead_pair_ && deduce_from(open); });
}

CoverSearch::End CoverSearch::run(const CompletionVisitor& visit) {
  while (finder_.added().size() > deductions_.size()) finder_.pop();
  while (!has_deduced_all_) has_deduced_all_ = !deduce();
  if (dead_pair_) return End::exhausted;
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

// The cards for a pair that has few; nothing if no symbol is short of cards.
std::optional<CoverSearch::Choices> CoverSearch::scarcest(const Choices& fitting) const {
  std::vector<std::int64_t> counts(finder_.size(), 0);
  for (const auto card : fitting) {
    for (const Point open : card) ++counts[open];
  }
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
  std::ranges::fill(counts, 0);
  for (const auto card : choices) {
    for (const Point open : card) ++counts[open];
  }
  const std::vector<Point> strangers = finder_.strangers(*first);
  std::erase_if(choices, lacks(*std::ranges::min_element(
                             strangers, {}, [&](Point open) { return counts[open]; })));
  return choices;
}

// Those that still fit, now that `card` is in the deck.
CoverSearch::Choices CoverSearch::compatible(const Choices& fitting,
                                             std::span<const Point> card) const {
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
