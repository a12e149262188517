// The dual of a design in which every two points are in `shared` blocks is a deck. One whose cards
// are too small is filled up with symbols that match nothing.
//
// In the dual, the design's points are the cards and its blocks are the symbols, so two cards share
// a symbol for each block through both points. A design with v points, blocks of k, and r blocks
// through each point gives v cards of r symbols, on v r / k symbols in all.
//
// A deck that shares one symbol also gives one that shares several, if each symbol is replaced by
// that many.
#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/core/operations.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/recursions/recursions.hpp"
#include "fano/generators/shuffled.hpp"

namespace fano::detail::decks {
namespace {

// Replaces each symbol by `copies` symbols, and fills each card up to `per_card` with symbols of
// its own.
Design enlarged(const Design& deck, std::uint32_t copies, std::uint32_t per_card) {
  FlatBlocks flat{.point_count = deck.point_count() * copies};
  for (std::uint64_t card = 0; card < deck.block_count(); ++card) {
    for (const Point symbol : deck[card]) {
      for (Point copy = 0; copy < copies; ++copy) flat.points.push_back(symbol * copies + copy);
    }
    for (auto size = deck[card].size() * copies; size < per_card; ++size)
      flat.points.push_back(static_cast<Point>(flat.point_count++));
    flat.end_block();
  }
  return Design(std::move(flat));
}

// The deck with a symbol for each pair of cards.
Design pair_deck(Point cards) {
  Cards pairs;
  for (Point card = 0; card < cards; ++card) {
    for (Point other = 0; other < card; ++other) pairs.push_back({other, card});
  }
  return dual(Design(cards, pairs));
}

// A Latin square of order 6, and six of its transversals in two classes: those of a class share no
// cell, and those of different classes one. Found by a search of random squares.
void add_order_six(std::vector<Cards>& classes) {
  constexpr std::array<std::string_view, 6> square{"310542", "132054", "054123",
                                                   "425301", "201435", "543210"};
  constexpr std::array<std::string_view, 6> transversals{"023451", "150243", "214530",
                                                         "042513", "134052", "413205"};
  classes.resize(5);
  classes[2].resize(6);
  for (Point cell = 0; cell < 36; ++cell)
    classes[2][square.at(cell / 6)[cell % 6] - '0'].push_back(cell);
  for (std::size_t i = 0; i < transversals.size(); ++i) {
    Card& cells = classes[3 + i / 3].emplace_back();
    for (Point row = 0; row < 6; ++row) cells.push_back(6 * row + (transversals.at(i)[row] - '0'));
  }
}

// Adds a parallel class for each of as many orthogonal Latin squares as we can build. A line is the
// cells in which a square has one value.
void add_squares(std::uint32_t order, std::vector<Cards>& classes) {
  recursions::TransversalPlanner planner;
  std::uint64_t groups = 3;
  while (planner.plan(groups + 1, order)) ++groups;
  const Design squares = recursions::squares_of(planner.plan(groups, order)->build({}));
  classes.resize(groups, Cards(order));
  for (Point i = 0; const Point symbol : squares.incidences()) {
    classes[2 + i / (order * order)][symbol].push_back(i % (order * order));
    ++i;
  }
}

// As much of a plane of this order as we can build: a net. Its points are the cells of a square,
// and its parallel classes are the rows, the columns, and one for each Latin square. Each class
// gets a point at infinity, and the line at infinity is one more card.
Design net_deck(std::uint32_t order) {
  std::vector<Cards> classes(2, Cards(order));
  for (Point cell = 0; cell < order * order; ++cell) {
    classes[0][cell / order].push_back(cell);
    classes[1][cell % order].push_back(cell);
  }
  if (order == 6) {
    add_order_six(classes);
  } else {
    add_squares(order, classes);
  }
  Cards cards(1);
  for (Point direction = 0; direction <= order; ++direction) {
    cards[0].push_back(order * order + direction);
    if (direction >= classes.size()) continue;
    for (const Card& line : classes[direction])
      cards.emplace_back(line).push_back(order * order + direction);
  }
  return {plane_size(order), cards};
}

Design built(const Recipe& recipe) { return Design(*designs::construct(recipe, {}).blocks); }

// Adds the largest symmetric designs with lambda = `shared` whose blocks fit a card. Any two blocks
// of a symmetric design share lambda points, so it is a deck as it stands.
void add_symmetric(std::uint32_t per_card, std::uint32_t shared, std::vector<Design>& decks) {
  constexpr std::size_t enough = 2;
  recursions::DesignPlanner planner;
  for (std::uint64_t k = per_card; k > shared + 1 && decks.size() < enough; --k) {
    if (k * (k - 1) % shared != 0) continue;
    const std::uint64_t v = k * (k - 1) / shared + 1;
    if (const recursions::PlanPointer plan = planner.plan({v, k, shared}))
      decks.push_back(enlarged(plan->build({}), 1, per_card));
  }
}

}  // namespace

std::optional<Design> deck_from_design(std::uint32_t per_card, std::uint32_t shared,
                                       std::optional<std::uint64_t> symbols,
                                       std::uint64_t least_cards, const Execution& execution) {
  // With more symbols a card than this, planning takes longer than making a deck should.
  constexpr std::uint64_t most_planned = 64;
  std::vector<DesignParameters> designs;
  // The design has r blocks through each point, so each card is filled up with per_card - r symbols
  // that match nothing.
  for (std::uint64_t r = shared + 1; r <= per_card && per_card <= most_planned; ++r) {
    for (std::uint64_t k = 2; k <= r; ++k) {
      const std::uint64_t v = r * (k - 1) / shared + 1;
      if (r * (k - 1) % shared == 0 && v >= least_cards && v > k &&
          v * r / k + v * (per_card - r) <= symbols.value_or(~std::uint64_t{0}))
        designs.push_back({v, k, shared});
    }
  }
  // The most cards, and then the fewest symbols that match nothing.
  std::ranges::sort(designs, {},
                    [](const DesignParameters& design) { return std::pair(~design.v, design.k); });
  recursions::DesignPlanner planner;
  for (const DesignParameters& design : designs) {
    if (const recursions::PlanPointer plan = planner.plan(design))
      return enlarged(dual(plan->build(execution)), 1, per_card);
  }
  return std::nullopt;
}

std::vector<Design> base_decks(std::uint32_t per_card, std::uint32_t shared,
                               bool is_short_of_symbols, std::optional<std::uint64_t> seed) {
  std::vector<Design> decks;
  if (shared > 1) {
    add_symmetric(per_card, shared, decks);
    // With shared + 2 symbols, and each card lacking a different one, any two cards share the rest.
    const Design alone = cut_into_blocks(shared + 2, identity_on(shared + 2), 1);
    decks.push_back(enlarged(complement(alone), 1, per_card));
  }
  // The other decks share one symbol, on cards of this size, and are then enlarged.
  const std::uint32_t size = per_card / shared;
  const auto add = [&](const Design& deck) { decks.push_back(enlarged(deck, shared, per_card)); };
  if (size < 2) return decks;
  if (size > 2) {
    std::uint32_t order = size - 1;
    while (!as_prime_power(order)) --order;
    const ProjectivePlane plane(order);
    add(seed ? Design(Shuffled(plane, *seed)) : Design(plane));
    if (order + 1 == size && !is_short_of_symbols) return decks;
    if (order + 1 != size) add(net_deck(size - 1));
    // A Steiner triple system on 2 size + 1 points exists for just these sizes.
    if (size % 3 != 2) add(dual(built({.kind = "sts", .size = 2 * size + 1})));
  }
  add(pair_deck(size + 1));
  return decks;
}

}  // namespace fano::detail::decks
