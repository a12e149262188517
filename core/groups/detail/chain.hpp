// A stabiliser chain, also known as a base and strong generating set.
//
// Choose points b1, b2, ..., the base, such that only the identity fixes them all. Level i of the
// chain is the subgroup that fixes the base points before bi, with the orbit of bi under that
// subgroup. By the orbit-stabiliser theorem, the order of the group is the product of the orbits'
// lengths.
//
// To sift a permutation is to multiply it, at each level in turn, by an element that takes its
// image of the base point back to the base point. It ends as the identity exactly if it is in the
// group.
#pragma once

#include <deque>

#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::inline groups {

/// Seeded random elements of a group, by the product replacement algorithm. It keeps a list of
/// elements that generate the group. A step multiplies a random one by another, and multiplies the
/// last element that it gave by the result.
class RandomElements {
 public:
  RandomElements(std::vector<Permutation> generators, Effort& effort);

  const Permutation& next();

 private:
  std::vector<Permutation> slots_;
  Permutation element_;
  Random random_{0};
  Effort* effort_;
};

/// A chain of subgroups, each the stabiliser of a point in the one before.
class StabiliserChain {
 public:
  struct Generator {
    Permutation map;
    Permutation inverse;
  };

  struct Level {
    /// The orbit of this level's base point, which is orbit[0].
    std::vector<Point> orbit;
    /// A Schreier tree. For each other point of the orbit, it has a permutation that takes the
    /// point one step nearer to the base point. All other entries are null.
    std::vector<const Permutation*> step_home;
    /// These generate the subgroup that fixes the base points of the earlier levels.
    std::vector<const Generator*> generators;

    /// Adds a generator, and extends the orbit.
    void take(const Generator* added);
    /// Multiplies `element`, on the right, by a permutation that takes `point` to the base point.
    void lead_home(Point point, Permutation& element, Effort& effort) const;
  };

  /// Builds the chain from random elements. The order of the group must be 10^`digits`, to within
  /// rounding. `first_point`, if given, becomes the first base point.
  StabiliserChain(const std::vector<Permutation>& generators, double digits,
                  std::optional<Point> first_point, Effort& effort);
  /// Builds the chain of a group whose order is not known, which is slower.
  StabiliserChain(const std::vector<Permutation>& generators, Effort& effort);
  StabiliserChain() = default;
  StabiliserChain(const StabiliserChain&) = delete;
  StabiliserChain& operator=(const StabiliserChain&) = delete;

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }
  /// The length of each level's orbit.
  [[nodiscard]] std::vector<std::size_t> lengths() const;

  /// Adds random elements of the group until the chain has the order 10^`digits`. Returns false if
  /// `patience` of them in a row add nothing before that.
  bool grow_to(double digits, const std::vector<Permutation>& generators, int patience,
               Effort& effort);

  /// Sifts `element` in place. Returns the first level whose
  /// orbit lacks the image of its base point, or the number of levels if there is none.
  std::size_t sift(Permutation& element, Effort& effort) const;

 private:
  bool add_schreier_generators(std::size_t depth, Effort& effort);
  bool add(Permutation element, Effort& effort);

  // A deque, since the levels point into it while it grows.
  std::deque<Generator> generators_;
  std::vector<Level> levels_;
};

}  // namespace fano::detail::inline groups
