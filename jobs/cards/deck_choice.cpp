// Decides which deck is printed, and which symbols it gets.
//
// A full deck of order q has q² + q + 1 symbols and q + 1 on each card, so a user's symbols seldom
// fit one exactly. Unless a size is given, we take the largest deck that they fill, and say what is
// left out and how to use it. Built-in symbols join the user's only on request. A deck that the
// user gives is verified first, so no deck is printed unchecked.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::cards {
namespace {

// The deck that shops sell has 8 symbols on a card.
constexpr std::uint64_t usual_order = 7;
// With more than 12 on a card of the usual size, symbols get too small to enjoy.
constexpr std::uint64_t largest_unasked_order = 11;

// The largest order whose plane has at most that many points, or 0.
std::uint64_t order_within(std::uint64_t points) {
  std::uint32_t order = 0;
  for (std::uint32_t q = 2; q < most_per_card && plane_size(q) <= points; ++q)
    order = as_prime_power(q) ? q : order;
  return order;
}

bool has_own_symbols(const CardsRequest& request) {
  return !request.images.empty() || !request.words.empty() || !request.pairs.empty() ||
         !request.project.empty() || !request.pictures.empty();
}

// Advice that makes the smallest deck with so many symbols.
Message use_all_advice(std::uint64_t own) {
  const std::uint64_t order = order_reaching(own);
  const std::uint64_t more = plane_size(order) - std::min(plane_size(order), own);
  if (more == 0) {
    return if_offered({"{option} takes all {own}, for {cards} cards with {per_card} symbols each",
                       option_name("use_all"), own, plane_size(order), order + 1});
  }
  return if_offered(
      {"{option} takes all {own} and {more|built-in symbol}, for {cards} cards with {per_card} "
       "symbols each",
       option_name("use_all"), own, more, plane_size(order), order + 1});
}

// The size to ask the generator for. What the request leaves open follows from the number of the
// user's `own` symbols.
DeckSize size_for(const CardsRequest& request, std::uint64_t own) {
  DeckSize size = request.size;
  if (request.size.per_card &&
      (*request.size.per_card < 2 || *request.size.per_card > most_per_card)) {
    refuse_usage(Message("expected from 2 to {most} symbols a card, found {found}", most_per_card,
                         *request.size.per_card));
  }
  if (request.size.per_card) return size;
  if (request.size.cards.value_or(request.size.symbols.value_or(0)) > plane_size(most_per_card - 1))
    size.per_card = most_per_card;
  if (request.use_all && own > 0 && !request.size.symbols && request.size.shared == 1) {
    size.per_card = 1 + order_reaching(std::max(own, request.size.cards.value_or(0)));
    return size;
  }
  if (request.size.symbols || !has_own_symbols(request)) return size;
  if (request.size.shared > 1) {
    if (!request.top_up && !request.size.cards)
      size.symbols = std::min(own, plane_size(usual_order));
    return size;
  }
  const std::uint64_t order =
      request.top_up ? std::max(order_reaching(own), request.size.cards ? 0 : usual_order)
                     : order_within(own);
  size.per_card = 1 + std::max(std::min(order, largest_unasked_order),
                               order_reaching(request.size.cards.value_or(0)));
  return size;
}

// Throws an Error that says which sizes the symbols do allow.
[[noreturn]] void refuse_too_few(const CardsRequest& request, std::uint64_t per_card,
                                 std::uint64_t needed, std::uint64_t available) {
  const std::uint64_t order = order_within(available);
  const Message possible =
      order == 0
          ? if_offered({"The smallest deck, {option}, needs 7", option_name("per_card", "3")})
          : if_offered({"{option} makes {cards} cards",
                        option_name("per_card", std::to_string(order + 1)), plane_size(order)});
  if (!has_own_symbols(request) || request.top_up || (request.use_all && available > 0)) {
    const Message lack(
        "{per_card} symbols a card need {needed} symbols, and with the built-in ones there are "
        "{count}",
        per_card, needed, available);
    refuse_usage(clauses({if_offered({"{lack}: add your own with {option} or {other_option}", lack,
                                      option_name("images"), option_name("words")},
                                     lack),
                          possible},
                         ". "));
  }
  Message with_all;
  if (available > 0 && available != plane_size(order) && request.size.shared == 1) {
    with_all = use_all_advice(available);
    if (request.size.per_card)
      with_all = if_offered({"With no {option}, {advice}", option_name("per_card"), with_all});
  }
  const Message more("For this size, add {count} more", needed - available);
  const std::string& source = !request.pairs.empty()    ? request.pairs.name
                              : !request.images.empty() ? request.images
                              : !request.words.empty()  ? request.words.name
                                                        : request.project.name;
  refuse_input(source, 0,
               clauses({{"{per_card} symbols a card need {needed} symbols, and there are {count}",
                         per_card, needed, available},
                        with_all,
                        possible,
                        if_offered({"{remedy}, or {option}", more, option_name("top_up")}, more)},
                       ". "));
}

// Returns the built-in drawings, and how many of them the list of names mentions. Those come first;
// otherwise the seed decides the order.
std::pair<std::vector<DeckSymbol>, std::size_t> preferred_artwork(const CardsRequest& request,
                                                                  const DeckMaterials& materials) {
  std::vector<DeckSymbol> artwork = artwork_symbols(request.seed);
  std::set<std::string> named;
  for (const NameRow& row : materials.names) named.insert(symbol_key(row.symbol));
  const auto rest = std::ranges::stable_partition(
      artwork, [&](const DeckSymbol& symbol) { return named.contains(symbol_key(symbol.name)); });
  const std::size_t count = artwork.size() - rest.size();
  return {std::move(artwork), count};
}

// The symbols in the order in which the deck takes them: the required ones, the user's own, and
// built-in ones if they are wanted. There may be more or fewer than are `needed`.
std::vector<DeckSymbol> candidates(const CardsRequest& request, const DeckMaterials& materials,
                                   std::uint64_t needed) {
  const std::vector<DeckSymbol>& own = materials.own;
  const std::vector<DeckSymbol> artwork = preferred_artwork(request, materials).first;
  const std::vector<DeckSymbol> emoji = emoji_symbols();
  std::vector<DeckSymbol> chosen;
  std::set<std::string> names;
  const auto add = [&](const DeckSymbol& symbol) {
    if (names.insert(symbol.name).second) chosen.push_back(symbol);
  };
  std::vector<SymbolIndex> indices;
  if (!request.required.empty())
    indices = {SymbolIndex(own), SymbolIndex(artwork), SymbolIndex(emoji)};
  for (const std::string& name : request.required) {
    const DeckSymbol* symbol = nullptr;
    for (const SymbolIndex& index : indices) symbol = symbol != nullptr ? symbol : index[name];
    if (symbol == nullptr)
      refuse_usage(
          Message("no picture, word or built-in symbol is called {name}", in_quotes(name)));
    add(*symbol);
  }
  if (chosen.size() > needed) {
    refuse_usage(
        Message("{count} symbols are required, and this deck takes {room}", chosen.size(), needed));
  }
  std::ranges::for_each(own, add);
  if (has_own_symbols(request) && !request.top_up && (!request.use_all || own.empty()))
    return chosen;
  const std::size_t first_filler = chosen.size();
  add_fillers(chosen, needed, artwork, materials.names);
  for (DeckSymbol& symbol : std::span(chosen).subspan(first_filler))
    symbol.is_filler = has_own_symbols(request);
  return chosen;
}

// Records why there is no deck.
std::nullopt_t no_deck(CardsResult& result, Status status, Message reason) {
  result.status = status;
  if (status == Status::undecided) result.obstacle = Obstacle::no_construction;
  result.reason = std::move(reason);
  return std::nullopt;
}

// Where cards share several symbols, or their number is limited, no formula gives the smallest deck
// with room for all of the user's symbols. So the sizes are tried in turn, but for those whose full
// deck would be too small.
decks::MadeDeck deck_for(const CardsRequest& request, std::uint64_t own,
                         const Execution& execution) {
  // Past a few sizes, the cards are too full to play with, and a refusal says more.
  constexpr int most_sizes = 8;
  const auto [given_per_card, symbols, cards, shared] = request.size;
  const bool is_limited = shared > 1 || symbols || (cards && *cards < own);
  if (request.use_all && is_limited && !given_per_card && symbols.value_or(own) >= own) {
    std::uint64_t per_card = shared + 1;
    while (1 + per_card * (per_card - 1) / shared < own) ++per_card;
    const std::uint64_t last = std::min(per_card + most_sizes, most_per_card);
    for (; per_card <= std::min(last, symbols.value_or(last)); ++per_card) {
      decks::MadeDeck made =
          decks::make_deck({per_card, symbols, cards, shared}, request.seed, execution);
      if (made.deck && made.deck->point_count() >= own) return made;
    }
  }
  return decks::make_deck(size_for(request, own), request.seed, execution);
}

Message next_size_advice(const CardsRequest& request, std::uint64_t available,
                         std::uint64_t order) {
  if (request.size.shared > 1)
    return if_offered({"{option} takes them all.", option_name("use_all")});
  const std::uint64_t possible = order_within(available);
  const std::uint64_t next = order_reaching(available);
  std::vector<Message> sentences{
      request.size.per_card ? if_offered({"In place of {option}, {advice}.",
                                          option_name("per_card"), use_all_advice(available)})
                            : if_offered({"{advice}.", use_all_advice(available)})};
  if (possible > order) {
    sentences.push_back(
        if_offered({"{option} would make {cards} cards.",
                    option_name("per_card", std::to_string(possible + 1)), plane_size(possible)}));
  } else if (plane_size(next) > available) {
    sentences.push_back(Message("Or add {count} more of your own.", plane_size(next) - available));
  }
  return clauses(std::move(sentences), " ");
}

std::optional<ChosenDeck> generated_deck(const CardsRequest& request,
                                         const DeckMaterials& materials, CardsResult& result,
                                         const Execution& execution) {
  std::uint64_t own = has_own_symbols(request) ? materials.own.size()
                                               : preferred_artwork(request, materials).second;
  if (request.use_all && !request.required.empty()) {
    const SymbolIndex index(materials.own);
    own += std::ranges::count_if(request.required,
                                 [&](const std::string& name) { return index[name] == nullptr; });
  }
  decks::MadeDeck made = deck_for(request, own, execution);
  result.per_card = made.per_card;
  if (!made.deck)
    return no_deck(result, made.is_impossible ? Status::no : Status::undecided, made.reason);
  Design& deck = *made.deck;
  const std::uint64_t order = made.per_card - 1;
  const std::uint64_t needed = deck.point_count();
  if (needed != deck.block_count()) result.reason = made.reason;
  if (!made.warning.empty()) result.warnings.push_back(made.warning);
  std::vector<DeckSymbol> symbols = candidates(request, materials, needed);
  if (symbols.size() < needed) refuse_too_few(request, order + 1, needed, symbols.size());
  if (request.use_all && symbols.size() > needed) {
    refuse_usage(
        clauses({{"this deck has room for {room} of the {count} symbols", needed, symbols.size()},
                 if_offered({"with no size given, {advice}", use_all_advice(symbols.size())})}));
  }
  for (const DeckSymbol& symbol : std::span(symbols).subspan(needed))
    result.left_out.push_back(symbol.forms[0].shown());
  result.next_size =
      next_size_advice(request, std::max<std::uint64_t>(symbols.size(), needed + 1), order);
  if (!request.pairs.empty() && materials.own.size() == plane_size(order_within(own)) + 1 &&
      own > plane_size(2) && !request.reading.header_lines) {
    result.warnings.push_back(message_at(
        request.pairs.name, 0,
        clauses(
            {"it has one row more than a deck takes",
             if_offered({"if {cell} is a heading, give {option}", in_quotes(materials.own[0].name),
                         option_name("header_lines", "1")})})));
  }
  symbols.erase(symbols.begin() + static_cast<std::ptrdiff_t>(needed), symbols.end());
  ChosenDeck chosen{std::move(deck), std::move(symbols)};
  if (request.vocabulary == Vocabulary::piles) deal_into_piles(chosen, request.seed);
  return chosen;
}

// Finds a symbol for each label of a given deck: a picture of the user's, or else a built-in
// symbol, or else a word.
std::vector<DeckSymbol> symbols_named(const std::vector<std::string>& names,
                                      const CardsRequest& request,
                                      const std::vector<DeckSymbol>& own, CardsResult& result) {
  const std::vector<DeckSymbol> artwork = artwork_symbols(0);
  std::vector<DeckSymbol> symbols;
  std::set<const DeckSymbol*> taken;
  std::vector<std::string> unmatched;
  const SymbolIndex built_in(artwork);
  const SymbolIndex index(own, &built_in);
  for (const std::string& name : names) {
    const DeckSymbol* const found = index[name];
    // "Dog" and "dog" may be two symbols, and then the exact name has the picture.
    const bool is_free = found != nullptr &&
                         (found->name == name || std::ranges::count(names, found->name) == 0) &&
                         taken.insert(found).second;
    symbols.push_back(is_free ? *found : DeckSymbol({.text = name, .place = {request.deck.name}}));
    symbols.back().name = name;
    if (!is_free && (!request.images.empty() || is_picture_file(name) || is_from_a_camera(name)))
      unmatched.push_back(in_quotes(name));
  }
  if (unmatched.empty()) return symbols;
  const Message missing = choice_of(verbatim(unmatched, most_names_shown), unmatched.size());
  Message warning("no picture is named {names}; the name is printed as a word", missing);
  if (request.images.empty())
    warning = clauses({warning, if_offered({"If these are photos, give their folder to {option}",
                                            option_name("images")})},
                      ". ");
  result.warnings.push_back(std::move(warning));
  return symbols;
}

std::optional<ChosenDeck> given_deck(const CardsRequest& request, const DeckMaterials& materials,
                                     LabelledDesign found, CardsResult& result,
                                     const Execution& execution) {
  if (!materials.is_kept && (request.top_up || request.use_all || !request.required.empty()))
    refuse_usage("a given deck has its symbols already, so none can be required or topped up");
  if (request.size.symbols)
    refuse_usage(clauses({"a given deck has its symbols already",
                          if_offered({"{option} takes fewer cards", option_name("cards")})},
                         ": "));
  const VerifyOptions options{.as = Kind::deck, .shared = request.size.shared};
  for (const auto& warning : found.origin.warnings)
    result.warnings.push_back(message_at(found.origin.name, 0, warning));
  const VerifyReport report = verifying::report_on(found, options, execution);
  result.per_card = report.verdict.usual_size;
  if (!report.verdict.valid) return no_deck(result, Status::no, verifying::in_full(report));
  const std::uint64_t cards = found.design.block_count();
  if (result.per_card > most_per_card || cards > plane_size(most_per_card - 1)) {
    throw error_at(Error::Cause::limit, report.name, 0,
                   {"is past the limit of {cards} cards with {per_card} symbols each",
                    plane_size(most_per_card - 1), most_per_card});
  }
  if (request.size.per_card.value_or(result.per_card) != result.per_card ||
      request.size.cards > cards) {
    refuse_usage(message_at(
        report.name, 0,
        Message("has {count|card} with {per_card} symbols each", cards, result.per_card)));
  }
  Design& deck = found.design;
  if (request.size.cards)
    deck = decks::even_subset(deck, *request.size.cards, request.seed, execution);
  const std::vector<Point> kept = used_points(deck);
  std::vector<std::string> names;
  for (const Point point : kept) names.push_back(found.labels.points[point]);
  return ChosenDeck{restricted_to(deck, kept),
                    symbols_named(names, request, materials.own, result)};
}

}  // namespace

std::uint64_t order_reaching(std::uint64_t points) {
  std::uint32_t order = 2;
  while (order + 1 < most_per_card && (!as_prime_power(order) || plane_size(order) < points))
    ++order;
  return order;
}

LabelledDesign deck_of(const ChosenDeck& chosen, const std::string& name) {
  LabelledDesign labelled{.design = chosen.deck, .origin = {.name = name}};
  labelled.labels.points = names_of(chosen.symbols);
  labelled.labels.blocks.first_number = 1;
  return labelled;
}

std::optional<ChosenDeck> choose_deck(const CardsRequest& request, const DeckMaterials& materials,
                                      CardsResult& result, const Execution& execution) {
  if (request.size.cards == 0) refuse_usage("expected at least one card");
  result.shared = request.size.shared;
  std::optional<ChosenDeck> chosen =
      materials.given ? given_deck(request, materials, *materials.given, result, execution)
                      : generated_deck(request, materials, result, execution);
  if (!chosen) return chosen;
  std::set<std::string> used;
  std::set<std::string> files;
  for (const DeckSymbol& symbol : chosen->symbols) {
    used.insert(symbol.name);
    if (symbol.is_filler) result.topped_up.push_back(symbol.name);
    files.insert(symbol.forms[0].file);
  }
  // A given deck may spell a picture's name in its own way, so a picture is known by its file.
  for (const DeckSymbol& symbol : materials.own) {
    const std::string& file = symbol.forms[0].file;
    if (!symbol.is_filler && !used.contains(symbol.name) && (file.empty() || !files.contains(file)))
      chosen->spare.push_back(symbol);
  }
  return chosen;
}

}  // namespace fano::detail::cards
