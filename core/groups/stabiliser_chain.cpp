// The Schreier-Sims algorithm, in a random and a deterministic form. detail/chain.hpp explains the
// chain.
//
// Both forms sift elements of the group through the chain built so far. An element that does not
// sift to the identity shows that the chain lacks something, and what is left of it becomes a new
// generator. They differ in how they know that the chain is complete.
//
// The random form is told the order. The lengths of the chain's orbits multiply to at most that,
// and until the chain is complete they fall short by far more than a rounding error. So chance
// affects only the time taken. The deterministic form sifts every Schreier generator of every
// level.
#include <bit>

#include "fano/core/groups/detail/chain.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/core/messages/messages.hpp"

namespace fano::detail::inline groups {
namespace {

void follow_with(Permutation& first, const Permutation& second, Effort& effort) {
  effort.spend(first.size());
  for (Point& image : first) image = second[image];
}

}  // namespace

RandomElements::RandomElements(std::vector<Permutation> generators, Effort& effort)
    : slots_(std::move(generators)), element_(slots_[0]), effort_(&effort) {
  // The first steps only mix the list, since their products are far from uniform.
  constexpr std::size_t least_slots = 10;
  constexpr std::size_t mixing_steps_a_slot = 10;
  for (std::size_t i = 0; slots_.size() < least_slots; ++i) slots_.push_back(slots_[i]);
  for (std::size_t i = 1; i < mixing_steps_a_slot * slots_.size(); ++i) next();
}

const Permutation& RandomElements::next() {
  const std::size_t slot = random_.below(slots_.size());
  const std::size_t other = (slot + 1 + random_.below(slots_.size() - 1)) % slots_.size();
  follow_with(slots_[slot], slots_[other], *effort_);
  follow_with(element_, slots_[slot], *effort_);
  return element_;
}

// Extends the orbit by breadth-first search. Points that were known have met the older generators
// already, so they need only the new one.
void StabiliserChain::Level::take(const Generator* added) {
  generators.push_back(added);
  const std::size_t known = orbit.size();
  for (std::size_t i = 0; i < orbit.size(); ++i) {
    const std::size_t untried = i < known ? 1 : generators.size();
    for (const Generator* generator : std::span(generators).last(untried)) {
      const Point image = generator->map[orbit[i]];
      if (image == orbit[0] || step_home[image] != nullptr) continue;
      step_home[image] = &generator->inverse;
      orbit.push_back(image);
    }
  }
}

void StabiliserChain::Level::lead_home(Point point, Permutation& element, Effort& effort) const {
  for (; point != orbit[0]; point = (*step_home[point])[point])
    follow_with(element, *step_home[point], effort);
}

std::size_t StabiliserChain::sift(Permutation& element, Effort& effort) const {
  std::size_t depth = 0;
  for (; depth < levels_.size(); ++depth) {
    const Level& level = levels_[depth];
    const Point base = level.orbit[0];
    if (element[base] != base && level.step_home[element[base]] == nullptr) break;
    level.lead_home(element[base], element, effort);
  }
  return depth;
}

// Sifts the element, and makes what is left of it a generator of every level down to the one where
// it stuck. Returns false, and adds nothing, if it sifts to the identity.
bool StabiliserChain::add(Permutation element, Effort& effort) {
  const std::size_t depth = sift(element, effort);
  if (depth == levels_.size()) {
    // It fixes every base point. Unless it is the identity, a point that it moves starts a new
    // level.
    Point moved = 0;
    while (moved < element.size() && element[moved] == moved) ++moved;
    if (moved == element.size()) return false;
    levels_.push_back({{moved}, std::vector<const Permutation*>(element.size(), nullptr), {}});
  }
  // Each time the number of generators has doubled, check that as many again would fit. For each
  // point, a generator takes two images, and a level of its own would take a pointer.
  constexpr std::size_t bytes_a_point = 16;
  if (std::has_single_bit(generators_.size()))
    require_memory(bytes_a_point * generators_.size() * element.size(), "the order of the group");
  const Generator& kept = generators_.emplace_back(Generator{element, inverse_of(element)});
  for (std::size_t i = 0; i <= depth; ++i) levels_[i].take(&kept);
  return true;
}

std::vector<std::size_t> StabiliserChain::lengths() const {
  std::vector<std::size_t> all;
  for (const Level& level : levels_) all.push_back(level.orbit.size());
  return all;
}

bool StabiliserChain::grow_to(double digits, const std::vector<Permutation>& generators,
                              int patience, Effort& effort) {
  constexpr double rounding = 1e-9;
  RandomElements elements(generators, effort);
  for (int idle = 0; idle < patience;) {
    idle = add(elements.next(), effort) ? 0 : idle + 1;
    if (std::abs(digits_of(lengths()) - digits) < rounding) return true;
  }
  return false;
}

StabiliserChain::StabiliserChain(const std::vector<Permutation>& generators, double digits,
                                 std::optional<Point> first_point, Effort& effort) {
  // An incomplete chain is extended by a good share of all random elements. If this many in a row
  // add nothing, the order that was given must be wrong.
  constexpr int most_idle_tries = 10'000;
  if (first_point)
    levels_.push_back(
        {{*first_point}, std::vector<const Permutation*>(generators[0].size(), nullptr), {}});
  if (!grow_to(digits, generators, most_idle_tries, effort))
    fail_own_check("the generators of a group do not give the order that was found for it");
}

// Sifts the Schreier generators of one level, and returns true as soon as one of them extends the
// chain. Each goes from the base point to a point of the orbit, and on by a generator; sifting then
// brings it back. By Schreier's lemma these products generate the stabiliser of the base point, so
// the chain is complete once all of them, at every level, sift to the identity.
bool StabiliserChain::add_schreier_generators(std::size_t depth, Effort& effort) {
  for (std::size_t i = 0; i < levels_[depth].orbit.size(); ++i) {
    Permutation home = identity_on(levels_[depth].step_home.size());
    levels_[depth].lead_home(levels_[depth].orbit[i], home, effort);
    const Permutation away = inverse_of(home);
    for (std::size_t j = 0; j < levels_[depth].generators.size(); ++j) {
      if (add(followed_by(away, levels_[depth].generators[j]->map), effort)) return true;
    }
  }
  return false;
}

StabiliserChain::StabiliserChain(const std::vector<Permutation>& generators, Effort& effort) {
  for (const Permutation& generator : generators) add(generator, effort);
  // Check the levels from the deepest up, and start again whenever the chain grows.
  for (std::size_t left = levels_.size(); left > 0;)
    left = add_schreier_generators(left - 1, effort) ? levels_.size() : left - 1;
}

}  // namespace fano::detail::inline groups
