// The row of the table for the Desarguesian plane, which generators/planes.hpp describes. It offers
// both the projective and the affine plane as 2-designs.
#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes.hpp"

namespace fano::detail::planes {

extern constinit const designs::Construction desarguesian_plane{
    "projective",
    "desarguesian",
    [] { return Message("any prime power up to 65521"); },
    [](const Recipe& recipe) { return field_size(recipe.size).has_value(); },
    [](const Recipe& recipe, const Execution&) {
      return designs::Built{std::make_unique<ProjectivePlane>(recipe.size)};
    },
    [](std::uint64_t points) -> std::vector<designs::Offer> {
      const auto q = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(points)));
      if (!field_size(q)) return {};
      if (points == q * q) return {{{"affine", q}, q, 1}};
      if (points == plane_size(q)) return {{{"projective", q}, q + 1, 1}};
      return {};
    }};

}  // namespace fano::detail::planes
