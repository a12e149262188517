#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/formats/detail/io/output.hpp"
#include "fano/formats/detail/structure.hpp"

namespace fano::detail {

/// How a format spells a list of blocks.
struct BlockStyle {
  std::string_view open{};
  /// At most 8 bytes.
  std::string_view separator = " ";
  std::string_view close = "\n";
  std::string_view between{};
  std::uint64_t first_number = 0;
  /// The points as they are to appear; empty for numbers.
  std::vector<std::string> names{};
};

/// Sets the style's numbers, or its names with `escape` applied, from those of the design.
void use_names(BlockStyle& style, const Outgoing& design,
               const std::function<std::string(std::string_view)>& escape);

/// Formats in parallel and writes in order, in memory that does not grow with the output.
void write_blocks(const BlockSource& source, const BlockStyle& style, Output& output,
                  const Execution& execution);

/// The rows of Latin squares, with the `open`, `close` and `between` of `around` for each square.
void write_squares(const BlockSource& rows, const BlockStyle& style, const BlockStyle& around,
                   Output& output, const Execution& execution);

/// For formats that demand order: each block sorted, and the blocks in dictionary order, shorter
/// ones first if `by_size`. The classes follow their blocks.
struct OrderedCopy {
  OrderedCopy(const Outgoing& original, bool by_size, const Execution& execution);

  Design design;
  Classes classes;
};

}  // namespace fano::detail
