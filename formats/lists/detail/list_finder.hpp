#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "fano/formats/brackets/brackets.hpp"
#include "fano/formats/read_options.hpp"

namespace fano::detail {

/// The designs in a file, and what stands around them.
struct FoundLists {
  enum class Form : std::uint8_t {
    list,          ///< of blocks, or of lists of them
    named_blocks,  ///< {"Card 1": [...], ...}
    object,        ///< with a field for its blocks or squares
    constructor,   ///< the arguments of IncidenceStructure(points, blocks)
  };
  struct Value {
    Brackets::Run run;
    Form form;
  };

  std::vector<Value> values{};
  /// Where no list holds the blocks: those that stand alone, such as one in each statement.
  std::vector<Brackets::Run> rows{};
  /// The values are the parallel classes of one design, going by their shape.
  bool are_classes = false;
  /// The file is square brackets and their contents, as we write several designs.
  bool is_bare = false;
  std::vector<SetAside> set_aside{};
};

/// `source` is the file that `text` was made from. Throws Error if it holds no blocks, or if
/// something that could be a card would be left out, as in one of the `doubtful` comments.
[[nodiscard]] FoundLists find_lists(const Brackets& text, std::string_view source,
                                    std::span<const SetAside> doubtful);

}  // namespace fano::detail
