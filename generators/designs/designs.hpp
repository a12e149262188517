// The table of constructions, what they are made of, and the designs that are not planes. A new
// construction is a file that defines a Construction, and a row in construction.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/recipe.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::designs {

struct Built {
  /// The blocks, or the rows of Latin squares.
  std::unique_ptr<BlockSource> blocks{};
  /// What a user should hear of how it went.
  std::string note{};
  Card difference_set{};
};

struct Offer {
  Recipe recipe;
  std::uint64_t k;
  std::uint64_t lambda;
};

struct Construction {
  /// The word after `generate`. Each projective plane has its affine form too.
  std::string_view kind;
  std::string_view name;
  /// Completes "It takes ...", as what_it_takes() fills in the options in braces.
  std::string_view takes;
  bool (*fits)(const Recipe& recipe);
  /// Only for a recipe that fits. Throws Error past a limit. Null where generators/recursions has
  /// to plan it.
  Built (*build)(const Recipe& recipe, const Execution& execution);
  /// The 2-designs on so many points that it builds; null if it adds none.
  std::vector<Offer> (*offers)(std::uint64_t points) = nullptr;
};

[[nodiscard]] std::span<const Construction* const> all_constructions();

[[nodiscard]] std::string what_it_takes(const Construction& row);

/// Null if none was named and none fits. Throws Error if the one named is unknown or does not fit.
[[nodiscard]] const Construction* construction_for(const Recipe& recipe);

/// There must be a construction for it.
[[nodiscard]] Built construct(const Recipe& recipe, const Execution& execution);

/// For fewer than 2^32 points.
[[nodiscard]] std::vector<Offer> offers_on(std::uint64_t points);

/// A word that Recipe::kind may be.
struct DesignKind {
  std::string_view word;
  /// With a {} for the size.
  std::string_view title;
  std::uint64_t least_size;
  std::uint64_t most_size;
  /// What is known without a construction.
  existence::DesignExistence (*exists)(const Recipe& recipe);
};

/// Throws Error, listing the kinds, if there is none of that name.
[[nodiscard]] const DesignKind& design_kind(std::string_view word);

/// Throws Error for a kind that is unknown, a size out of its range, or malformed base blocks.
void check_recipe(const Recipe& recipe);

/// Throws Error unless each is a permutation of so many points.
void check_generators(const Generators& group, std::uint64_t points);

/// That of "cyclic" or "rotational"; nothing for any other word.
[[nodiscard]] std::optional<Generators> named_group(std::string_view name, std::uint64_t points);

// What constructions are made of.

/// Of a design that does not stream.
inline constexpr std::uint64_t most_held_incidences = 1 << 30;

/// Fills a span with the blocks from one index up to another. Called from many threads at once.
using BlockWriter = std::function<void(std::uint64_t, std::uint64_t, std::span<Point>)>;

/// Blocks of one size, on demand.
[[nodiscard]] std::unique_ptr<BlockSource> streamed(std::uint64_t points, std::uint64_t blocks,
                                                    std::uint64_t size, BlockWriter write);

/// The points are in cycles of `period`, and block i period + t is base block i moved on by t.
[[nodiscard]] std::unique_ptr<BlockSource> developed(std::uint64_t points, Point period,
                                                     Cards base_blocks);

/// The affine part of a projective plane.
[[nodiscard]] std::unique_ptr<BlockSource> without_last_line(std::unique_ptr<BlockSource> plane);

/// For a design that is built in memory. Throws Error past the limit for those.
[[nodiscard]] FlatBlocks room_for(double points, double blocks, double size);
[[nodiscard]] Built in_memory(FlatBlocks flat);

}  // namespace fano::detail::designs
