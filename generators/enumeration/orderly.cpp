// Orderly generation of designs (I. A. Faradžev, and R. C. Read, 1978).
//
// The incidence matrix has a row for each point and a column for each block, and grows by a row at
// a time. It is kept only while it is canonical: no order of its rows and columns gives a matrix
// that is greater when read row by row. Each isomorphism class has exactly one canonical matrix,
// and the first rows of a canonical matrix are canonical too. So each class is met exactly once,
// and none need be remembered, which lets threads and shards work apart.
#include "fano/core/messages/messages.hpp"
#include "fano/generators/enumeration/detail/greatest.hpp"
#include "fano/generators/enumeration/enumeration.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::enumeration {
namespace {

// A run of columns that are equal so far. They are interchangeable, so a new row is given by its
// number of ones in each cell, and has them at the start.
struct Cell {
  /// A bit for each row in which these columns have a one.
  std::uint64_t points;
  std::uint32_t first, size;
};

/// Candidates for the next row, end to end. Each is its number of ones in each cell.
using Rows = std::vector<std::uint16_t>;

// Lists the candidates for the next row. For each set of fewer than t earlier points, a design has
// a known number of blocks through those and the new point. That is one equation on the ones in the
// cells that have the set, and we solve them all by backtracking over the cells.
class NextRows {
 public:
  explicit NextRows(const DesignParameters& design) : design_(design) {
    for (std::uint64_t size = 1; size <= design.t; ++size)
      through_.push_back(static_cast<std::int32_t>(*existence::blocks_through(design, size)));
  }

  // Fills `rows` with the candidates that may follow `done` rows with these cells.
  void list(const std::vector<Cell>& cells, std::size_t done, Rows& rows, Effort& effort) {
    cells_ = &cells;
    rows_ = &rows;
    effort_ = &effort;
    done_ = done;
    rows.clear();
    sums_.clear();
    places_.clear();
    members_.resize(cells.size());
    ranges_.clear();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const auto [least, most] = ranges_.emplace_back(range_of(cells[cell]));
      if (least > most) return;
      members_[cell].clear();
      join_sums(cell, 0, cells[cell].points);
    }
    // The rows decrease, and some row to come must be in the first block that is not full. So the
    // very next one is.
    const auto open = std::ranges::find_if(ranges_, [](Range range) { return range.most > 0; });
    if (open == ranges_.end()) return;
    open->least = std::max(open->least, 1);
    row_.resize(cells.size());
    if (std::ranges::all_of(sums_, [](Sum sum) { return sum.room >= sum.need; })) fill(0, done > 0);
  }

 private:
  struct Range {
    std::int32_t least, most;
  };
  /// One equation: how many more ones its cells must take, and how many those not yet filled can.
  struct Sum {
    std::int32_t need, room;
  };

  // How many of a cell's blocks the new point may be in. None if they are full, and all if the
  // later points are too few to fill them.
  [[nodiscard]] Range range_of(const Cell& cell) const {
    const std::uint64_t lacking = design_.k - std::popcount(cell.points);
    const std::uint64_t later = design_.v - done_ - 1;
    const auto size = static_cast<std::int32_t>(cell.size);
    Range range{lacking > later ? size : 0, lacking > 0 ? size : 0};
    if (!design_.simple) return range;
    // In a simple design the cell's blocks must all end differently. That bounds those without the
    // new point, and those with it, by the ways to fill them from the later points.
    const auto ways = [&](std::uint64_t count) {
      return static_cast<std::int32_t>(std::min<std::uint64_t>(binomial(later, count), cell.size));
    };
    return {size - ways(lacking), lacking > 0 ? ways(lacking - 1) : 0};
  }

  // Enters the cell in the equation of `set`, and of each set of fewer than t points that adds some
  // of `others` to it.
  void join_sums(std::size_t cell, std::uint64_t set, std::uint64_t others) {
    const auto size = static_cast<std::size_t>(std::popcount(set));
    const auto [place, is_new] = places_.try_emplace(set, sums_.size());
    if (is_new) sums_.push_back({through_[size], 0});
    sums_[place->second].room += ranges_[cell].most;
    members_[cell].push_back(place->second);
    for (; others != 0 && size + 1 < design_.t; others &= others - 1)
      join_sums(cell, set | std::uint64_t{1} << std::countr_zero(others), others & (others - 1));
  }

  // Chooses the ones of the cells from `cell` on, most first. `is_level` holds while the row equals
  // the one before, which it must not exceed.
  void fill(std::size_t cell, bool is_level) {
    if (cell == row_.size()) {
      if (rows_->size() + row_.size() > rows_->capacity())
        require_memory(4 * rows_->size(), "the search");
      rows_->insert(rows_->end(), row_.begin(), row_.end());
      return;
    }
    effort_->spend(4 * members_[cell].size());
    const bool is_in_last = is_level && ((*cells_)[cell].points >> (done_ - 1) & 1) != 0;
    auto [least, most] = ranges_[cell];
    if (is_level && !is_in_last) most = 0;
    for (const std::size_t place : members_[cell]) {
      Sum& sum = sums_[place];
      sum.room -= ranges_[cell].most;
      least = std::max(least, sum.need - sum.room);
      most = std::min(most, sum.need);
    }
    for (std::int32_t ones = most; ones >= least; --ones) {
      row_[cell] = static_cast<std::uint16_t>(ones);
      for (const std::size_t place : members_[cell]) sums_[place].need -= ones;
      fill(cell + 1, is_level && (!is_in_last || row_[cell] == (*cells_)[cell].size));
      for (const std::size_t place : members_[cell]) sums_[place].need += ones;
    }
    for (const std::size_t place : members_[cell]) sums_[place].room += ranges_[cell].most;
  }

  DesignParameters design_;
  // The number of blocks through any 1, 2, ..., t points.
  std::vector<std::int32_t> through_;
  const std::vector<Cell>* cells_ = nullptr;
  Rows* rows_ = nullptr;
  Effort* effort_ = nullptr;
  std::size_t done_ = 0;
  std::vector<Range> ranges_;
  std::vector<Sum> sums_;
  // The place in `sums_` of each set's equation, and for each cell the places of those that it is
  // in.
  std::map<std::uint64_t, std::size_t> places_;
  std::vector<std::vector<std::size_t>> members_;
  Rows row_;
};

class OrderlyTree final : public covers::SearchTree {
 public:
  OrderlyTree(const DesignParameters& design, std::uint32_t blocks)
      : points_(design.v), next_rows_(design), matrix_(design.v, blocks), nodes_(design.v + 1) {
    nodes_[0].cells = {{0, 0, blocks}};
  }

  std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) override {
    Node& node = nodes_[depth];
    if (depth > 0) add_row(depth - 1, branch);
    node.is_greatest = is_greatest(matrix_, depth, effort);
    if (!node.is_greatest || depth == points_) return 0;
    next_rows_.list(node.cells, depth, node.rows, effort);
    return node.rows.size() / node.cells.size();
  }

  [[nodiscard]] std::optional<covers::Solution> solution(std::size_t depth) const override {
    if (depth < points_ || !nodes_[depth].is_greatest) return std::nullopt;
    covers::Solution blocks;
    for (const Cell& cell : nodes_[depth].cells) {
      for (std::uint32_t copy = 0; copy < cell.size; ++copy)
        for_each_bit({&cell.points, 1}, [&](Point point) { blocks.push_back(point); });
    }
    return blocks;
  }

 private:
  struct Node {
    std::vector<Cell> cells;
    Rows rows;
    bool is_greatest = false;
  };

  // Writes candidate number `branch` into the matrix as that row, and splits the cells by it.
  void add_row(std::size_t row, std::size_t branch) {
    const Node& parent = nodes_[row];
    std::vector<Cell>& cells = nodes_[row + 1].cells;
    cells.clear();
    std::ranges::fill(matrix_[row], 0);
    const std::uint16_t* next = &parent.rows[branch * parent.cells.size()];
    for (const auto [points, first, size] : parent.cells) {
      const std::uint32_t ones = *next++;
      if (ones > 0) cells.push_back({points | std::uint64_t{1} << row, first, ones});
      if (ones < size) cells.push_back({points, first + ones, size - ones});
      for (std::uint32_t column = first; column < first + ones; ++column) matrix_.set(row, column);
    }
  }

  std::size_t points_;
  NextRows next_rows_;
  BitRows matrix_;
  std::vector<Node> nodes_;
};

}  // namespace

covers::TreeMaker orderly_tree(const DesignParameters& design) {
  // A cell's points are the bits of one word.
  constexpr std::uint64_t most_points = 64;
  const std::uint64_t blocks = *existence::blocks_through(design, 0);
  if (design.v > most_points || blocks > most_greatest_columns) {
    throw Error(Error::Cause::limit,
                fmt::format("with no group, the search takes up to {} points and {} blocks; see {}",
                            most_points, most_greatest_columns, option_name("group")));
  }
  return [design, blocks] { return std::make_unique<OrderlyTree>(design, blocks); };
}

}  // namespace fano::detail::enumeration
