// Random Schreier-Sims. The orbits in a chain of subgroups multiply to at most the order, and fall
// short by far more than a rounding error until the chain is whole.
#include <bit>
#include <cmath>
#include <deque>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail {
namespace {

void follow_with(Permutation& first, const Permutation& second, Effort& effort) {
  effort.spend(first.size());
  for (Point& image : first) image = second[image];
}

class Chain {
 public:
  // False if the chain had it already.
  bool add(Permutation element, Effort& effort) {
    std::size_t depth = 0;
    for (; depth < levels_.size(); ++depth) {
      const Level& level = levels_[depth];
      const Point base = level.orbit[0];
      if (element[base] != base && level.step_home[element[base]] == nullptr) break;
      while (element[base] != base) follow_with(element, *level.step_home[element[base]], effort);
    }
    if (depth == levels_.size()) {
      Point moved = 0;
      while (moved < element.size() && element[moved] == moved) ++moved;
      if (moved == element.size()) return false;
      levels_.push_back({{moved}, std::vector<const Permutation*>(element.size(), nullptr), {}});
    }
    // Each time the generators have doubled, as many again must fit, each with a level.
    if (std::has_single_bit(generators_.size()))
      require_memory(16 * generators_.size() * element.size(), "the order of the group");
    Generator& kept = generators_.emplace_back(Generator{element, element});
    for (Point point = 0; point < element.size(); ++point) kept.inverse[element[point]] = point;
    for (std::size_t i = 0; i <= depth; ++i) levels_[i].take(&kept);
    return true;
  }

  [[nodiscard]] std::vector<std::uint64_t> factors() const {
    std::vector<std::uint64_t> sizes;
    for (const Level& level : levels_) sizes.push_back(level.orbit.size());
    return sizes;
  }

 private:
  struct Generator {
    Permutation map;
    Permutation inverse;
  };

  struct Level {
    std::vector<Point> orbit;  // of its first point
    std::vector<const Permutation*> step_home;
    std::vector<const Generator*> generators;

    void take(const Generator* added) {
      generators.push_back(added);
      const std::size_t known = orbit.size();
      for (std::size_t i = 0; i < orbit.size(); ++i) {
        for (const Generator* generator :
             std::span(generators).last(i < known ? 1 : generators.size())) {
          const Point image = generator->map[orbit[i]];
          if (image == orbit[0] || step_home[image] != nullptr) continue;
          step_home[image] = &generator->inverse;
          orbit.push_back(image);
        }
      }
    }
  };

  std::deque<Generator> generators_;
  std::vector<Level> levels_;
};

}  // namespace

std::vector<std::uint64_t> exact_order(const std::vector<Permutation>& generators, double digits,
                                       const Execution& execution) {
  constexpr double rounding = 1e-9;
  constexpr int most_idle_tries = 10'000;
  Effort effort(execution, "");
  Chain chain;
  Random random(0);
  // Product replacement: each slot is multiplied by another in turn.
  std::vector<Permutation> slots = generators;
  for (std::size_t i = 0; slots.size() < 10; ++i) slots.push_back(slots[i]);
  Permutation element = slots[0];
  const auto stir = [&] {
    const std::size_t slot = random.below(slots.size());
    follow_with(slots[slot], slots[(slot + 1 + random.below(slots.size() - 1)) % slots.size()],
                effort);
    follow_with(element, slots[slot], effort);
  };
  for (std::size_t i = 0; i < 10 * slots.size(); ++i) stir();
  for (int idle = 0; idle < most_idle_tries; stir()) {
    idle = chain.add(element, effort) ? 0 : idle + 1;
    double found = 0;
    for (const std::uint64_t factor : chain.factors())
      found += std::log10(static_cast<double>(factor));
    if (std::abs(found - digits) < rounding) return chain.factors();
  }
  fail_own_check("the generators from Traces do not give the order that it reports");
}

}  // namespace fano::detail
