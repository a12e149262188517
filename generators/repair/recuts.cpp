// Splits and joins: applying them, finding those that are evident, and noticing where a repair may
// have overlooked one.

#include "fano/generators/repair/detail/recut_search.hpp"

namespace fano::detail::repairs {
namespace {

// A new card is compared with this many others, which keeps the time linear.
constexpr std::size_t most_compared = 8;

// How many of the last few `others` share `shared` symbols with `card`. All are sorted.
std::size_t fits_among(const Card& card, const Cards& others, std::uint64_t shared) {
  const auto last = std::span(others).last(std::min(others.size(), most_compared));
  return std::ranges::count_if(last, [&](const Card& other) {
    Card both;
    std::ranges::set_intersection(card, other, std::back_inserter(both));
    return both.size() == shared;
  });
}

// Adds the card to `earlier`, sorted, if it has no repeat and fits the last few of them.
bool add_if_it_fits(std::span<const Point> symbols, Cards& earlier, std::uint64_t shared) {
  Card card = sorted_card(symbols);
  if (std::ranges::adjacent_find(card) != card.end() ||
      fits_among(card, earlier, shared) < std::min(earlier.size(), most_compared))
    return false;
  earlier.push_back(std::move(card));
  return true;
}

// The first few lines that have the size of a card, sorted.
Cards sample_of(const Design& deck, std::uint64_t per_card) {
  Cards sample;
  for (std::uint64_t line = 0; line < deck.block_count() && sample.size() < most_compared; ++line) {
    if (deck[line].size() == per_card) sample.push_back(sorted_card(deck[line]));
  }
  return sample;
}

// Whether all the symbols, cut into cards of `size`, fit those just before them. A wrong size
// fails within a few cards.
bool fits_when_cut_evenly(const Design& deck, std::uint64_t size, std::uint64_t shared) {
  Cards earlier;
  for (auto rest = deck.incidences(); rest.size() >= size; rest = rest.subspan(size)) {
    if (!add_if_it_fits(rest.first(size), earlier, shared)) return false;
  }
  return true;
}

}  // namespace

Design recut(const Design& deck, const Recutting& recuts) {
  FlatBlocks flat{.point_count = deck.point_count()};
  for (const auto [line, one, part] : sources_of(deck, recuts))
    flat.add_block(one != nullptr ? one->cards[part] : deck[line]);
  return Design(std::move(flat));
}

std::uint64_t cost_of_recut(std::uint64_t lines, std::uint64_t cards) {
  return std::max<std::uint64_t>(std::min(lines, cards), 2) - 1;
}

std::uint64_t cost_of(const Recutting& recuts) {
  std::uint64_t cost = 0;
  for (const Recut& one : recuts) cost += cost_of_recut(one.lines, one.cards.size());
  return cost;
}

std::optional<Recut> exact_recut(const Design& deck, std::uint64_t first, std::uint64_t per_card,
                                 std::uint64_t shared) {
  if (deck[first].size() == per_card) return std::nullopt;
  Recut found{.first = first};
  Cards earlier;
  Card card;
  for (std::uint64_t line = first; line < deck.block_count(); ++line) {
    for (const Point symbol : deck[line]) {
      card.push_back(symbol);
      if (card.size() < per_card) continue;
      if (!add_if_it_fits(card, earlier, shared)) return std::nullopt;
      found.cards.push_back(std::exchange(card, {}));
    }
    ++found.lines;
    if (card.empty()) return found.cards.empty() ? std::nullopt : std::optional(found);
  }
  return std::nullopt;
}

Recutting evident_recuts(const Design& deck, std::uint64_t per_card, std::uint64_t shared) {
  Recutting recuts;
  if (per_card <= shared) return recuts;
  const Cards sample = sample_of(deck, per_card);
  const auto fits_most = [&](const Card& card) {
    return 2 * fits_among(sorted_card(card), sample, shared) >= sample.size();
  };
  for (std::uint64_t line = 0; line < deck.block_count(); ++line) {
    std::optional<Recut> found = exact_recut(deck, line, per_card, shared);
    if (!found || !std::ranges::all_of(found->cards, fits_most)) continue;
    line += found->lines - 1;
    recuts.push_back(*std::move(found));
  }
  return recuts;
}

Recutting recuts_to_one_size(const Design& deck, std::uint64_t shared) {
  // Fewer cards than this fit together by chance.
  constexpr std::uint64_t fewest_cards = 3;
  const std::uint64_t symbols = deck.incidence_count();
  for (std::uint64_t size = shared + 2;
       size <= std::min(deck.point_count(), symbols / fewest_cards); ++size) {
    if (symbols % size != 0 || !fits_when_cut_evenly(deck, size, shared)) continue;
    Recutting recuts = evident_recuts(deck, size, shared);
    if (!recuts.empty() && recut(deck, recuts).block_count() * size == symbols) return recuts;
  }
  return {};
}

std::vector<Recutting> likely_recuts(const Design& deck, std::uint64_t shared) {
  constexpr std::uint64_t most_symbols = 1 << 16;
  constexpr std::uint64_t most_steps = 1 << 22;
  constexpr std::size_t most_sizes = 3;
  if (deck.block_count() == 0 || deck.incidence_count() > most_symbols) return {};
  if (Recutting recuts = recuts_to_one_size(deck, shared); !recuts.empty()) return {recuts};
  const LineBreaks breaks;
  const TypedLines typed(deck, breaks, {});
  std::vector<std::pair<std::uint64_t, std::size_t>> commonest;
  for (const auto& [size, lines] : typed.lines_of_size) {
    if (size > shared + 1) commonest.emplace_back(lines, size);
  }
  std::ranges::sort(commonest, std::greater());
  commonest.resize(std::min(commonest.size(), most_sizes));
  std::vector<Recutting> likely;
  const Execution unlimited;
  Effort effort(unlimited, "reading");
  for (const auto& common : commonest) {
    effort.within(most_steps, [&] {
      const RecutSearch search(typed, common.second, shared, effort);
      Recutting recuts = search.recuts_of(search.cheapest());
      if (!recuts.empty()) likely.push_back(std::move(recuts));
    });
  }
  return likely;
}

std::vector<std::uint64_t> doubtful_lines(const Design& deck, const Repair& repair) {
  const Design cards = recut(deck, repair.recuts);
  const std::uint64_t per_card = mended(cards, repair.edits)[0].size();
  const std::vector<Source> sources = sources_of(deck, repair.recuts);
  // For each size, the first line of that size which is filled up.
  std::map<std::uint64_t, std::uint64_t> filled;
  for (const Edit& edit : repair.edits) {
    if (edit.copy_of || sources[edit.card].recut != nullptr) continue;
    const std::uint64_t line = sources[edit.card].line;
    const std::uint64_t size = deck[line].size();
    if (size > per_card + 1 && 2 * size >= 3 * per_card) return {line};
    if (size >= per_card || size == 0) continue;
    const auto rest = filled.find(per_card - size);
    // The search has tried to join neighbours.
    if (rest != filled.end() && rest->second + 1 < line) return {rest->second, line};
    filled.emplace(size, line);
  }
  return {};
}

std::vector<Source> sources_of(const Design& deck, const Recutting& recuts) {
  std::vector<Source> sources;
  std::uint64_t line = 0;
  for (const Recut& one : recuts) {
    for (; line < one.first; ++line) sources.push_back({line});
    for (std::size_t part = 0; part < one.cards.size(); ++part)
      sources.push_back({line, &one, part});
    line += one.lines;
  }
  for (; line < deck.block_count(); ++line) sources.push_back({line});
  return sources;
}

}  // namespace fano::detail::repairs
