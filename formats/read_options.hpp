#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fano {

/// What a row of a file is.
enum class Rows { blocks, points };

/// What the blank lines of a table mean.
enum class BlankLines { separate_designs, nothing, parallel_classes };

/// Whether a file may have been cut off, going by the line break that should end it.
enum class FileEnd {
  whole,
  in_last_block,  ///< the last block ran into the end of the file
  unclear,        ///< the last number may be incomplete, wherever that belongs
};

/// Overrides for what is otherwise worked out from a file's content. Empty means "guess".
struct ReadOptions {
  std::string format{};
  std::optional<Rows> rows{};
  /// "space", "comma", "semicolon", "tab", "none" (a symbol a character), or one ASCII character.
  std::string separator{};
  /// The number of lines before the first row.
  std::optional<std::uint64_t> header_lines{};
  std::optional<bool> label_column{};
  /// Whether each column, not each row, lists a block.
  std::optional<bool> transpose{};
  /// Whether an indented line continues the one before.
  std::optional<bool> join_lines{};
  std::optional<bool> ignore_case{};
  std::optional<BlankLines> blank_lines{};
  /// Any name that ICU knows, such as "windows-1251".
  std::string encoding{};
};

}  // namespace fano
