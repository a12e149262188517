#pragma once

#include <deque>

#include "fano/core/groups/groups.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::inline groups {

/// A chain of subgroups, each the stabiliser of a point in the one before.
class StabiliserChain {
 public:
  struct Generator {
    Permutation map;
    Permutation inverse;
  };

  struct Level {
    /// Of its first point.
    std::vector<Point> orbit;
    std::vector<const Permutation*> step_home;
    /// Of the subgroup that fixes the first points of the earlier levels.
    std::vector<const Generator*> generators;

    void take(const Generator* added);
    /// Follows `element` with what takes `point` to the first of the orbit.
    void lead_home(Point point, Permutation& element, Effort& effort) const;
  };

  /// The order of the group must be known to be about 10^`digits`.
  StabiliserChain(const std::vector<Permutation>& generators, double digits,
                  std::optional<Point> first_point, Effort& effort);
  /// For any group, more slowly.
  StabiliserChain(const std::vector<Permutation>& generators, Effort& effort);
  StabiliserChain(const StabiliserChain&) = delete;
  StabiliserChain& operator=(const StabiliserChain&) = delete;

  [[nodiscard]] const std::vector<Level>& levels() const { return levels_; }

  /// Strips `element` of what the levels from `first` on have, and returns the level that lacks the
  /// rest.
  std::size_t sift(Permutation& element, std::size_t first, Effort& effort) const;

 private:
  bool add_schreier_generators(std::size_t depth, Effort& effort);
  bool add(Permutation element, Effort& effort);

  std::deque<Generator> generators_;
  std::vector<Level> levels_;
};

}  // namespace fano::detail::inline groups
