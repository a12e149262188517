// The files of other programs: JSON and Python lists, GAP, Magma, XML, Matrix Market, alist,
// Orbiter and the graph formats. Each has a file that defines its Format, which formats/designs
// lists. Those below are of things other than designs.
#pragma once

#include "fano/core/groups/groups.hpp"
#include "fano/core/recipe.hpp"
#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail::research_formats {

/// Whether the token starts "rec( name :=" or "BlockDesign( v, [".
[[nodiscard]] bool starts_gap_design(const brackets::Brackets& text, std::uint32_t token);

/// Whether it starts "IncidenceStructure< v |" or the like. The angle brackets must be mere signs.
[[nodiscard]] bool starts_magma_design(const brackets::Brackets& text, std::uint32_t token);

struct NamedGroup {
  /// Of the design that it acts on, and its place there.
  std::string file;
  std::uint64_t index;
  std::vector<std::string> points;
  /// In decimal.
  std::string order;
  /// These, and all permutations within each set of twins, generate it.
  std::span<const Permutation> generators;
  std::span<const std::vector<Point>> twins;
};

/// In double quotes. Controls, and bytes that are not UTF-8, are written in octal.
[[nodiscard]] std::string gap_string(std::string_view text);

/// A GAP record, on points numbered from 1 as the gap format has them.
[[nodiscard]] std::string gap_record(const NamedGroup& group);

/// Permutations as their cycles, on points from 1 up to that number. Throws Error.
[[nodiscard]] Generators read_group(text::Input& text, std::uint64_t points);

struct SpreadFile {
  SpreadSet set{};
  /// Where each matrix starts; 0 for a zero matrix that the file leaves out.
  std::vector<std::uint64_t> lines{};
};

/// Matrices of whole numbers, in any punctuation, for a plane whose order is a prime power. Their
/// size follows from how many numbers there are. Throws Error.
[[nodiscard]] SpreadFile read_spread(text::Input& text, std::uint64_t order);

}  // namespace fano::detail::research_formats
