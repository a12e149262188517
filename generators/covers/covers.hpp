// Systems of linear equations in whole numbers, with no negative entry, and the trees in which
// their solutions are sought: by covering one row after another, or among the short vectors of a
// lattice. Any such tree can be walked in parallel, and in shards.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::covers {

/// The columns that are taken, in increasing order, each as often as it is taken.
using Solution = std::vector<std::uint32_t>;

class Equations {
 public:
  struct Term {
    std::uint32_t row, value;
  };

  /// With `is_simple`, no column is taken twice.
  Equations(std::vector<std::uint32_t> wanted, bool is_simple)
      : wanted_(std::move(wanted)), is_simple_(is_simple) {}

  /// The terms are above 0, and there is one. False, and it is left out, if one is more than is
  /// wanted.
  bool add(std::span<const Term> column);

  [[nodiscard]] const std::vector<std::uint32_t>& wanted() const { return wanted_; }
  [[nodiscard]] std::uint32_t columns() const { return static_cast<std::uint32_t>(most_.size()); }
  [[nodiscard]] std::span<const Term> operator[](std::size_t column) const {
    return {terms_.data() + starts_[column], terms_.data() + starts_[column + 1]};
  }
  /// How often it can be taken.
  [[nodiscard]] std::uint32_t most(std::size_t column) const { return most_[column]; }

 private:
  std::vector<std::uint32_t> wanted_, most_;
  std::vector<std::size_t> starts_{0};
  std::vector<Term> terms_;
  bool is_simple_;
};

/// It holds one node of each depth.
class SearchTree {
 public:
  SearchTree() = default;
  SearchTree(const SearchTree&) = delete;
  SearchTree& operator=(const SearchTree&) = delete;
  virtual ~SearchTree() = default;

  /// Goes to that branch of the node above, or to the root, and returns how many branches it has.
  virtual std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) = 0;
  /// Of the node that was opened last, which had no branches.
  [[nodiscard]] virtual std::optional<Solution> solution(std::size_t depth) const = 0;
};

using TreeMaker = std::function<std::unique_ptr<SearchTree>()>;

/// The equations must outlive these. A seed other than 0 shuffles the branches.
[[nodiscard]] TreeMaker cover_tree(const Equations& equations, std::uint64_t seed = 0);
/// Nothing where the lattice would be too large to reduce, or its numbers too large.
[[nodiscard]] std::optional<TreeMaker> lattice_tree(const Equations& equations,
                                                    const Execution& execution);
/// Whichever a sample shows to be less work.
[[nodiscard]] TreeMaker best_tree(const Equations& equations, const Execution& execution);

/// Visits each solution once, from several threads at once. The shards do so between them.
void for_each_solution(const TreeMaker& tree, std::uint64_t shard, std::uint64_t shards,
                       const Execution& execution, const std::function<void(Solution)>& visit);

struct Attempt {
  std::optional<Solution> solution{};
  /// There is certainly none.
  bool is_exhausted = false;
};

/// Gives up after about so many steps.
[[nodiscard]] Attempt first_solution(SearchTree& tree, std::uint64_t steps, Effort& effort);
/// Restarts with more and more steps. Nothing if there is none.
[[nodiscard]] std::optional<Solution> any_solution(const Equations& equations, std::uint64_t seed,
                                                   const Execution& execution);

}  // namespace fano::detail::covers
