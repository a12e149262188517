// Tables that are published in another form than a row a line. Each is rewritten as a plain table,
// so that one mechanism reads them all.
#pragma once

#include "fano/formats/tables/tables.hpp"

namespace fano::detail {

struct PlainTable {
  std::string text{};
  /// For each line of `text`, the line of the file that it comes from.
  std::vector<std::uint64_t> lines{};
  /// What the form was taken for; empty if that is no guess.
  std::string guess{};
  std::vector<SetAside> set_aside{};
  /// The user's options, and what the form settles besides.
  ReadContext context{};

  void add_line(std::uint64_t line, std::string_view content);
  /// With commas between the cells.
  void add_row(std::uint64_t line, std::span<const std::string> cells);
};

/// Nothing if `text` is plain already. Throws Error if it is in one of the forms, and damaged.
[[nodiscard]] std::optional<PlainTable> as_plain_table(const Input& input, std::string_view text,
                                                       const ReadContext& context);

/// Removes the record that starts `text`, and returns it as one line, with break_in_cell for the
/// line breaks in its quoted cells. `line` moves on to the next record.
[[nodiscard]] std::string take_record(std::string_view& text, std::uint64_t& line);

// Each returns false if the text is not in its form.
bool rewrite_latex(const Input& input, std::string_view text, PlainTable& table);
bool rewrite_r_output(const Input& input, std::string_view text, PlainTable& table);
bool rewrite_markdown(const Input& input, std::string_view text, PlainTable& table);
bool rewrite_headed_cards(const Input& input, std::string_view text, PlainTable& table);
bool rewrite_one_line(const Input& input, std::string_view text, PlainTable& table);

}  // namespace fano::detail
