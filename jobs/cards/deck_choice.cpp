
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/designs/designs.hpp"
#include "fano/print/layout/layout.hpp"

namespace fano::detail {
namespace {

constexpr std::uint64_t most_per_card = 65;
constexpr std::uint64_t usual_order = 7;
// With more than 12 on a card of the usual size, symbols get too small to enjoy.
constexpr std::uint64_t largest_unasked_order = 11;

// The largest order whose plane has at most that many points, or 0; and the smallest with at least.
std::uint64_t order_within(std::uint64_t points) {
  std::uint32_t order = 0;
  for (std::uint32_t q = 2; q < most_per_card && plane_size(q) <= points; ++q)
    order = as_prime_power(q) ? q : order;
  return order;
}

std::uint64_t order_reaching(std::uint64_t points) {
  std::uint32_t order = 2;
  while (order + 1 < most_per_card && (!as_prime_power(order) || plane_size(order) < points))
    ++order;
  return order;
}

bool has_own_symbols(const CardsRequest& request) {
  return !request.images.empty() || !request.words.empty();
}

DeckSize size_for(const CardsRequest& request, std::uint64_t own) {
  DeckSize size{request.per_card, request.symbols, request.cards, request.shared};
  if (request.per_card && (*request.per_card < 2 || *request.per_card > most_per_card)) {
    refuse_usage(fmt::format("expected from 2 to {} symbols a card, found {}", most_per_card,
                             *request.per_card));
  }
  if (request.per_card) return size;
  if (request.cards.value_or(request.symbols.value_or(0)) > plane_size(most_per_card - 1))
    size.per_card = most_per_card;
  if (request.symbols || !has_own_symbols(request)) return size;
  if (request.shared > 1) {
    if (!request.top_up && !request.cards) size.symbols = std::min(own, plane_size(usual_order));
    return size;
  }
  const std::uint64_t order =
      request.top_up ? std::max(order_reaching(own), usual_order) : order_within(own);
  size.per_card = 1 + std::max(std::min(order, largest_unasked_order),
                               order_reaching(request.cards.value_or(0)));
  return size;
}

[[noreturn]] void too_few(const CardsRequest& request, std::uint64_t per_card, std::uint64_t needed,
                          std::uint64_t available) {
  const std::uint64_t order = order_within(available);
  const std::string possible =
      order == 0 ? fmt::format("The smallest deck, {}, needs 7", option_name("per_card", "3"))
                 : fmt::format("These can make {} cards with {}, or try {}", plane_size(order),
                               option_name("per_card", std::to_string(order + 1)),
                               option_name("symbols", std::to_string(available)));
  const std::string need = fmt::format("{} symbols a card need {} symbols", per_card, needed);
  if (!has_own_symbols(request) || request.top_up) {
    refuse_usage(
        fmt::format("{}, and with the built-in ones there are {}: add "
                    "your own with {} or {}. {}",
                    need, available, option_name("images"), option_name("words"), possible));
  }
  refuse_input(request.images.empty() ? request.words : request.images, 0,
               fmt::format("{}, and there are {}: add {} more, or {}. {}", need, available,
                           needed - available, option_name("top_up"), possible));
}

// The required ones, the user's own, and built-in ones if they are wanted; there may be too few or
// too many.
std::vector<SymbolSource> candidates(const CardsRequest& request,
                                     const std::vector<SymbolSource>& own, std::uint64_t needed) {
  const std::vector<SymbolSource> artwork = artwork_entries(request.seed);
  const std::vector<SymbolSource> emoji = emoji_entries();
  std::vector<SymbolSource> chosen;
  std::set<std::string> names;
  std::set<std::string> keys;
  const auto add = [&](const SymbolSource& entry) {
    keys.insert(symbol_key(entry.name));
    if (names.insert(entry.name).second) chosen.push_back(entry);
  };
  for (const std::string& name : request.required) {
    const SymbolSource* entry = find_entry(own, name);
    for (const auto* built_in : {&artwork, &emoji})
      entry = entry != nullptr ? entry : find_entry(*built_in, name);
    if (entry == nullptr)
      refuse_usage(
          fmt::format("no picture, word or built-in symbol is called {}", in_quotes(name)));
    add(*entry);
  }
  if (chosen.size() > needed) {
    refuse_usage(
        fmt::format("{} symbols are required, and this deck takes {}", chosen.size(), needed));
  }
  std::ranges::for_each(own, add);
  if (has_own_symbols(request) && !request.top_up) return chosen;
  // The drawings and the emoji are never mixed unasked: both have a cat, a sun and so on.
  const auto is_fresh = [&](const SymbolSource& entry) {
    return !keys.contains(symbol_key(entry.name));
  };
  const bool drawings_suffice = chosen.size() + std::ranges::count_if(artwork, is_fresh) >= needed;
  for (const SymbolSource& entry : drawings_suffice ? artwork : emoji) {
    if (chosen.size() < needed && is_fresh(entry)) add(entry);
  }
  return chosen;
}

// Drops the cards that are not wanted, and returns the old numbers of the symbols that remain.
std::vector<Point> thin_out(Design& deck, const CardsRequest& request, const Execution& execution) {
  if (request.cards) deck = even_subset(deck, *request.cards, request.seed, execution);
  std::vector<Point> kept = used_points(deck);
  deck = restricted_to(deck, kept);
  return kept;
}

std::nullopt_t none(CardsResult& result, Status status, std::string reason) {
  result.status = status;
  result.reason = std::move(reason);
  return std::nullopt;
}

std::optional<ChosenDeck> generated_deck(const CardsRequest& request,
                                         const std::vector<SymbolSource>& own, CardsResult& result,
                                         const Execution& execution) {
  MadeDeck made = make_deck(size_for(request, own.size()), request.seed, execution);
  result.per_card = made.per_card;
  if (!made.deck)
    return none(result, made.is_impossible ? Status::no : Status::undecided, made.reason);
  Design& deck = *made.deck;
  const std::uint64_t order = made.per_card - 1;
  const std::uint64_t needed = deck.point_count();
  if (needed != deck.block_count()) result.reason = made.reason;
  if (!made.warning.empty()) result.warnings.push_back(made.warning);
  std::vector<SymbolSource> entries = candidates(request, own, needed);
  if (entries.size() < needed) too_few(request, order + 1, needed, entries.size());
  for (const SymbolSource& entry : std::span(entries).subspan(needed)) {
    result.left_out.push_back(entry.file.empty() ? entry.name : entry.file_name());
  }
  const std::uint64_t possible = order_within(entries.size());
  const std::uint64_t next = order_reaching(entries.size() + 1);
  result.next_size =
      possible > order
          ? fmt::format("{} would make {} cards.",
                        option_name("per_card", std::to_string(possible + 1)), plane_size(possible))
          : fmt::format("{} more would make {} cards with {} symbols each.",
                        plane_size(next) - std::min(plane_size(next), entries.size()),
                        plane_size(next), next + 1);
  if (request.shared > 1) result.next_size.clear();
  entries.resize(needed);
  return ChosenDeck{std::move(deck), std::move(entries)};
}

// A name is a picture of the user's, or else a built-in symbol, or else a word.
std::vector<SymbolSource> entries_named(const std::vector<std::string>& names,
                                        const CardsRequest& request,
                                        const std::vector<SymbolSource>& own, CardsResult& result) {
  const std::vector<SymbolSource> artwork = artwork_entries(0);
  std::vector<SymbolSource> entries;
  std::set<const SymbolSource*> taken;
  std::vector<std::string> unmatched;
  for (const std::string& name : names) {
    const SymbolSource* found = find_entry(own, name);
    if (found == nullptr) found = find_entry(artwork, name);
    // "Dog" and "dog" may be two symbols, and then the exact name has the picture.
    const bool is_free = found != nullptr &&
                         (found->name == name || std::ranges::count(names, found->name) == 0) &&
                         taken.insert(found).second;
    entries.push_back(is_free ? *found : SymbolSource{.place = located(request.deck, 0, "")});
    entries.back().name = name;
    if (!is_free) unmatched.push_back(in_quotes(name));
  }
  if (!unmatched.empty() && !request.images.empty()) {
    result.warnings.push_back(fmt::format("no picture is named {}; the name is printed as a word",
                                          listed_briefly(unmatched, 6, "or")));
  }
  return entries;
}

std::optional<ChosenDeck> given_deck(const CardsRequest& request,
                                     const std::vector<SymbolSource>& own, LabelledDesign found,
                                     CardsResult& result, const Execution& execution) {
  if (request.top_up || !request.required.empty())
    refuse_usage("a given deck has its symbols already, so none can be required or topped up");
  if (request.symbols)
    refuse_usage("a given deck has its symbols already: " + option_name("cards") +
                 " takes fewer cards");
  const VerifyOptions options{.as = Kind::deck, .shared = request.shared};
  for (const std::string& warning : found.origin.warnings)
    result.warnings.push_back(located(found.origin.name, 0, warning));
  const VerifyReport report = report_on(found, options, execution);
  result.per_card = report.verdict.usual_size;
  if (!report.verdict.valid) return none(result, Status::no, to_text(report));
  const std::uint64_t cards = found.design.block_count();
  if (result.per_card > most_per_card || cards > plane_size(most_per_card - 1)) {
    throw Error(Error::Cause::limit,
                located(report.name, 0,
                        fmt::format("is past the limit of {} cards with {} symbols each",
                                    plane_size(most_per_card - 1), most_per_card)));
  }
  if (request.per_card.value_or(result.per_card) != result.per_card || request.cards > cards) {
    refuse_usage(located(
        report.name, 0,
        fmt::format("has {} with {} symbols each", counted(cards, "card"), result.per_card)));
  }
  std::vector<std::string> names;
  for (const Point point : thin_out(found.design, request, execution))
    names.push_back(found.labels.points[point]);
  return ChosenDeck{std::move(found.design), entries_named(names, request, own, result)};
}

}  // namespace

std::optional<ChosenDeck> choose_deck(const CardsRequest& request,
                                      const std::vector<SymbolSource>& own,
                                      std::optional<LabelledDesign> given, CardsResult& result,
                                      const Execution& execution) {
  if (request.cards == 0) refuse_usage("expected at least one card");
  result.shared = request.shared;
  return given ? given_deck(request, own, *std::move(given), result, execution)
               : generated_deck(request, own, result, execution);
}

std::vector<std::uint64_t> wanted_cards(const CardsRequest& request, std::uint64_t count) {
  std::vector<std::uint64_t> wanted(request.only.empty() ? count : 0);
  std::iota(wanted.begin(), wanted.end(), 0);
  for (const std::uint64_t card : request.only) {
    if (card == 0 || card > count)
      refuse_usage(fmt::format("expected cards from 1 to {}, found {}", count, card));
    wanted.push_back(card - 1);
  }
  return wanted;
}

std::vector<bool> shown_as_names(const Design& deck, const CardsRequest& request) {
  std::vector<bool> as_name(deck.incidence_count(), false);
  if (request.vocabulary == Vocabulary::piles) {
    std::fill(
        as_name.begin() + static_cast<std::ptrdiff_t>(deck.offset((deck.block_count() + 1) / 2)),
        as_name.end(), true);
  } else if (request.vocabulary == Vocabulary::mixed) {
    // Ranks of their own split each card, and each symbol's cards, in half.
    Random random(request.seed, deck.block_count() + 1);
    const std::vector<float> ranks = size_ranks(deck, random);
    for (std::size_t i = 0; i < ranks.size(); ++i) as_name[i] = ranks[i] > 0.5F;
  }
  return as_name;
}

}  // namespace fano::detail
