// The ways through a tree: all of it, a sample of it, or up to its first solution.
#include <algorithm>
#include <deque>
#include <utility>

#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {
namespace {

/// The branch that is taken at each depth; the root's is 0.
using Path = std::vector<std::uint32_t>;

// Opens a path's end, and only as much before it as differs from the last path.
class Cursor {
 public:
  Cursor(const TreeMaker& make, const Execution& execution) : tree(make()), effort(execution, "") {}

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
  std::uint64_t before_last = 0;

 private:
  Path path_;
};

// Depth first from an open node. It ends early, with false, once `go_on` says so of a leaf.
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

// Each depth is sampled from the children of the sample above it (Rubinstein, 2013).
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
  // The subtrees do not depend on the threads, so every shard has the same list of them.
  const std::uint64_t enough = std::clamp<std::uint64_t>(64 * shards, 2048, 1 << 22);
  std::deque<Path> subtrees{{0}};
  Cursor first(tree, execution);
  for (std::uint64_t leaves = 0; !subtrees.empty() && subtrees.size() < enough;
       subtrees.pop_front()) {
    const Path& path = subtrees.front();
    const std::size_t branches = first.go_to(path);
    add_children(path, branches, subtrees);
    if (branches > 0) continue;
    if (auto found = first.tree->solution(path.size() - 1); found && leaves++ % shards == shard)
      visit(*std::move(found));
  }
  const Loop loop(execution, (subtrees.size() + shards - 1 - shard) / shards, 1, "searching");
  std::vector<std::optional<Cursor>> cursors(loop.workers());
  loop.run([&](std::uint64_t i, std::uint64_t, unsigned worker) {
    Cursor& cursor = cursors[worker] ? *cursors[worker] : cursors[worker].emplace(tree, execution);
    const Path& path = subtrees[i * shards + shard];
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
