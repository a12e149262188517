// Sets up the exact cover whose solutions are Latin squares, and tells their three parts apart.
#include <array>

#include "fano/generators/latin/latin.hpp"

namespace fano::detail::latin {
namespace {

// The pair of a column and a symbol is numbered column * order + symbol. The generators exchange
// the two, turn the symbols round, and swap two symbols.
Group pair_group(Point order, const Execution& execution) {
  std::vector<Permutation> maps(3);
  for (Point column = 0; column < order; ++column) {
    for (Point symbol = 0; symbol < order; ++symbol) {
      maps[0].push_back(symbol * order + column);
      maps[1].push_back(column * order + (symbol + 1) % order);
      maps[2].push_back(column * order + (symbol < 2 && order > 1 ? 1 - symbol : symbol));
    }
  }
  return {maps[0].size(), maps, execution};
}

// For each line of one part, such as a row, the permutation that it makes from the second part to
// the third.
using Lines = std::array<std::array<std::uint8_t, most_order>, most_order>;

// Any two lines differ by a permutation. This hashes the lengths of its cycles, line by line.
std::uint64_t invariant_of(const Lines& lines, Point order) {
  std::array<std::uint64_t, most_order> of_line{};
  for (Point first = 0; first < order; ++first) {
    std::array<std::uint8_t, most_order> back{};
    for (Point i = 0; i < order; ++i) back[lines[first][i]] = static_cast<std::uint8_t>(i);
    for (Point second = 0; second < first; ++second) {
      std::uint64_t cycles = 0;
      for (unsigned unseen = (1U << order) - 1; unseen != 0;) {
        int length = 0;
        for (int i = std::countr_zero(unseen); (unseen >> i & 1) != 0; i = back[lines[second][i]]) {
          unseen ^= 1U << i;
          ++length;
        }
        cycles += std::uint64_t{1} << 4 * length;
      }
      of_line[first] += Random::mix(cycles);
      of_line[second] += Random::mix(cycles);
    }
  }
  std::uint64_t hash = 0;
  for (const std::uint64_t own : of_line) hash += Random::mix(own);
  return hash;
}

}  // namespace

covers::SymmetricSystem square_system(Point order, const Execution& execution) {
  covers::Equations equations(std::vector<std::uint32_t>(std::size_t{order} * order, 1), true);
  Permutation row = identity_on(order);
  std::vector<std::uint32_t> pairs(order);
  do {
    for (Point column = 0; column < order; ++column) pairs[column] = column * order + row[column];
    equations.add_ones(pairs);
  } while (std::ranges::next_permutation(row).found);
  return {pair_group(order, execution), std::move(equations)};
}

Square square_of(const covers::Equations& equations, const covers::Solution& solution) {
  Square square{static_cast<Point>(solution.size())};
  for (const std::uint32_t row : solution) {
    for (const auto [pair, times] : equations[row]) square.cells.push_back(pair % square.order);
  }
  return square;
}

unsigned leading_parts(const Square& square) {
  std::array<Lines, 3> parts{};
  const auto order = static_cast<std::uint8_t>(square.order);
  for (std::uint8_t row = 0; row < order; ++row) {
    for (std::uint8_t column = 0; column < order; ++column) {
      const auto symbol = static_cast<std::uint8_t>(square.cells[row * square.order + column]);
      parts[0][row][column] = symbol;
      parts[1][column][symbol] = row;
      parts[2][symbol][row] = column;
    }
  }
  std::array<std::uint64_t, 3> invariants{};
  std::ranges::transform(parts, invariants.begin(),
                         [&](const Lines& lines) { return invariant_of(lines, square.order); });
  if (invariants[0] < std::ranges::max(invariants)) return 0;
  return static_cast<unsigned>(std::ranges::count(invariants, invariants[0]));
}

}  // namespace fano::detail::latin
