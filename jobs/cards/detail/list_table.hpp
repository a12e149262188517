// A list of words, pairs or names while it is being read, and the steps that read it.
//
// The list starts as the cells that formats/tables has cut. Each step looks for one thing that is
// no symbol, such as a title or a column of remarks, and moves its text from `rows` to `unused`.
// Nothing is thrown away, so that list_reading.cpp can check at the end that no word was lost. A
// step whose name starts with "settle" deals with a doubt, and may refuse the list with an Error.
#pragma once

#include <algorithm>
#include <array>

#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {

/// The signs that may separate cells, in the order of preference. A list of words has fewer, since
/// "3 + 4 = 7" is one symbol there.
inline constexpr auto between_words =
    std::to_array<std::string_view>({"\t", ";", "|", "；", ",", "，", "،", "、"});
inline constexpr auto between_forms = std::to_array<std::string_view>(
    {"\t",   ";",     "|", "；", " = ", "=>", "->", "→",   "↔",  " – ", " — ",
     " -- ", " --- ", ",", "=",  "，",  "،",  "、", " - ", ": ", "："});
/// No text has this sign, so cutting at it keeps each line whole.
inline constexpr auto whole_lines = std::to_array<std::string_view>({"\x1d"});

/// So few lines make no deck with one symbol each, so they may be lines of many symbols.
inline constexpr std::size_t most_running_lines = 2;

using tables::TypedRow;

[[nodiscard]] bool has_digit(std::string_view text);
[[nodiscard]] bool is_markdown_heading(std::string_view line);
/// Whether the user has written {word} in the row, to say that it is to be printed as it is.
[[nodiscard]] bool is_confirmed(const TypedRow& row);
/// Empty past the end of the row.
[[nodiscard]] std::string_view cell_at(const TypedRow& row, std::size_t column);

struct ListTable : tables::TypedRows {
  /// It has no rows until cut_at(). The arguments must outlive it.
  ListTable(const TypedList& typed, std::vector<Message>& all_warnings);

  /// Cuts the list's text afresh, at the first of these signs that cuts most of its rows.
  void cut_at(std::span<const std::string_view> separators);

  template <typename Test>
  [[nodiscard]] std::size_t rows_where(Test test) const {
    return std::ranges::count_if(rows, test);
  }
  template <typename Test>
  [[nodiscard]] bool most_rows(Test test) const {
    return 2 * rows_where(test) > rows.size();
  }
  [[nodiscard]] std::size_t column_count() const;
  /// False if the options say where the rows start, and for an export from Anki, which has no
  /// header.
  [[nodiscard]] bool may_guess_header() const;
  /// Whether a spreadsheet saved the list. If so, each cell with a separator in it was quoted.
  [[nodiscard]] bool is_saved() const;

  /// A `line` of 0 stands for the whole list.
  void warn(std::uint64_t line, Message message);
  /// Throws Error, with those `hints` that are not empty, and the first rows as they were read.
  [[noreturn]] void refuse(std::uint64_t line, const Message& message,
                           const std::vector<Message>& hints = {}) const;
  /// Refuses `text`, a part of `row` that may be `what`, unless the user has confirmed the row.
  void doubt(const TypedRow& row, std::string_view text, const Message& what,
             const std::vector<Message>& hints) const;
  void doubt_heading(const TypedRow& row) const;
  void doubt_comment(const TypedRow& row) const;

  /// Removes the row, and warns that it is taken for `role`, such as "a title".
  void leave_out_row(std::size_t index, const Message& role, const Message& advice = {});
  /// Empties the column's cells. With no `role` there is no warning, since the user asked for it.
  void leave_out_column(std::size_t column, const Message& role);

  const TypedList* list;
  /// The list's layout, with what follows from its being a sheet or exact.
  ReadOptions options;
  std::vector<Message>* warnings;
  /// One for each column, once a row of headings is found.
  std::vector<Heading> headings;
  /// It is a list of words, and not of pairs or names.
  bool has_words = false;
  bool is_markdown = false;
};

// separators.cpp

/// Whether the separators in a list of words are part of its phrases, so that no line is to be cut.
[[nodiscard]] bool has_whole_lines(const ListTable& table);
/// Warns if a list of words looks like a list of pairs.
void warn_of_pairs(ListTable& table);
/// Makes rows of a list of pairs that is one line, with semicolons between its rows.
void cut_single_line(ListTable& table);
/// Warns, or refuses, if another sign cuts as many rows as the separator does.
void settle_separator(ListTable& table);
/// Refuses a list that was copied from a program with its brackets.
void settle_brackets(ListTable& table);
/// Refuses a list that was cut at a comma which may be part of a number.
void settle_commas(ListTable& table);

// cells.cpp

/// Takes off HTML, Markdown's emphasis, and the kinds of quotes that formats/tables does not know.
void clean_cells(ListTable& table);
/// Refuses a cell that no one would type as a symbol.
void check_cell(const ListTable& table, const TypedRow& row, const std::string& cell);

// headings.cpp

/// Leaves out the titles among bullets or around a Markdown table, and sets `is_markdown`.
void take_titles(ListTable& table);
/// Leaves out the titles and comments of a list of pairs, which are rows of one cell.
void take_lone_cells(ListTable& table);
/// Moves the first row to `headings`, if it is sure to be a row of headings.
void take_headings(ListTable& table);
/// Refuses a first row that may be headings. A row needs `least` cells.
void settle_first_row(ListTable& table, std::size_t least);

// columns.cpp

/// Leaves out the columns that hold no symbols. A row needs `least` cells; with 0, a column that
/// counts from 1 is kept, since pictures may be named by numbers.
void take_columns(ListTable& table, std::size_t least);
/// Keeps just the columns that the options name, in their order.
void pick_columns(ListTable& table);
/// Warns of, or refuses, an extra cell in a list whose rows mostly have two.
void settle_remarks(ListTable& table);

// running_words.cpp

/// Whether words run on from line to line, as against a table with a meaning for each column.
[[nodiscard]] bool is_running_text(const ListTable& table);
/// Refuses a row of several words unless the list is running text, and cuts a line of emoji.
void settle_words(ListTable& table);

}  // namespace fano::detail::cards
