// The table of direct constructions, and the helpers that they are written with. This folder also
// has the constructions of the designs that are not planes.
//
// A Recipe names a kind of design, a size, and perhaps a construction. construction_for() finds the
// row of the table that fits it, and construct() builds it. A row may also list the 2-designs that
// it can make, which is how the planner in generators/recursions learns of them.
//
// To add a construction, write a file that defines a Construction, and add a row in
// construction.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/message.hpp"
#include "fano/core/recipe.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano::detail::designs {

/// What a construction returns. It has not been verified.
struct Built {
  /// The blocks, or the rows of Latin squares.
  std::unique_ptr<BlockSource> blocks{};
  /// A remark for the user on how the construction went, or nothing.
  Message note{};
  /// The difference set whose shifts are the blocks, if the construction reports one.
  Card difference_set{};
};

/// A recipe that gives a 2-design with blocks of k, on the number of points that was asked about.
struct Offer {
  Recipe recipe;
  std::uint64_t k;
  std::uint64_t lambda;
};

/// One row of the table.
struct Construction {
  /// The word after `generate`. Each projective plane has its affine form too.
  std::string_view kind;
  std::string_view name;
  /// Words that complete "It takes ...".
  Message (*takes)();
  bool (*fits)(const Recipe& recipe);
  /// Builds a recipe that fits, and throws Error past a limit. It is null for the rows that
  /// generators/recursions has to plan.
  Built (*build)(const Recipe& recipe, const Execution& execution);
  /// The 2-designs on so many points that it builds; null if it adds none.
  std::vector<Offer> (*offers)(std::uint64_t points) = nullptr;
};

[[nodiscard]] std::span<const Construction* const> all_constructions();

/// The row that the recipe names, or else the first of its kind that fits. Returns null if none was
/// named and none fits. Throws Error if the one named is unknown or does not fit.
[[nodiscard]] const Construction* construction_for(const Recipe& recipe);

/// Builds the recipe, which must have a row with a `build`. Throws Error as construction_for()
/// does, past a limit, or if it is stopped.
[[nodiscard]] Built construct(const Recipe& recipe, const Execution& execution);

/// The 2-designs on so many points that any row can build. There must be fewer than 2^32 points.
[[nodiscard]] std::vector<Offer> offers_on(std::uint64_t points);

/// A word that Recipe::kind may be.
struct DesignKind {
  std::string_view word;
  /// A noun phrase, without its article.
  Message (*title)(std::uint64_t size);
  std::uint64_t least_size;
  std::uint64_t most_size;
  /// Whether such a design exists, as far as is known without building one.
  existence::DesignExistence (*exists)(const Recipe& recipe);
};

/// Throws Error, listing the kinds, if there is none of that name.
[[nodiscard]] const DesignKind& design_kind(std::string_view word);

/// Throws Error for a kind that is unknown, a size out of its range, or malformed base blocks.
void check_recipe(const Recipe& recipe);

/// Throws Error unless each generator is a permutation of so many points.
void check_generators(const Generators& group, std::uint64_t points);

/// The generator of the group "cyclic", which moves all points in one cycle, or "rotational", which
/// fixes the last point and cycles the rest. Returns nothing for any other name.
[[nodiscard]] std::optional<Generators> named_group(std::string_view name, std::uint64_t points);

// What constructions are made of.

/// The limit on the size of a design that is built in memory: 4 GiB of points.
inline constexpr std::uint64_t most_held_incidences = 1 << 30;

/// Fills a span with the blocks from one index up to another. Called from many threads at once.
using BlockWriter = std::function<void(std::uint64_t, std::uint64_t, std::span<Point>)>;

/// A source of `blocks` blocks of `size` points, which holds none and calls `write` for them.
[[nodiscard]] std::unique_ptr<BlockSource> streamed(std::uint64_t points, std::uint64_t blocks,
                                                    std::uint64_t size, BlockWriter write);

/// The shifts of base blocks of one size, on demand. The points are in consecutive cycles of
/// `period`. Block i period + t is base block i, with each point moved t places round its cycle.
[[nodiscard]] std::unique_ptr<BlockSource> developed(std::uint64_t points, Point period,
                                                     Cards base_blocks);

/// The affine plane that is left of a projective plane without its last line and that line's
/// points. The other points keep their order. Holds 4 bytes a point.
[[nodiscard]] std::unique_ptr<BlockSource> without_last_line(std::unique_ptr<BlockSource> plane);

/// Empty blocks with room for a design that is built in memory. The counts are doubles, so that a
/// caller's products cannot overflow. Throws Error past most_held_incidences, or if the memory runs
/// short.
[[nodiscard]] FlatBlocks room_for(double points, double blocks, double size);
[[nodiscard]] Built in_memory(FlatBlocks flat);

}  // namespace fano::detail::designs
