// Walks a search tree: all of it, a sample of it to estimate its size, or up to its first solution.
//
// The idea behind threads and shards is to expand the top of the tree, breadth first, into a list
// of subtrees, and to deal those out in turn, so that large and small ones are mixed. The list
// depends only on the tree. So shards that never talk to each other agree on it, and every subtree
// goes to exactly one of them. Many shards are dealt to in rounds: first to a few groups of shards,
// then each group expands its own subtrees and deals again. That keeps the list short even for a
// million shards.
#include <algorithm>
#include <deque>
#include <utility>

#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {
namespace {

/// The branch that is taken at each depth; the root's is 0.
using Path = std::vector<std::uint32_t>;

// Moves a tree from one path to another. It reopens only the nodes in which the paths differ.
class Cursor {
 public:
  Cursor(const TreeMaker& make, const Execution& execution) : tree(make()), effort(execution, "") {}

  // Returns the number of branches at the path's end.
  std::size_t go_to(const Path& path) {
    const std::size_t last = path.size() - 1;
    std::size_t depth =
        std::min<std::size_t>(std::ranges::mismatch(path, path_).in1 - path.begin(), last);
    for (; depth < last; ++depth) tree->open(depth, path[depth], effort);
    path_ = path;
    before_last = effort.spent();
    return tree->open(last, path[last], effort);
  }

  std::unique_ptr<SearchTree> tree;
  Effort effort;
  // The steps that were spent before the path's last node was opened.
  std::uint64_t before_last = 0;

 private:
  Path path_;
};

// Walks depth first from an open node, and gives `go_on` each leaf's solution, if it has one.
// Returns false as soon as `go_on` does, and true after the last leaf.
template <typename GoOn>
bool walk_below(SearchTree& tree, std::size_t depth, std::size_t branches, Effort& effort,
                GoOn go_on) {
  if (branches == 0) return go_on(tree.solution(depth));
  // The next branch at each depth, and their number.
  std::vector<std::pair<std::size_t, std::size_t>> open{{0, branches}};
  while (!open.empty()) {
    if (open.back().first == open.back().second) {
      open.pop_back();
      continue;
    }
    const std::size_t below = tree.open(depth + open.size(), open.back().first++, effort);
    if (below > 0) {
      open.emplace_back(0, below);
    } else if (!go_on(tree.solution(depth + open.size()))) {
      return false;
    }
  }
  return true;
}

template <typename Paths>
void add_children(const Path& path, std::size_t branches, Paths& paths) {
  for (std::uint32_t branch = 0; branch < branches; ++branch)
    paths.emplace_back(path).push_back(branch);
}

// A list of this length gives each of `most_groups` groups 64 subtrees, which evens out their work.
constexpr std::size_t enough_subtrees = 2048;
constexpr std::uint64_t most_groups = 32;

// The subtrees that one shard has to search. It visits the shard's solutions that lie above them.
std::deque<Path> subtrees_of_shard(Cursor cursor, std::uint64_t shard, std::uint64_t shards,
                                   const std::function<void(Solution)>& visit) {
  std::deque<Path> subtrees{{0}};
  while (true) {
    for (std::uint64_t solutions = 0; !subtrees.empty() && subtrees.size() < enough_subtrees;
         subtrees.pop_front()) {
      const Path& path = subtrees.front();
      const std::size_t branches = cursor.go_to(path);
      add_children(path, branches, subtrees);
      if (branches > 0) continue;
      std::optional<Solution> found = cursor.tree->solution(path.size() - 1);
      if (found && solutions++ % shards == shard) visit(*std::move(found));
    }
    if (shards == 1) return subtrees;
    // Subtree i goes to the group of shard i mod `shards`, so a larger group gets more.
    const std::uint64_t groups = std::min(shards, most_groups);
    const std::uint64_t group = shard % groups;
    std::deque<Path> kept;
    for (std::size_t i = 0; i < subtrees.size(); ++i) {
      if (i % shards % groups == group) kept.push_back(std::move(subtrees[i]));
    }
    subtrees = std::move(kept);
    // From here on, these count only the shards of this group.
    shard /= groups;
    shards = (shards - group - 1) / groups + 1;
  }
}

// Estimates the steps of a whole walk. Each depth is sampled from the children of the sample above
// it (Rubinstein, 2013), and a sampled node is weighted by the number that it stands for.
double estimated_steps(const TreeMaker& tree, const Execution& execution) {
  constexpr std::size_t sample = 200;
  Cursor cursor(tree, execution);
  Random random(0);
  double total = 0;
  double weight = 1;
  for (std::vector<Path> paths{{0}}; !paths.empty();) {
    std::vector<Path> children;
    for (const Path& path : paths) {
      add_children(path, cursor.go_to(path), children);
      total += weight * static_cast<double>(cursor.effort.spent() - cursor.before_last);
    }
    if (children.size() > sample) {
      weight *= static_cast<double>(children.size()) / sample;
      random.shuffle(children);
      children.resize(sample);
      std::ranges::sort(children);
    }
    paths = std::move(children);
  }
  return total;
}

// Fewer steps than this take less time than reducing a lattice.
constexpr std::uint64_t quick_steps = 20'000'000;

bool is_exact_cover(const Equations& equations) {
  return std::ranges::all_of(equations.wanted(), [](std::uint32_t wanted) { return wanted <= 1; });
}

}  // namespace

TreeMaker best_tree(const Equations& equations, const Execution& execution) {
  TreeMaker cover = cover_tree(equations);
  if (is_exact_cover(equations)) return cover;
  Cursor cursor(cover, execution);
  const auto is_quick = [&](const auto&) { return cursor.effort.spent() < quick_steps; };
  if (walk_below(*cursor.tree, 0, cursor.go_to({0}), cursor.effort, is_quick)) return cover;
  const std::optional<TreeMaker> lattice = lattice_tree(equations, execution);
  return lattice && estimated_steps(*lattice, execution) < estimated_steps(cover, execution)
             ? *lattice
             : cover;
}

void for_each_solution(const TreeMaker& tree, std::uint64_t shard, std::uint64_t shards,
                       const Execution& execution, const std::function<void(Solution)>& visit) {
  const std::deque<Path> subtrees = subtrees_of_shard({tree, execution}, shard, shards, visit);
  const Loop loop(execution, subtrees.size(), 1, "searching");
  std::vector<std::optional<Cursor>> cursors(loop.workers());
  loop.run([&](std::uint64_t i, std::uint64_t, unsigned worker) {
    Cursor& cursor = cursors[worker] ? *cursors[worker] : cursors[worker].emplace(tree, execution);
    const Path& path = subtrees[i];
    walk_below(*cursor.tree, path.size() - 1, cursor.go_to(path), cursor.effort,
               [&](std::optional<Solution> found) {
                 if (found) visit(*std::move(found));
                 return true;
               });
  });
}

Attempt first_solution(SearchTree& tree, std::uint64_t steps, Effort& effort) {
  const std::uint64_t last = effort.spent() + steps;
  Attempt attempt;
  attempt.is_exhausted =
      walk_below(tree, 0, tree.open(0, 0, effort), effort, [&](std::optional<Solution> found) {
        attempt.solution = std::move(found);
        return !attempt.solution && effort.spent() < last;
      });
  return attempt;
}

std::optional<Solution> any_solution(const Equations& equations, std::uint64_t seed,
                                     const Execution& execution) {
  Effort effort(execution, "searching");
  Random random(seed);
  std::optional<TreeMaker> lattice;
  bool may_have_lattice = !is_exact_cover(equations);
  for (std::uint64_t steps = quick_steps / 16;; steps += steps / 2) {
    if (steps > quick_steps && std::exchange(may_have_lattice, false))
      lattice = lattice_tree(equations, execution);
    Attempt attempt = first_solution(*cover_tree(equations, random.next())(), steps, effort);
    if (lattice && !attempt.solution && !attempt.is_exhausted)
      attempt = first_solution(*(*lattice)(), steps, effort);
    if (attempt.solution || attempt.is_exhausted) return attempt.solution;
  }
}

}  // namespace fano::detail::covers
