// Plain values that describe what to build: a plane, another design or a deck. They are in core/ so
// that every layer can name them. The functions that take them are in jobs/generate.hpp and
// jobs/generate_deck.hpp.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/blocks.hpp"

namespace fano {

/// The matrices that define a translation plane: their graphs are its lines through the origin,
/// apart from x = 0. They are square, of size `dimension`, over GF(field). Each is listed row after
/// row, with elements numbered as in Field.
struct SpreadSet {
  std::uint32_t field = 0;
  std::uint32_t dimension = 0;
  std::vector<std::vector<std::uint32_t>> matrices{};
};

/// Every `t` of `v` points are in exactly `lambda` blocks, of `k` points each.
struct DesignParameters {
  std::uint64_t v = 0;
  std::uint64_t k = 0;
  std::uint64_t lambda = 1;
  std::uint64_t t = 2;
  /// No block is repeated.
  bool simple = false;
  /// The blocks fall into parallel classes.
  bool resolvable = false;

  friend auto operator<=>(const DesignParameters&, const DesignParameters&) = default;
};

/// Permutations that generate a group, each as the image of every point.
using Generators = std::vector<std::vector<Point>>;

/// A request for a plane or another design, in the terms of the table that constructions() returns.
/// Most members apply to only some kinds, which their comments name.
struct Recipe {
  /// The `kind` of a row of constructions(), or "affine".
  std::string kind{};
  /// A plane's order, or whatever else the construction takes.
  std::uint64_t size = 0;
  /// The row's `name`; empty for the first of the kind that fits.
  std::string construction{};
  /// For pg and ag, the dimensions of the space and of the flats that are its blocks. For andre and
  /// nearfield, `dimension` is the dimension over the kernel.
  std::uint64_t dimension = 0;
  std::uint64_t flats = 1;
  /// For cyclic: the blocks whose shifts make the design. The point numbered `size`, if used, is
  /// fixed by every shift.
  std::vector<std::vector<Point>> base_blocks{};
  /// For the spread construction: `size` matrices, the zero matrix among them.
  SpreadSet spread{};
  /// Chooses among the planes of one order that a construction gives, counting from 1. 0 chooses
  /// its usual one.
  std::uint64_t variant = 0;
  /// For "design": its parameters. The number of points is taken from `size`, and not from `v`.
  DesignParameters design{};
  /// For "design", a group of automorphisms that it must have. For cyclic, a group to use in place
  /// of the shifts.
  Generators group{};
  /// For mols: how many squares to make; 0 for a complete set.
  std::uint64_t squares = 0;
  /// The seed of the random numbers, where a design is searched for.
  std::uint64_t seed = 0;
};

/// The size of a deck to make. Members that are left empty are chosen, so as to give as many cards
/// as possible, or else as few symbols on a card as possible.
struct DeckSize {
  std::optional<std::uint64_t> per_card{};
  /// The most symbols that may be used.
  std::optional<std::uint64_t> symbols{};
  std::optional<std::uint64_t> cards{};
  /// How many symbols every two cards have in common.
  std::uint64_t shared = 1;

  friend bool operator==(const DeckSize&, const DeckSize&) = default;
};

}  // namespace fano
