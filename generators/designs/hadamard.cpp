// Hadamard designs. A Hadamard matrix of order n has entries 1 and -1, and any two rows agree in
// exactly half of their places. Negate rows and columns until the first of each is positive, and
// drop those two. The positive entries that are left are a 2-(n - 1, n/2 - 1, n/4 - 1) design.
//
// The matrices come from Sylvester's construction for powers of 2, from Paley's two constructions
// with the squares of a finite field, and from Kronecker products of those. A matrix is a function
// from a row and a column to a sign, so none is ever stored.
#include <bit>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

// Whether the entry in a row and column is negative.
using Signs = std::function<bool(Point, Point)>;

bool has_sylvester(std::uint64_t n) { return std::has_single_bit(n); }
bool has_first_paley(std::uint64_t n) { return n % 4 == 0 && n > 0 && field_size(n - 1); }
bool has_second_paley(std::uint64_t n) { return n % 8 == 4 && field_size(n / 2 - 1); }
bool has_any(std::uint64_t n);

// A factor of n such that it and n / factor both have a matrix; 0 if there is none.
std::uint64_t factor_of(std::uint64_t n) {
  if (n % 8 != 0 || n > Field::max_order) return 0;
  for (std::uint64_t factor = 2; factor * factor <= n; factor += 2) {
    if (n % factor == 0 && has_any(factor) && has_any(n / factor)) return factor;
  }
  return 0;
}
bool has_product(std::uint64_t n) { return factor_of(n) != 0; }

bool has_any(std::uint64_t n) {
  return has_sylvester(n) || has_first_paley(n) || has_second_paley(n) || has_product(n);
}

// The sign is the parity of the bits that the row and the column have in common.
Signs sylvester(std::uint64_t /*n*/) {
  return [](Point row, Point column) { return std::popcount(row & column) % 2 == 1; };
}

// The quadratic character of the differences in GF(q), inside a positive border; 0 counts as
// negative.
Signs bordered_character(std::uint64_t q) {
  const Field field(q);
  std::vector<bool> is_square(q, false);
  for (Point x = 1; x < q; ++x) is_square[field.multiply(x, x)] = true;
  return [=](Point row, Point column) {
    return row > 0 && column > 0 && !is_square[field.subtract(column - 1, row - 1)];
  };
}

// Paley's first construction, for q = n - 1 that is 3 modulo 4.
Signs first_paley(std::uint64_t n) { return bordered_character(n - 1); }

// Paley's second construction, for q = n/2 - 1 that is 1 modulo 4. Each entry of the conference
// matrix becomes a block of 2 by 2: [+ -; - -] on the diagonal, and elsewhere [+ +; + -] times the
// entry.
Signs second_paley(std::uint64_t n) {
  return [conference = bordered_character(n / 2 - 1)](Point row, Point column) {
    if (row / 2 == column / 2) return (row | column) % 2 == 1;
    return conference(row / 2, column / 2) != ((row & column) % 2 == 1);
  };
}

// The Kronecker product of two smaller matrices.
Signs product(std::uint64_t n) {
  const auto any = [](std::uint64_t order) {
    if (has_sylvester(order)) return sylvester(order);
    if (has_first_paley(order)) return first_paley(order);
    return has_second_paley(order) ? second_paley(order) : product(order);
  };
  const auto size = static_cast<Point>(factor_of(n));
  return [size, inner = any(size), outer = any(n / size)](Point row, Point column) {
    return outer(row / size, column / size) != inner(row % size, column % size);
  };
}

template <Signs (*matrix)(std::uint64_t)>
Built build_hadamard(const Recipe& recipe, const Execution& /*execution*/) {
  const auto n = static_cast<Point>(recipe.size);
  const Signs is_negative = matrix(n);
  // The columns to negate so that the first row is positive. `turn` below does the same for a row.
  std::vector<bool> turns(n);
  for (Point column = 0; column < n; ++column) turns[column] = is_negative(0, column);
  return {streamed(n - 1, n - 1, n / 2 - 1, [=](auto first, auto last, auto out) {
    auto next = out.begin();
    for (auto row = static_cast<Point>(first + 1); row <= last; ++row) {
      const bool turn = is_negative(row, 0) != turns[0];
      for (Point column = 1; column < n; ++column) {
        if ((is_negative(row, column) != turns[column]) == turn) *next++ = column - 1;
      }
    }
  })};
}

template <bool (*has_matrix)(std::uint64_t)>
bool fits_hadamard(const Recipe& recipe) {
  return recipe.size >= 8 && recipe.size <= Field::max_order && has_matrix(recipe.size);
}

std::vector<Offer> hadamard_offers(std::uint64_t points) {
  const Recipe recipe{"hadamard", points + 1};
  if (!fits_hadamard<has_any>(recipe)) return {};
  return {{recipe, points / 2, points / 4}};
}

}  // namespace

extern constinit const Construction sylvester_design{"hadamard",
                                                     "sylvester",
                                                     [] { return Message("a power of 2, from 8"); },
                                                     fits_hadamard<has_sylvester>,
                                                     build_hadamard<sylvester>,
                                                     hadamard_offers};
extern constinit const Construction first_paley_design{
    "hadamard", "paley1",
    [] { return Message("q + 1 for a prime power q that is 3 modulo 4, from 8"); },
    fits_hadamard<has_first_paley>, build_hadamard<first_paley>};
extern constinit const Construction second_paley_design{
    "hadamard", "paley2",
    [] { return Message("2 (q + 1) for a prime power q that is 1 modulo 4"); },
    fits_hadamard<has_second_paley>, build_hadamard<second_paley>};
extern constinit const Construction product_design{
    "hadamard", "product", [] { return Message("a product of such orders and 2"); },
    fits_hadamard<has_product>, build_hadamard<product>};

}  // namespace fano::detail::designs
