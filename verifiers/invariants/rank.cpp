// The rank of the incidence matrix modulo a prime, by Gauss-Jordan elimination, a block at a time.
//
// The basis is kept fully reduced: each row has a 1 in its own pivot column, and 0 in the others. A
// new block is then reduced by subtracting just the rows whose pivots are its own points, which are
// few. And the pivot columns need not be stored, so each is dropped from all rows as it arises.

#include <bit>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/field.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/invariants/invariants.hpp"

namespace fano::detail::invariants {
namespace {

using Entry = std::uint16_t;

// Adds `factor` times `other` to `row`, modulo the prime. This is Shoup's multiplication. With
// factor / prime known as a fraction of 2^16, the quotient of each product is estimated to within
// 1, with no division, and all of it fits 16-bit lanes.
FANO_VECTORISED void add_multiple(std::span<Entry> row, const Entry* other, Entry factor,
                                  Entry prime) {
  const auto quotient = static_cast<Entry>((std::uint32_t{factor} << 16) / prime);
  for (std::size_t i = 0; i < row.size(); ++i) {
    const auto estimate = static_cast<Entry>(std::uint32_t{other[i]} * quotient >> 16);
    auto sum = static_cast<Entry>(row[i] + other[i] * factor - estimate * prime);
    // The sum is below three times the prime. Subtracting the prime from less than itself wraps
    // around to a larger number, so the minimum subtracts it only where it fits, with no branch.
    sum = std::min(sum, static_cast<Entry>(sum - prime));
    row[i] = std::min(sum, static_cast<Entry>(sum - prime));
  }
}

class Basis {
 public:
  Basis(std::size_t columns, std::uint32_t prime)
      : field_(prime),
        prime_(static_cast<Entry>(prime)),
        points_(identity_on(columns)),
        places_(points_.begin(), points_.end()) {}

  [[nodiscard]] std::size_t rank() const { return rows_.size(); }
  [[nodiscard]] std::size_t free_columns() const { return points_.size(); }

  // Reduces the block by the basis, and adds what is left of it, unless that is 0.
  void add(std::span<const Point> block, const Execution& execution) {
    std::vector<Entry> row(free_columns(), 0);
    for (const Point point : block) {
      const std::size_t place = places_[point];
      if (place < row.size()) {
        row[place] = static_cast<Entry>(field_.add(row[place], 1));
      } else {
        add_multiple(row, rows_[places_.size() - 1 - place].data(), prime_ - 1, prime_);
      }
    }
    const auto pivot = std::ranges::find_if(row, [](Entry entry) { return entry != 0; });
    if (pivot != row.end()) take(row, static_cast<std::size_t>(pivot - row.begin()), execution);
  }

 private:
  // Adds a row: scales its pivot to 1, clears that column from the other rows, and drops the column
  // by moving the last one into its place.
  void take(const std::vector<Entry>& row, std::size_t pivot, const Execution& execution) {
    std::vector<Entry> unit(row.size(), 0);
    add_multiple(unit, row.data(), static_cast<Entry>(field_.inverse(row[pivot])), prime_);
    const auto drop_pivot = [&](auto& entries) {
      entries[pivot] = entries.back();
      entries.pop_back();
    };
    constexpr std::size_t entries_a_piece = 1 << 21;
    Loop(execution, rows_.size(), 1 + entries_a_piece / row.size()).each([&](std::uint64_t i) {
      std::vector<Entry>& other = rows_[i];
      if (other[pivot] != 0)
        add_multiple(other, unit.data(), static_cast<Entry>(prime_ - other[pivot]), prime_);
      drop_pivot(other);
    });
    drop_pivot(unit);
    rows_.push_back(std::move(unit));
    // Each time the rows have doubled, as many again must fit.
    if (std::has_single_bit(rows_.size()))
      require_memory(sizeof(Entry) * std::min(rows_.size(), points_.size()) * points_.size(),
                     "the rank");
    places_[points_.back()] = pivot;
    places_[points_[pivot]] = points_.size() - 1;
    drop_pivot(points_);
  }

  Field field_;
  Entry prime_;
  std::vector<std::vector<Entry>> rows_;
  // The point of each free column, that is, each column with no pivot.
  std::vector<Point> points_;
  // For each point, its free column. If it is the pivot of row i, then i places from the end.
  std::vector<std::size_t> places_;
};

}  // namespace

std::uint64_t rank_modulo(const Design& design, std::uint32_t prime, const Execution& execution) {
  Basis basis(design.point_count(), prime);
  for (std::uint64_t block = 0; block < design.block_count() && basis.free_columns() > 0; ++block) {
    check_stop(execution);
    report_progress(execution, "finding the rank",
                    static_cast<double>(block) / static_cast<double>(design.block_count()));
    basis.add(design[block], execution);
  }
  return basis.rank();
}

}  // namespace fano::detail::invariants
