// What a caller can tell the readers about a file, and what they report of the parts that they did
// not use.
//
// People write designs in many layouts, so the readers work out a file's format and layout from its
// content. Each such guess has an option here that overrides it. Whatever a reader passes over,
// such as a title or a comment, comes back as a SetAside, so that nothing is dropped in silence.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace fano {

/// Whether each row of a file lists the points of a block, or the blocks through a point.
enum class Rows { blocks, points };

/// What the blank lines of a table mean.
enum class BlankLines { separate_designs, nothing, parallel_classes };

/// Whether a file may have been cut off, going by the line break that should end it.
enum class FileEnd {
  whole,
  in_last_block,  ///< the last block ran into the end of the file
  unclear,        ///< the last number may be incomplete, wherever that belongs
};

/// A part of a file that was not used.
struct SetAside {
  /// Why it was not used. Any reason but the first three also gives a warning.
  enum class Reason {
    blank,
    comment,
    header,
    title,
    footer,
    remark,        ///< words beside the data, or a column of them
    code,          ///< program source or markup around the data
    prose,         ///< sentences around the data
    thoughts,      ///< a model's <think> section
    earlier_list,  ///< a list that a later one replaces
    hidden,        ///< a row or a sheet that its workbook hides
  };

  /// Its line, from 1. If it has several lines, the first.
  std::uint64_t line = 0;
  /// The start of its text.
  std::string text{};
  Reason reason = Reason::blank;
};

/// The top of a table as it was cut into cells, and what was made of each row and column. A front
/// end can show it as a spreadsheet's import does.
struct FirstRows {
  static constexpr std::size_t most_rows = 8;
  static constexpr std::size_t most_columns = 40;

  enum class Column { symbols, labels, unused };

  struct Row {
    std::uint64_t line = 0;
    /// A start such as "Card 7:" or a bullet, which is in no column.
    std::string label{};
    std::vector<std::string> cells{};
    bool is_used = true;
  };

  std::vector<Row> rows{};
  std::vector<Column> columns{};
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
  /// Guess nothing: one block or move a line, or the declared format, and every line counts.
  bool strict = false;
  /// The columns of a table that hold symbols, counted from 1, such as "3-" or "2,5".
  std::string columns{};
};

}  // namespace fano
