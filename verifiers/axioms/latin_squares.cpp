// Checks that squares are Latin and mutually orthogonal, straight from the definitions.
//
// Each square's symbols are first replaced by their ranks, 0 to n - 1, so that they can index
// arrays. A row or column is Latin if no rank comes twice in it. Two squares are orthogonal if no
// pair of ranks comes twice, since there are as many cells as pairs. A square with the wrong number
// of symbols is reported for that, and is not compared with the others.
#include <algorithm>
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {
namespace {

void note(Violation& violation, Fault fault) {
  if (++violation.count <= Violation::max_examples) violation.examples.push_back(std::move(fault));
}

class Squares {
 public:
  explicit Squares(const LatinSquares& squares)
      : cells_(squares.cells), n_(squares.order), area_(n_ * n_), ranks_(cells_.size()) {}

  [[nodiscard]] std::uint64_t count() const { return cells_.size() / area_; }

  // Numbers the square's symbols from 0, and says whether there are as many as it has rows.
  bool rank_symbols(std::uint64_t square, Violation& violation) {
    const std::span<const Point> cells = cells_.subspan(square * area_, area_);
    std::vector<Point> symbols(cells.begin(), cells.end());
    detail::sort_without_repeats(symbols);
    std::vector<std::uint64_t> uses(symbols.size(), 0);
    for (std::uint64_t cell = 0; cell < area_; ++cell) {
      const auto rank = std::ranges::lower_bound(symbols, cells[cell]) - symbols.begin();
      ranks_[square * area_ + cell] = static_cast<Point>(rank);
      ++uses[rank];
    }
    if (symbols.size() == n_) return true;
    const Point rarest = symbols[std::ranges::min_element(uses) - uses.begin()];
    const std::uint64_t place = square * area_ + (std::ranges::find(cells, rarest) - cells.begin());
    note(violation, {{rarest}, {place}, symbols.size(), n_});
    return false;
  }

  // Looks for a symbol that comes twice in a row, or in a column. `between` is the distance from
  // one line's first cell to the next line's, and `along` that between the cells of a line: n and 1
  // for rows, and 1 and n for columns.
  void check_lines(std::uint64_t square, std::uint64_t between, std::uint64_t along,
                   Violation& violation) const {
    constexpr auto never = std::numeric_limits<std::uint64_t>::max();
    std::vector<std::uint64_t> last_seen(area_, never);
    for (std::uint64_t line = 0; line < n_; ++line) {
      const std::uint64_t first = square * area_ + line * between;
      for (std::uint64_t cell = first; cell < first + n_ * along; cell += along) {
        const std::uint64_t earlier = std::exchange(last_seen[ranks_[cell]], cell);
        if (earlier != never) note(violation, {{cells_[cell]}, {earlier, cell}, 2, 1});
      }
      for (std::uint64_t i = 0; i < n_; ++i) last_seen[ranks_[first + i * along]] = never;
    }
  }

  void check_orthogonal(std::uint64_t left, std::uint64_t right, Violation& violation) const {
    // For each pair of ranks, the last cell that showed it, counted from 1; 0 if none has.
    std::vector<std::uint32_t> seen_before(area_, 0);
    const std::uint64_t a = left * area_;
    const std::uint64_t b = right * area_;
    for (std::uint32_t cell = 0; cell < area_; ++cell) {
      const std::uint32_t before =
          std::exchange(seen_before[ranks_[a + cell] * n_ + ranks_[b + cell]], cell + 1);
      if (before == 0 || ++violation.count > Violation::max_examples) continue;
      violation.examples.push_back({{cells_[a + cell], cells_[b + cell]},
                                    {a + before - 1, a + cell, b + before - 1, b + cell},
                                    2,
                                    1});
    }
  }

 private:
  std::span<const Point> cells_;
  std::uint64_t n_;
  std::uint64_t area_;
  std::vector<Point> ranks_;
};

// Compares every two of the squares `ranked`. `cells` counts the cells of all squares, which is
// about the work of comparing one square with the rest.
Violation orthogonality_faults(const Squares& squares, const std::vector<std::uint64_t>& ranked,
                               std::uint64_t cells, const Execution& execution) {
  std::vector<Violation> found(ranked.size());
  constexpr std::uint64_t cells_a_piece = 1 << 17;
  detail::Loop(execution, ranked.size(), cells_a_piece / cells, "comparing squares")
      .each([&](std::uint64_t i) {
        for (auto j = i + 1; j < ranked.size(); ++j)
          squares.check_orthogonal(ranked[i], ranked[j], found[i]);
      });
  Violation all{.rule = Rule::orthogonal};
  for (Violation& part : found) {
    all.count += part.count;
    std::ranges::move(part.examples, std::back_inserter(all.examples));
  }
  all.examples.resize(std::min(all.examples.size(), Violation::max_examples));
  return all;
}

}  // namespace

Verdict verify(const LatinSquares& squares, const Execution& execution) {
  const std::uint64_t n = squares.order;
  constexpr std::uint64_t max_order = 65535;  // so that a square's cells are numbered in 32 bits
  if (n == 0 || n > max_order || squares.cells.empty() || squares.cells.size() % (n * n) != 0) {
    detail::refuse_usage(Message("expected whole squares of order {order}, found {count} cells", n,
                                 squares.cells.size()));
  }
  Squares checked(squares);
  Verdict verdict{.kind = Kind::mols, .points = n * n, .blocks = checked.count(), .usual_size = n};
  Violation symbols{.rule = Rule::symbol_count};
  Violation rows{.rule = Rule::latin_rows};
  Violation columns{.rule = Rule::latin_columns};
  std::vector<std::uint64_t> ranked;
  for (std::uint64_t square = 0; square < checked.count(); ++square) {
    detail::check_stop(execution);
    if (checked.rank_symbols(square, symbols)) ranked.push_back(square);
    checked.check_lines(square, n, 1, rows);
    checked.check_lines(square, 1, n, columns);
  }
  verdict.violations = {symbols, rows, columns,
                        orthogonality_faults(checked, ranked, squares.cells.size(), execution)};
  std::erase_if(verdict.violations,
                [](const Violation& violation) { return violation.count == 0; });
  verdict.valid = verdict.violations.empty();
  if (verdict.valid) verdict.order = n;
  return verdict;
}

}  // namespace fano
