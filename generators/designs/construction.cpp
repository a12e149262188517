// The table of all constructions, and the choice of one for a recipe. Each row is defined in the
// file of its construction. The one list below both declares the rows and makes the table.
#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes.hpp"

// Each construction, after the subject that defines it. Of one kind, the first that fits is the
// default.
#define FANO_CONSTRUCTIONS(ROW)            \
  ROW(planes, desarguesian_plane)          \
  ROW(planes, singer_plane)                \
  ROW(planes, hall_plane)                  \
  ROW(planes, hughes_plane)                \
  ROW(planes, figueroa_plane)              \
  ROW(planes, twisted_field_plane)         \
  ROW(planes, knuth_plane)                 \
  ROW(planes, andre_plane)                 \
  ROW(planes, nearfield_plane)             \
  ROW(planes, exceptional_nearfield_plane) \
  ROW(planes, exceptional_hughes_plane)    \
  ROW(planes, spread_plane)                \
  ROW(search, searched_plane)              \
  ROW(designs, projective_flats)           \
  ROW(designs, affine_flats)               \
  ROW(designs, field_squares)              \
  ROW(designs, some_squares)               \
  ROW(designs, any_design)                 \
  ROW(designs, searched_design)            \
  ROW(designs, bose_triples)               \
  ROW(designs, skolem_triples)             \
  ROW(designs, hermitian_unital)           \
  ROW(designs, small_biplane)              \
  ROW(designs, sylvester_design)           \
  ROW(designs, first_paley_design)         \
  ROW(designs, second_paley_design)        \
  ROW(designs, product_design)             \
  ROW(designs, witt_design)                \
  ROW(designs, cyclic_development)

#define FANO_DECLARE(subject, name)        \
  namespace fano::detail::subject {        \
  extern const designs::Construction name; \
  }
#define FANO_ADDRESS(subject, name) &subject::name,
FANO_CONSTRUCTIONS(FANO_DECLARE)

namespace fano::detail::designs {

std::span<const Construction* const> all_constructions() {
  static constexpr std::array table{FANO_CONSTRUCTIONS(FANO_ADDRESS)};
  return table;
}

const Construction* construction_for(const Recipe& recipe) {
  const std::string kind = recipe.kind == "affine" ? "projective" : recipe.kind;
  std::vector<std::string> names;
  for (const Construction* row : all_constructions()) {
    if (row->kind != kind) continue;
    names.emplace_back(row->name);
    const bool is_named = row->name == lower_case(recipe.construction);
    if ((is_named || recipe.construction.empty()) && row->fits(recipe)) return row;
    if (!is_named) continue;
    refuse_usage(fmt::format("the {} construction takes {}; found {}", row->name, row->takes(),
                             recipe.size));
  }
  if (recipe.construction.empty()) return nullptr;
  refuse_usage(fmt::format("expected the construction {} for {}, found {}", listed(names, "or"),
                           recipe.kind, in_quotes(recipe.construction)));
}

Built construct(const Recipe& recipe, const Execution& execution) {
  const Construction* const row = construction_for(recipe);
  if (recipe.kind != "affine") return row->build(recipe, execution);
  // The Desarguesian affine plane has a source of its own. Any other is cut from its projective
  // plane.
  if (row == &planes::desarguesian_plane) return {std::make_unique<AffinePlane>(recipe.size)};
  Built built = row->build(recipe, execution);
  built.blocks = without_last_line(std::move(built.blocks));
  built.difference_set.clear();
  return built;
}

std::vector<Offer> offers_on(std::uint64_t points) {
  std::vector<Offer> offers;
  for (const Construction* row : all_constructions()) {
    if (row->offers != nullptr) std::ranges::move(row->offers(points), std::back_inserter(offers));
  }
  return offers;
}

}  // namespace fano::detail::designs
