// The designs of the points and the flats of one dimension, in the projective space PG(d, q) or the
// affine space AG(d, q).
//
// A projective flat of dimension f is a subspace of dimension f + 1 in GF(q)^(d + 1). Each subspace
// has exactly one basis in reduced row echelon form. So we list each once by choosing the columns
// of the pivots, and then the free entries, in every way. A point is a vector whose first entry
// other than 0 is 1, and a flat's points are the combinations of its basis whose first coefficient
// other than 0 is 1.
//
// Affine space is the points whose first coordinate is 1. Its flats are the subspaces with a pivot
// in the first column.
#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {
namespace {

// The number of subspaces of dimension k in GF(q)^n: the Gaussian binomial coefficient.
double subspaces(double q, std::uint64_t n, std::uint64_t k) {
  double count = 1;
  for (std::uint64_t i = 0; i < k; ++i) {
    count = std::round(count * (std::pow(q, static_cast<double>(n - i)) - 1) /
                       (std::pow(q, static_cast<double>(i + 1)) - 1));
  }
  return count;
}

// Adds 1 to the number that has these digits in base q, lowest first. Returns false when it wraps
// round to 0.
bool count_up(const std::vector<Point*>& digits, Point q) {
  for (Point* digit : digits) {
    *digit = (*digit + 1) % q;
    if (*digit != 0) return true;
  }
  return false;
}

class Flats {
 public:
  Flats(const Recipe& recipe, bool is_affine)
      : field_(recipe.size),
        is_affine_(is_affine),
        width_(recipe.dimension + 1),
        pivots_(recipe.flats + 1) {
    const auto q = static_cast<double>(recipe.size);
    // Counts the subspaces of dimension k in GF(q)^n. For affine space it leaves out those that lie
    // in the hyperplane at infinity.
    const auto count = [&](std::uint64_t n, std::uint64_t k) {
      return subspaces(q, n, k) - (is_affine ? subspaces(q, n - 1, k) : 0);
    };
    // The counts are of the points, the blocks, and the points in a block. room_for() enforces the
    // limit of 2^30 incidences.
    flat_ = room_for(count(width_, 1), count(width_, pivots_.size()), count(pivots_.size(), 1));
  }

  FlatBlocks all(const Execution& execution) {
    place_pivots(0, execution);
    return std::move(flat_);
  }

 private:
  // Chooses the pivot columns of the rows from `row` on, in every way.
  void place_pivots(std::size_t row, const Execution& execution) {
    if (row == pivots_.size()) {
      fill_bases(execution);
      return;
    }
    const std::size_t end = is_affine_ && row == 0 ? 1 : width_ - pivots_.size() + row + 1;
    for (pivots_[row] = row == 0 ? 0 : pivots_[row - 1] + 1; pivots_[row] < end; ++pivots_[row])
      place_pivots(row + 1, execution);
  }

  // Adds the flat of each basis that has these pivots. An entry is free if it is to the right of
  // its row's pivot, and in no pivot's column.
  void fill_bases(const Execution& execution) {
    basis_.assign(pivots_.size(), Card(width_, 0));
    std::vector<Point*> free;
    for (std::size_t row = 0; row < pivots_.size(); ++row) {
      basis_[row][pivots_[row]] = 1;
      for (std::size_t column = pivots_[row] + 1; column < width_; ++column) {
        if (std::ranges::count(pivots_, column) == 0) free.push_back(&basis_[row][column]);
      }
    }
    sums_ = basis_;
    do {
      if (flat_.offsets.size() % 64 == 0) check_stop(execution);
      for (std::size_t row = 0; row < (is_affine_ ? 1 : pivots_.size()); ++row)
        add_points(basis_[row], pivots_[row], row + 1);
      flat_.end_block();
    } while (count_up(free, field_.order()));
  }

  // Adds the points that are `vector` plus any combination of the rows from `row` on, in increasing
  // order. `lead` is the column of the vector's leading 1.
  void add_points(const Card& vector, std::size_t lead, std::size_t row) {
    if (row == basis_.size()) {
      std::uint64_t number = 0;
      // Points are numbered by their leading column, and then by their later entries in base q.
      // Each earlier column c leads q^(width - 1 - c) points, so a digit 1 there counts them.
      for (std::size_t column = 0; column < width_; ++column) {
        number = number * field_.order() + (column < lead ? 1 : column > lead ? vector[column] : 0);
      }
      flat_.points.push_back(static_cast<Point>(number));
      return;
    }
    for (Point factor = 0; factor < field_.order(); ++factor) {
      for (std::size_t column = 0; column < width_; ++column)
        sums_[row][column] =
            field_.add(vector[column], field_.multiply(factor, basis_[row][column]));
      add_points(sums_[row], lead, row + 1);
    }
  }

  Field field_;
  bool is_affine_;
  std::size_t width_;
  std::vector<std::size_t> pivots_;
  Cards basis_;
  // Working space for add_points(): sums_[row] is the combination chosen so far, up to that row.
  Cards sums_;
  FlatBlocks flat_;
};

bool fits_flats(const Recipe& recipe) {
  // A space of more dimensions has over 2^32 points even for q = 2, which a Point cannot number.
  constexpr std::uint64_t most_dimensions = 32;
  return field_size(recipe.size) && recipe.flats > 0 && recipe.flats < recipe.dimension &&
         recipe.dimension <= most_dimensions;
}

template <bool is_affine>
Built build_flats(const Recipe& recipe, const Execution& execution) {
  return in_memory(Flats(recipe, is_affine).all(execution));
}

template <bool is_affine>
std::vector<Offer> flats_offers(std::uint64_t points) {
  const auto size = [](double q, std::uint64_t dimension) {
    return is_affine ? std::pow(q, static_cast<double>(dimension)) : subspaces(q, dimension + 1, 1);
  };
  const auto wanted = static_cast<double>(points);
  std::vector<Offer> found;
  // Planes are offered by their own constructions, so the dimensions start at 3.
  for (std::uint64_t order = 2; order * order * order <= points; ++order) {
    const auto q = static_cast<double>(order);
    std::uint64_t dimension = 3;
    while (size(q, dimension) < wanted) ++dimension;
    if (size(q, dimension) != wanted || !field_size(order)) continue;
    for (std::uint64_t flats = 1; flats < dimension; ++flats) {
      // Two points lie in as many flats as GF(q)^(dimension - 1) has subspaces of dimension flats -
      // 1. It has equally many of dimension `dimension - flats`, and the smaller of the two
      // dimensions gives the shorter product.
      const double lambda = subspaces(q, dimension - 1, std::min(flats - 1, dimension - flats));
      // No design can be asked for with so large a lambda.
      if (lambda > 0x1p32) continue;
      // An offer is a recipe, the size of a block, and lambda. The recipe's empty name of a
      // construction chooses the first that fits.
      found.push_back({{is_affine ? "ag" : "pg", order, "", dimension, flats},
                       static_cast<std::uint64_t>(size(q, flats)),
                       static_cast<std::uint64_t>(lambda)});
    }
  }
  return found;
}

Message takes() {
  return {"a prime power, {dimension} and {flats}, with 0 < F < D, up to 2^30 incidences",
          option_name("dimension", "D"), option_name("flats", "F")};
}

}  // namespace

// "pg" and "ag" are the kinds, as typed after `generate`. "flats" is the construction's name.
extern constinit const Construction projective_flats{
    "pg", "flats", takes, fits_flats, build_flats<false>, flats_offers<false>};
extern constinit const Construction affine_flats{"ag",       "flats",           takes,
                                                 fits_flats, build_flats<true>, flats_offers<true>};

}  // namespace fano::detail::designs
