// Finds the best plan by A* search.
//
// A state is the sand in each glass and the time measured so far. A move turns any set of glasses,
// and waits until the next one is empty. No wait is longer than the largest glass, which gives a
// lower bound on the waits still to come. States are expanded in the order of that estimate, so the
// first plan found is the best, and only plans that waste little against the bound are looked at.
//
// With no preparation, a plan can start with any number of runs of one glass, whose size is the
// period. So it is enough to hit the target modulo the period, without passing it, and the size of
// the target does not matter. A state is then opened again only if it is reached in less time, or
// with a better estimate.
#include <map>
#include <unordered_map>
#include <utility>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

using Time = std::uint64_t;
// A time for each glass: its size, or the sand that it has left.
using GlassTimes = std::vector<Time>;

// Times up to this can be added with no overflow.
constexpr Time longest_time = Time{1} << 62;
// The measured time of a node that is still preparing.
constexpr Time not_begun = ~Time{0};
// Each state has a move for every set of glasses.
constexpr std::size_t most_glasses = 20;
// In place of a set of glasses to turn: the step from preparing to measuring.
constexpr std::uint32_t begin_measuring = 1U << 31;

// Numbers each arrangement of sand that has been met, and keeps the moves from it. They do not
// depend on the time, so they are worked out once for all the states with that sand.
class SandGraph {
 public:
  struct Edge {
    Time wait;
    std::uint32_t turn, sand;
  };

  explicit SandGraph(const GlassTimes& sizes) : sizes_(sizes) {
    number_of(GlassTimes(sizes.size(), 0));
  }

  // The result is valid until the next call.
  std::span<const Edge> edges_of(std::uint32_t sand, Effort& effort) {
    if (ranges_[sand].second == 0) {
      const std::size_t first = edges_.size();
      for (std::uint32_t turn = 0; turn < 1U << sizes_.size(); ++turn) add_edge(sand, turn);
      ranges_[sand] = {first, edges_.size() - first};
      constexpr std::size_t steps_a_glass = 16;
      effort.spend((steps_a_glass * sizes_.size()) << sizes_.size());
    }
    return {&edges_[ranges_[sand].first], ranges_[sand].second};
  }

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t overhead = 96;
    return 2 * edges_.size() * sizeof(Edge) +
           rows_.size() * (overhead + sizeof(Time) * sizes_.size());
  }

 private:
  struct Hash {
    std::size_t operator()(const GlassTimes& row) const {
      std::uint64_t hash = 0;
      for (const Time value : row) hash = Random::mix(hash + value + 1);
      return hash;
    }
  };

  std::uint32_t number_of(const GlassTimes& row) {
    const auto [entry, is_new] = numbers_.try_emplace(row, rows_.size());
    if (is_new) {
      rows_.push_back(&entry->first);
      ranges_.emplace_back();
    }
    return entry->second;
  }

  void add_edge(std::uint32_t sand, std::uint32_t turn) {
    row_ = *rows_[sand];
    Time wait = not_begun;
    for (std::size_t i = 0; i < sizes_.size(); ++i) {
      if ((turn >> i & 1) != 0) row_[i] = sizes_[i] - row_[i];
      if (row_[i] != 0) wait = std::min(wait, row_[i]);
    }
    if (wait == not_begun) return;
    for (Time& left : row_) left -= std::min(left, wait);
    edges_.push_back({wait, turn, number_of(row_)});
  }

  GlassTimes sizes_, row_;
  std::unordered_map<GlassTimes, std::uint32_t, Hash> numbers_;
  std::vector<const GlassTimes*> rows_;
  std::vector<std::pair<std::size_t, std::size_t>> ranges_;
  std::vector<Edge> edges_;
};

struct Node {
  Time preparation = 0;
  Time measured = 0;
  /// What identifies the state, with the sand: the measured time, modulo the period if there is
  /// one.
  Time key = 0;
  std::uint32_t sand = 0;
  std::uint32_t waits = 0;
  std::uint32_t parent = 0;
  std::uint32_t turn = 0;
  /// The waits, less the whole periods that they have measured. Runs of the largest glass make up
  /// the rest of the target, so the best plan is the one with the fewest of these.
  std::uint32_t short_waits = 0;
};

class PlanSearch {
 public:
  PlanSearch(const Problem& problem, const GlassTimes& sizes, Aim aim)
      : aim_(problem.prepare || aim == Aim::any ? aim : Aim::fewest_waits),
        largest_(std::ranges::max(sizes)),
        period_(problem.prepare   ? 0
                : aim == Aim::any ? std::ranges::min(sizes)
                                  : largest_),
        target_(std::min<Big>(problem.target, longest_time).get_ui()),
        goal_(problem.prepare ? target_ : Big(problem.target % period_).get_ui()),
        graph_(sizes) {
    const Time start = problem.prepare ? not_begun : 0;
    offer({.measured = start, .key = start});
  }

  // Searches until a plan is found or none is left. Returns false if it ran out of memory.
  bool run(SearchResult& found, std::uint64_t bytes, Effort& effort) {
    for (; !open_.empty(); open_.erase(open_.begin())) {
      recent_ = {};
      const std::vector<std::uint32_t>& equals = open_.begin()->second;
      for (std::size_t i = 0; i < equals.size(); ++i) {
        if (expand(equals[i], found, effort)) return true;
        if (used_bytes() > bytes || nodes_.size() >= begin_measuring ||
            nodes_[nodes_.size() - 1].preparation > longest_time)
          return false;
      }
    }
    return true;
  }

  // How many more waits the search has proved necessary than if every wait were of the largest
  // glass.
  [[nodiscard]] Time extra_waits() const {
    if (aim_ != Aim::fewest_waits || open_.empty()) return 0;
    return open_.begin()->first.first - (goal_ + largest_ - 1) / largest_;
  }

 private:
  // A lower bound on what the aim minimises, and then the value that breaks ties.
  using Estimate = std::pair<Time, Time>;
  // An entry of the hash table of states, which uses linear probing.
  struct Slot {
    std::uint32_t hash = 0;
    /// The node's index, counted from 1; 0 for an empty slot.
    std::uint32_t node = 0;
  };

  [[nodiscard]] std::size_t used_bytes() const {
    constexpr std::size_t bytes_a_list = 112;
    return graph_.bytes() + nodes_.size() * (sizeof(Node) + 8) + 12 * slots_.size() +
           bytes_a_list * open_.size();
  }

  [[nodiscard]] Estimate estimate_of(const Node& node) const {
    if (aim_ == Aim::any) return {node.measured, 0};
    // A wait that wraps around the period cannot raise the key, so a key below the goal needs at
    // least one more short wait.
    if (period_ != 0) return {node.short_waits + (node.key < goal_ ? 1 : 0), node.waits};
    const Time left = goal_ - (node.measured == not_begun ? 0 : node.measured);
    const Time waits = node.waits + (left + largest_ - 1) / largest_;
    if (aim_ == Aim::least_time) return {node.preparation, waits};
    return {waits, node.preparation};
  }

  // The slot of the best node with that sand and key, or the empty one where it goes.
  [[nodiscard]] Slot& slot_of(const Node& node) {
    const auto hash =
        static_cast<std::uint32_t>(Random::mix(node.key * 0x9e3779b97f4a7c15 + node.sand));
    for (std::size_t place = hash;; ++place) {
      Slot& slot = slots_[place & (slots_.size() - 1)];
      if (slot.node == 0) slot.hash = hash;
      if (slot.node == 0 || (slot.hash == hash && nodes_[slot.node - 1].key == node.key &&
                             nodes_[slot.node - 1].sand == node.sand))
        return slot;
    }
  }

  // The open list for an estimate. The children of one list's nodes nearly all go to the same two
  // lists, so those two are remembered.
  std::vector<std::uint32_t>& list_for(const Estimate& estimate) {
    auto& [known, list] = recent_.at(estimate.first % 2);
    if (list == nullptr || known != estimate) list = &open_[estimate];
    known = estimate;
    return *list;
  }

  // Opens the node, unless its state is known with no more time and no worse an estimate.
  void offer(const Node& node) {
    const Estimate estimate = estimate_of(node);
    std::uint32_t& best = slot_of(node).node;
    if (best != 0 && nodes_[best - 1].measured <= node.measured &&
        estimate_of(nodes_[best - 1]) <= estimate)
      return;
    list_for(estimate).push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.push_back(node);
    best = static_cast<std::uint32_t>(nodes_.size());
    // The table is half full, so double it.
    if (2 * nodes_.size() < slots_.size()) return;
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.node == 0) continue;
      std::size_t place = slot.hash;
      while (slots_[place & (slots_.size() - 1)].node != 0) ++place;
      slots_[place & (slots_.size() - 1)] = slot;
    }
  }

  // Offers the node's children, and returns true if one of them ends the plan. A node's estimate
  // already counts the wait that could do so, so such a child is the best without being queued.
  bool expand(std::uint32_t parent, SearchResult& found, Effort& effort) {
    const Node node = nodes_[parent];
    if (node.measured == not_begun)
      offer({node.preparation, 0, 0, node.sand, node.waits, parent, begin_measuring});
    for (const SandGraph::Edge& edge : graph_.edges_of(node.sand, effort)) {
      effort.spend(16);
      Node child{node.preparation, node.measured, node.key, edge.sand,
                 node.waits + 1,   parent,        edge.turn};
      if (node.measured == not_begun) {
        child.preparation += edge.wait;
      } else {
        child.measured += edge.wait;
        child.key += edge.wait;
        const bool wraps = period_ != 0 && child.key >= period_;
        if (wraps) child.key = child.key < 2 * period_ ? child.key - period_ : child.key % period_;
        child.short_waits = node.short_waits + (wraps ? 0 : 1);
        if (child.measured > target_) continue;
      }
      if (child.key == goal_) {
        trace(child, found);
        return true;
      }
      offer(child);
    }
    return false;
  }

  void trace(Node node, SearchResult& found) const {
    found.measured = node.measured;
    for (; node.waits > 0; node = nodes_[node.parent]) {
      if (node.turn == begin_measuring) {
        found.preparation = node.waits;
      } else {
        found.turns.push_back(node.turn);
      }
    }
    std::ranges::reverse(found.turns);
  }

  Aim aim_;
  Time largest_, period_, target_, goal_;
  SandGraph graph_;
  Buffer<Node> nodes_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::map<Estimate, std::vector<std::uint32_t>> open_;
  std::array<std::pair<Estimate, std::vector<std::uint32_t>*>, 2> recent_{};
};

}  // namespace

SearchResult search(const Problem& problem, Aim aim, std::uint64_t megabytes,
                    const Execution& execution) {
  constexpr std::uint64_t least_bytes_a_wait = 256;
  constexpr std::uint64_t most_megabytes = 1 << 24;
  // A tenth is kept for what the search does not count, and for the plan.
  const std::uint64_t bytes =
      std::min(std::min(megabytes, most_megabytes) * 1'000'000, available_memory() / 10 * 9);
  const Big& largest = *std::ranges::max_element(problem.sizes);
  SearchResult found{.least_waits = rounded_up(problem.target, largest)};
  const bool is_too_long =
      problem.target > longest_time || found.least_waits * least_bytes_a_wait > bytes;
  if (problem.sizes.size() > most_glasses || largest > longest_time ||
      (problem.prepare && is_too_long)) {
    found.obstacle = Obstacle::memory;
    return found;
  }
  GlassTimes sizes;
  for (const Big& size : problem.sizes) sizes.push_back(size.get_ui());
  PlanSearch search(problem, sizes, aim);
  Effort effort(execution, "searching");
  found.obstacle = Obstacle::time;  // This stands only if the search is stopped.
  until_stopped([&] {
    found.obstacle = search.run(found, bytes, effort) ? Obstacle::none : Obstacle::memory;
  });
  found.least_waits += search.extra_waits();
  const auto padding =
      aim == Aim::any ? std::ranges::min_element(sizes) : std::ranges::max_element(sizes);
  found.first_glass = static_cast<std::uint32_t>(padding - sizes.begin());
  found.first_runs =
      found.turns.empty() ? Big(0) : Big((problem.target - found.measured) / *padding);
  // Times past the longest were left out, so finding nothing proves nothing.
  if (found.turns.empty() && found.obstacle == Obstacle::none && problem.target > longest_time)
    found.obstacle = Obstacle::memory;
  return found;
}

}  // namespace fano::detail::hourglass
