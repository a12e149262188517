// What the formats that number their points have in common. They give a design as the entries of
// its incidence matrix, as its incidence graph, or as lists of numbers from 1. The incidence graph
// has a vertex for each point and each block, and an edge where a point is in a block.
#pragma once

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::research_formats {

/// A row and a column, or the two ends of an edge, from 0.
using Entry = std::pair<std::uint32_t, std::uint32_t>;

/// The structure of the matrix with those entries. Its rows are points, unless the other way round
/// gives a stronger verdict. The counts come from a header on `line`; throws Error if they are far
/// more than the entries.
[[nodiscard]] design_formats::Structure from_entries(const text::Input& input, std::uint64_t line,
                                                     std::uint64_t rows, std::uint64_t columns,
                                                     const std::vector<Entry>& entries);

/// The same for an incidence graph. The rows are the side that has the first vertex. Vertices keep
/// their numbers, which start at `first_number`. Throws Error if the graph is not bipartite.
[[nodiscard]] design_formats::Structure from_graph(const text::Input& input, std::uint64_t line,
                                                   std::uint64_t vertices, std::vector<Entry> edges,
                                                   std::uint64_t first_number);

/// What stands between the brackets of a block. Throws Error, expecting `what`, if it has none.
using MembersOf = std::function<brackets::Brackets::Run(
    const brackets::Brackets&, brackets::Brackets::Run, const Message& what)>;

/// Blocks written as lists or ranges of the points 1 to `points`, which `header` declares.
[[nodiscard]] design_formats::Structure from_numbered_blocks(
    const brackets::Brackets& text, std::uint32_t header, std::uint64_t points,
    const std::vector<brackets::Brackets::Run>& blocks,
    const MembersOf& members = &brackets::Brackets::members);

/// Gives the points the names that a file lists apart from its blocks, on `line`. They are set
/// aside unless each point has one of its own.
void name_points(design_formats::Structure& structure, std::vector<std::string> names,
                 std::uint64_t line);

/// Wraps `read`, for a format whose files always end in a line break. A file that does not may have
/// been cut off inside its last number, so its errors and its structures say so.
template <auto read>
void minding_the_end(text::Input& input, const design_formats::StructureHandler& handler) {
  const bool is_open = !input.whole().ends_with('\n');
  try {
    read(input, [&](design_formats::Structure&& structure) {
      if (is_open) structure.end = FileEnd::unclear;
      handler(std::move(structure));
    });
  } catch (const Error& error) {
    if (!is_open || error.cause() != Error::Cause::input) throw;
    throw Error(error.cause(),
                clauses({error.message(), "it has no final line break, as if cut off"}),
                error.line());
  }
}

/// Calls `visit` with each block's index and its points in order.
void for_each_sorted_block(const BlockSource& source, const Execution& execution,
                           const std::function<void(std::uint64_t, std::span<const Point>)>& visit);

}  // namespace fano::detail::research_formats
