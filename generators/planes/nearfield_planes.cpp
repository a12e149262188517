// The translation planes with the lines y = m x + b over a nearfield. Its product is a group on the
// elements other than 0, so different slopes never agree on an x other than 0, as a plane needs.
#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes/detail/nearfield.hpp"
#include "fano/generators/planes/detail/parallel_lines.hpp"

namespace fano::detail::planes {

extern constinit const designs::Construction nearfield_plane{
    "projective", "nearfield",
    [] {
      return Message(
          "q^n, where q - 1 has the prime factors of n, and 4 if n has: 9, 25, 49, 64, 81, ...; n "
          "is {dimension}",
          option_name("dimension", "D"));
    },
    [](const Recipe& recipe) { return dimension_of(recipe, is_dickson_pair) != 0; },
    [](const Recipe& recipe, const Execution&) -> designs::Built {
      return {translation_plane(
          recipe.size,
          Nearfield::dickson(recipe.size, dimension_of(recipe, is_dickson_pair)).product())};
    }};

extern constinit const designs::Construction exceptional_nearfield_plane{
    "projective", "exceptional-nearfield", exceptional_orders, has_exceptional_nearfield,
    [](const Recipe& recipe, const Execution&) -> designs::Built {
      return {translation_plane(recipe.size, Nearfield::exceptional(recipe).product())};
    }};

}  // namespace fano::detail::planes
