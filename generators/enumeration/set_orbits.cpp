// Sets are numbered by their colexicographic rank.
#include "fano/core/messages/messages.hpp"
#include "fano/generators/enumeration/enumeration.hpp"

namespace fano::detail::enumeration {

SetOrbits::SetOrbits(const Group& group, std::size_t t, const Execution& execution)
    : t_(t), points_(group.points()) {
  constexpr std::uint64_t most_sets = 1 << 28;
  const std::uint64_t count = binomial(points_, t);
  if (count > most_sets)
    throw Error(Error::Cause::limit,
                fmt::format("the search is past the limit of {} sets of {} points", most_sets, t));
  require_memory(8 * count, "the search");
  for (std::size_t i = 0; i < t * points_; ++i)
    terms_.push_back(static_cast<std::uint32_t>(binomial(i % points_, i / points_ + 1)));
  Effort effort(execution, "");
  Orbits joined(count);
  Card set = identity_on(t);
  Card image(t);
  for (std::uint32_t rank = 0; rank < count; ++rank) {
    for (const Permutation& generator : group.generators()) {
      for (std::size_t i = 0; i < t; ++i) image[i] = generator[set[i]];
      std::ranges::sort(image);
      std::uint32_t other = 0;
      for (std::size_t i = 0; i < t; ++i) other += term(image[i], i);
      joined.join(rank, other);
      effort.spend(8 * t);
    }
    std::size_t i = 0;
    for (; i + 1 < t && set[i] + 1 == set[i + 1]; ++i) set[i] = static_cast<Point>(i);
    ++set[i];
  }
  for (std::uint32_t rank = 0; rank < count; ++rank) {
    const std::uint32_t least = joined.find(rank);
    orbits_.push_back(least == rank ? static_cast<std::uint32_t>(sizes_.size()) : orbits_[least]);
    if (least == rank) sizes_.push_back(0);
    ++sizes_[orbits_.back()];
  }
}

void SetOrbits::append(std::span<const Point> others, Point point,
                       std::vector<std::uint32_t>& orbits) const {
  if (t_ != 2) return append_from(others, point, t_, 0, orbits);
  for (const Point other : others)
    orbits.push_back(orbits_[term(std::max(point, other), 1) + std::min(point, other)]);
}

// The largest point is chosen first.
void SetOrbits::append_from(std::span<const Point> others, std::optional<Point> point,
                            std::size_t wanted, std::uint32_t rank,
                            std::vector<std::uint32_t>& orbits) const {
  if (wanted == 0) {
    if (!point) orbits.push_back(orbits_[rank]);
    return;
  }
  for (; !others.empty() && (!point || others.back() > *point);
       others = others.first(others.size() - 1))
    append_from(others.first(others.size() - 1), point, wanted - 1,
                rank + term(others.back(), wanted - 1), orbits);
  if (point) append_from(others, std::nullopt, wanted - 1, rank + term(*point, wanted - 1), orbits);
}

}  // namespace fano::detail::enumeration
