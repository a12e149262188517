// The kinds of design that a recipe may ask for. Each has a range of sizes, and a function that
// says what is known about its existence, which explains the answer when no construction fits.
#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/groups/groups.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes.hpp"

namespace fano::detail::designs {
namespace {

existence::DesignExistence as_plane(const Recipe& recipe) {
  const Existence plane = plane_exists(static_cast<std::uint32_t>(recipe.size));
  return {plane, !plane.exists};
}

existence::DesignExistence as_squares(const Recipe& recipe) {
  existence::DesignExistence plane = as_plane(recipe);
  plane.reason = {"a complete set of squares is the same as a plane, and {reason}", plane.reason};
  return plane;
}

existence::DesignExistence as_space(const Recipe& recipe) {
  if (as_prime_power(static_cast<std::uint32_t>(recipe.size))) return {{true}};
  return {{false, {"no field has {count} elements: that is not a prime power", recipe.size}}};
}

existence::DesignExistence as_design(std::uint64_t v, std::uint64_t k, std::uint64_t lambda) {
  if (v == k) return {{true}};
  existence::DesignExistence design =
      existence::design_exists(static_cast<std::uint32_t>(v), static_cast<std::uint32_t>(k),
                               static_cast<std::uint32_t>(lambda));
  design.reason = {"that is a 2-({v},{k},{lambda}) design; {reason}", v, k, lambda, design.reason};
  return design;
}

existence::DesignExistence as_hadamard(const Recipe& recipe) {
  if (recipe.size % 4 == 0) return {{std::nullopt, "no theorem rules it out"}};
  return {{false, "the order of a Hadamard matrix above 2 is a multiple of 4"}};
}

// For the kinds whose existence is not judged by their size alone.
existence::DesignExistence as_asked(const Recipe& /*recipe*/) { return {{true}}; }

// Triple systems and unitals are built in memory, so their sizes end near most_held_incidences.
constexpr std::array<DesignKind, 12> kinds{{
    {"projective",
     [](std::uint64_t size) { return Message("projective plane of order {order}", size); }, 2,
     max_plane_order, as_plane},
    {"affine", [](std::uint64_t size) { return Message("affine plane of order {order}", size); }, 2,
     max_plane_order, as_plane},
    {"pg",
     [](std::uint64_t size) {
       return Message("flats of a projective space over GF({order})", size);
     },
     2, max_plane_order, as_space},
    {"ag",
     [](std::uint64_t size) { return Message("flats of an affine space over GF({order})", size); },
     2, max_plane_order, as_space},
    {"mols",
     [](std::uint64_t size) {
       return Message("complete set of orthogonal Latin squares of order {order}", size);
     },
     2, max_plane_order, as_squares},
    {"sts",
     [](std::uint64_t size) { return Message("Steiner triple system on {points} points", size); },
     3, 46'339, [](const Recipe& recipe) { return as_design(recipe.size, 3, 1); }},
    {"unital", [](std::uint64_t size) { return Message("unital of order {order}", size); }, 2, 64,
     [](const Recipe& recipe) { return as_design(power(recipe.size, 3) + 1, recipe.size + 1, 1); }},
    {"biplane", [](std::uint64_t size) { return Message("biplane with blocks of {k}", size); }, 3,
     65'536,
     [](const Recipe& recipe) { return as_design(pairs_among(recipe.size) + 1, recipe.size, 2); }},
    {"hadamard",
     [](std::uint64_t size) {
       return Message("design of a Hadamard matrix of order {order}", size);
     },
     5, 65'536, as_hadamard},
    {"witt", [](std::uint64_t size) { return Message("Witt design on {points} points", size); }, 0,
     65'536, as_asked},
    {"cyclic", [](std::uint64_t size) { return Message("development modulo {modulus}", size); }, 2,
     1 << 30, as_asked},
    {"design", [](std::uint64_t size) { return Message("design on {points} points", size); }, 3,
     ~Point{0}, as_asked},
}};

}  // namespace

const DesignKind& design_kind(std::string_view word) {
  std::vector<std::string> words{"deck"};
  for (const DesignKind& kind : kinds) {
    if (kind.word == word) return kind;
    words.emplace_back(kind.word);
  }
  refuse_usage(fmt::format("expected the kind {}, found {}", listed(words, "or"), in_quotes(word)));
}

void check_generators(const Generators& group, std::uint64_t points) {
  for (Permutation images : group) {
    std::ranges::sort(images);
    if (images.size() != points || images != identity_on(points))
      refuse_usage(fmt::format("expected each generator to list the images of the points 0 to {}",
                               points - 1));
  }
}

std::optional<Generators> named_group(std::string_view name, std::uint64_t points) {
  if (name != "cyclic" && name != "rotational") return std::nullopt;
  Permutation shift = identity_on(points);
  std::rotate(shift.begin(), shift.begin() + 1, shift.end() - (name == "cyclic" ? 0 : 1));
  return Generators{shift};
}

void check_recipe(const Recipe& recipe) {
  const DesignKind& kind = design_kind(recipe.kind);
  if (recipe.size < kind.least_size) {
    refuse_usage(
        fmt::format("expected an order of at least {}, found {}", kind.least_size, recipe.size));
  }
  if (recipe.size > kind.most_size) {
    throw Error(Error::Cause::limit,
                fmt::format("the order {} is past the limit of {}", recipe.size, kind.most_size));
  }
  check_generators(recipe.group, recipe.size);
  // With no group the blocks are developed modulo the size, and the point `size` is a fixed one.
  const std::uint64_t last = recipe.group.empty() ? recipe.size : recipe.size - 1;
  for (Card block : recipe.base_blocks) {
    std::ranges::sort(block);
    if (block.size() > 1 && block.back() <= last &&
        std::ranges::adjacent_find(block) == block.end())
      continue;
    refuse_usage(
        fmt::format("expected base blocks of two or more different points from 0 to {}", last));
  }
}

}  // namespace fano::detail::designs
