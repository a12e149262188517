// Solving A x = b in whole numbers, where no entry of A, x or b is negative. Searches for designs
// come down to such systems: a column is a block or an orbit of blocks, a row is something that
// must be covered b times, and x says how often each column is taken. If b is all ones, this is the
// exact cover problem.
//
// A method of search is given as a SearchTree, whose leaves hold the solutions. cover_tree() covers
// one row after another, and lattice_tree() looks among the short vectors of a lattice. Where a
// group permutes the solutions, symmetric_tree() finds just one of each orbit. The
// functions that walk a tree know nothing of the method, so any tree can be searched in parallel,
// and in shards.
//
// Work is counted in the steps of an Effort, and not in time, so that a search takes the same
// course on every machine. The factors in the calls of spend() are rough costs of the work beside
// them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/threads/threads.hpp"
#include "fano/generators/orbits/orbits.hpp"

namespace fano::detail::covers {

/// The columns that are taken, in increasing order, each as often as it is taken.
using Solution = std::vector<std::uint32_t>;

/// The system A x = b. The right sides b are given first, and the columns of A one by one.
class Equations {
 public:
  /// An entry of a column: taking the column once adds `value` to that row.
  struct Term {
    std::uint32_t row, value;

    friend bool operator==(Term, Term) = default;
  };

  /// `wanted` has the target of each row. With `is_simple`, no column is taken twice.
  Equations(std::vector<std::uint32_t> wanted, bool is_simple)
      : wanted_(std::move(wanted)), is_simple_(is_simple) {}

  /// Adds a column. It needs at least one term, and all must be positive. Returns false, and adds
  /// nothing, if a term exceeds its row's target. Throws Error if the memory runs short.
  bool add(std::span<const Term> column);
  /// The same for a column that has a 1 in each of these rows.
  bool add_ones(std::span<const std::uint32_t> rows);
  /// Lets a column stand for one more that equals it, so that it may be taken once more.
  void add_copy(std::uint32_t column);

  [[nodiscard]] const std::vector<std::uint32_t>& wanted() const { return wanted_; }
  [[nodiscard]] std::uint32_t columns() const { return static_cast<std::uint32_t>(most_.size()); }
  [[nodiscard]] std::span<const Term> operator[](std::size_t column) const {
    return {terms_.data() + starts_[column], terms_.data() + starts_[column + 1]};
  }
  /// How often the column can be taken before it exceeds the target of some row.
  [[nodiscard]] std::uint32_t most(std::size_t column) const { return most_[column]; }

 private:
  [[nodiscard]] std::uint32_t room_for(std::span<const Term> column) const;

  std::vector<std::uint32_t> wanted_, most_;
  std::vector<std::size_t> starts_{0};
  std::vector<Term> terms_;
  bool is_simple_;
};

/// Finds a column from its terms, in any order, by a hash of them.
class ColumnIndex {
 public:
  explicit ColumnIndex(const Equations& equations) : equations_(&equations) {}

  /// The column that equals `terms`, if there is one among those that were entered.
  [[nodiscard]] std::optional<std::uint32_t> find(std::span<const Equations::Term> terms) const;
  /// Enters a column, which must differ from all that were entered before.
  void enter(std::uint32_t column);
  /// Replaces each column by the one that it becomes when the rows are permuted, which must exist.
  void permute(const Permutation& rows, std::span<std::uint32_t> columns) const;

 private:
  static constexpr std::uint32_t no_column = ~std::uint32_t{0};
  struct Entry {
    std::uint64_t hash = 0;
    std::uint32_t column = no_column;
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const;

  const Equations* equations_;
  // A table with linear probing, which is four times as quick here as std::unordered_map. Its size
  // is a power of two, and it is at most half full.
  std::vector<Entry> entries_{2};
  std::size_t count_ = 0;
};

/// A solution, with the number of solutions that it stands for.
struct Leaf {
  Solution columns;
  orbits::OrbitLength orbit{};
};

/// A search tree that is made as it is walked. It holds only the path from the root to the node
/// that was opened last, so each thread needs one of its own.
class SearchTree {
 public:
  SearchTree() = default;
  SearchTree(const SearchTree&) = delete;
  SearchTree& operator=(const SearchTree&) = delete;
  virtual ~SearchTree() = default;

  /// Opens a node, and returns how many branches it has. At depth 0 that is the root. Otherwise it
  /// is child number `branch` of the node that was opened last at the depth above.
  virtual std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) = 0;
  /// The solution at the node that was opened last, which must be a leaf at this depth. Returns
  /// nothing if that is a dead end.
  [[nodiscard]] virtual std::optional<Leaf> solution(std::size_t depth, Effort& effort) = 0;
};

/// Makes copies of one tree, all with the same branches in the same order.
using TreeMaker = std::function<std::unique_ptr<SearchTree>()>;

/// The tree that covers one row after another. A seed other than 0 shuffles the branches. Here and
/// below, the equations must outlive the maker and its trees.
[[nodiscard]] TreeMaker cover_tree(const Equations& equations, std::uint64_t seed = 0);
/// The tree that enumerates lattice vectors. It reduces a basis first, and returns nothing if the
/// lattice is too large for that, or its numbers grow too large.
[[nodiscard]] std::optional<TreeMaker> lattice_tree(const Equations& equations,
                                                    const Execution& execution);
/// A cover tree with one solution of each orbit of a group. That permutes the rows, and must map
/// the columns, which must all differ, to columns that can be taken as often.
[[nodiscard]] TreeMaker symmetric_tree(const Equations& equations, const Group& on_rows,
                                       const Execution& execution);

/// Equations with a group that permutes their rows, as symmetric_tree() takes them.
struct SymmetricSystem {
  Group group;
  Equations equations;
};

/// A tree, with a word for its method.
struct Solver {
  std::string_view name;
  TreeMaker tree;
};

/// Whether the whole tree can be walked in less time than it would take to prepare another.
[[nodiscard]] bool is_quick(const TreeMaker& tree, const Execution& execution);
/// Estimates the steps of a whole walk from a sample of the tree's nodes.
[[nodiscard]] double estimated_steps(const TreeMaker& tree, const Execution& execution);
/// A tree with one solution of each orbit. It is the symmetric tree for an exact cover, or if that
/// is quick. Otherwise it is that or the lattice tree, whichever a sample shows to be less work.
[[nodiscard]] Solver best_solver(const Equations& equations, const Group& on_rows,
                                 const Execution& execution);

/// Visits each solution once, from several threads at once. With `shards` above 1 it visits only
/// the part numbered `shard`, and the parts together have each solution once. Throws Error if it is
/// stopped. Given `share_done`, it stops a little before a deadline, and in the time that is left
/// tries to estimate how much of the work it has done.
void for_each_solution(const TreeMaker& tree, std::uint64_t shard, std::uint64_t shards,
                       const Execution& execution, const std::function<void(Leaf)>& visit,
                       std::optional<double>* share_done = nullptr);

struct Attempt {
  std::optional<Solution> solution{};
  /// The whole tree was walked, so there is certainly no solution.
  bool is_exhausted = false;
};

/// Searches depth first for one solution, and gives up after about `steps`.
[[nodiscard]] Attempt first_solution(const TreeMaker& tree, std::uint64_t steps,
                                     const Execution& execution);
/// Finds one solution, by restarts in random orders with more and more steps. Returns nothing only
/// if there is none. Throws Error if it is stopped.
[[nodiscard]] std::optional<Solution> any_solution(const Equations& equations, std::uint64_t seed,
                                                   const Execution& execution);

}  // namespace fano::detail::covers
