// Tables that are published in another form than a row a line. Each is rewritten as a plain table,
// so that one mechanism reads them all.
#pragma once

#include "fano/formats/tables/detail/guessing.hpp"

namespace fano::detail::tables {

/// A text after it has been rewritten as a row a line, with an account of all that was dropped.
struct PlainTable {
  /// The file, for messages.
  const text::Input* input = nullptr;
  std::string text{};
  /// For each line of `text`, the line of the file that it comes from.
  std::vector<std::uint64_t> lines{};
  /// What the form was taken for.
  Message guess{};
  std::vector<SetAside> set_aside{};
  /// The titles among them, for the audit to search.
  std::vector<audit::Leftovers::Line> titles{};
  /// All else that the form has dropped, such as LaTeX's commands, for the audit to count.
  std::string dropped{};
  /// The user's options, and what the form settles besides.
  design_formats::ReadContext context{};
  /// Hadamard matrices leave nothing to guess, so they are read at once, and make no `text`.
  std::vector<design_formats::Structure> matrices{};

  void add_line(std::uint64_t line, std::string_view content);
  /// With commas between the cells.
  void add_row(std::uint64_t line, std::span<const std::string> cells);
  void pass_over(SetAside::Reason reason, std::uint64_t line, std::string_view content);
  /// Says that every cell of every line is a symbol.
  void has_only_rows();
};

/// A line that is neither blank nor a comment.
struct FilledLine {
  std::uint64_t number = 0;
  std::string_view text{};
  bool is_after_gap = false;
};

/// The filled lines of a text. Its comments and blank lines are noted in `table`.
[[nodiscard]] std::vector<FilledLine> filled_lines(std::string_view text, PlainTable& table);

using Group = std::vector<std::string>;

/// The groups of symbols on a line such as "1,2,3; 4,5,6", "(A B C) (D E F)", "1-2 3-4" or "ABC
/// DEF".
[[nodiscard]] std::vector<Group> groups_in(std::string_view line);

/// The two sides of a line such as "3. Ada vs Ben", or nothing.
[[nodiscard]] Group sides_of_match(std::string_view line);

/// The line without the marks of Markdown and LaTeX around its words.
[[nodiscard]] std::string unmarked(std::string_view line);

/// Nothing if the text is plain already, which the `sample` at its start shows. Throws Error if it
/// is in one of the forms, and damaged.
[[nodiscard]] std::optional<PlainTable> as_plain_table(text::Input& text, std::string_view sample,
                                                       const design_formats::ReadContext& context);

// The forms. Each rewrites the text into `table`, or returns false if it is not in that form.
bool rewrite_latex(std::string_view text, PlainTable& table);
bool rewrite_latex_sets(std::string_view text, PlainTable& table);
bool rewrite_r_output(std::string_view text, PlainTable& table);
bool rewrite_headed_cards(std::string_view text, PlainTable& table);
bool rewrite_incidences(std::string_view text, PlainTable& table);
bool rewrite_rounds(std::string_view text, PlainTable& table);
bool rewrite_matches(std::string_view text, PlainTable& table);
bool rewrite_groups(std::string_view text, PlainTable& table);
bool rewrite_superimposed_squares(std::string_view text, PlainTable& table);

/// Format::read for all tables.
void read_table(text::Input& text, const design_formats::ReadContext& context,
                const design_formats::PartHandler& on_part);

/// Throws Error if the audit finds that a token of `text` is in none of the `pieces` that a reading
/// made of it. The text starts on the line `line` of the input.
void require_all_kept(const text::Input& input, std::uint64_t line, std::string_view text,
                      std::span<const std::string_view> pieces);

}  // namespace fano::detail::tables
