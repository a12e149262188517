// The steps of guessing a layout. Each looks at the sample, sets its part of the layout, and takes
// what it has explained out of the sample.
#pragma once

#include <set>

#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail {

struct SampleRow {
  /// In the text, and in the file.
  std::uint64_t place = 0;
  std::uint64_t line = 0;
  std::string_view text{};
  bool after_blank = false;
  Cells cells{};
};

struct Sample {
  std::vector<SampleRow> rows{};
  bool whole = false;

  /// The rows that are least likely to be titles.
  [[nodiscard]] std::span<const SampleRow> body() const {
    return std::span(rows).subspan(rows.size() <= 2 ? rows.size() - 1 : rows.size() / 3);
  }
  /// The runs of rows between blank lines.
  [[nodiscard]] std::vector<std::span<const SampleRow>> groups() const;
};

template <typename Items, typename Test>
[[nodiscard]] double share_of(const Items& items, Test test) {
  double passing = 0;
  for (const auto& item : items) passing += test(item) ? 1 : 0;
  return items.empty() ? 0 : passing / static_cast<double>(items.size());
}

struct Usual {
  std::size_t value = 0;  ///< the commonest; the larger of two equally common
  double share = 0;
};

[[nodiscard]] Usual usual_of(const std::vector<std::size_t>& values);
[[nodiscard]] Usual usual_width(std::span<const SampleRow> rows);

using Symbols = std::set<std::string_view>;

[[nodiscard]] Symbols symbols_of(std::span<const SampleRow> rows);

/// Cuts `start` into rows and cells.
[[nodiscard]] Sample take_sample(std::string_view start, bool whole, const ReadContext& context,
                                 Layout& layout);

/// Removes the rows that `drops` picks, and keeps the blank lines before them.
void drop_rows(std::vector<SampleRow>& rows, const std::function<bool(const SampleRow&)>& drops);

/// Puts back into the sample those of the `marked` lines that are rows and no comments. `all` has
/// the rows and the marked lines together.
void settle_comments(const std::vector<SampleRow>& all, std::span<const SampleRow> marked,
                     Sample& sample, Layout& layout);

/// Throws Error if the cells are pieces of a program or of markup.
void refuse_syntax(const Input& input, const Sample& sample);

/// True, with the layout complete, if the cells are marks.
bool guess_matrix(Sample& sample, const ReadOptions& options, Layout& layout);

/// What a line above or below the rows is.
enum class Role : std::uint8_t { row, doubtful, aside };

/// Sets aside titles, headers and footers. Doubtful lines stay, and the result is the layout
/// without them.
[[nodiscard]] std::optional<Layout> guess_margins(const Input& input, Sample& sample,
                                                  const ReadOptions& options, Layout& layout);

/// Whether the first of `rows` gives the sizes of the others.
[[nodiscard]] Role role_of_sizes(std::span<const SampleRow> rows, bool whole, Layout& layout);

/// Records that a row is no content.
void skip_row(const SampleRow& row, Layout& layout, SetAside::Reason reason,
              std::string_view as_what);

/// Whether the text starts with a word for "card", or for "symbol", in a few languages.
[[nodiscard]] bool names_a_block(std::string_view text);
[[nodiscard]] bool names_a_point(std::string_view text);
/// Whether it starts with a word for "card" or for a row's number.
[[nodiscard]] bool names_a_card(std::string_view text);
/// Whether it has any word that titles, headers and footers use.
[[nodiscard]] bool speaks_of_tables(std::string_view text);

/// In lower case, without the number that ends it.
[[nodiscard]] std::string stem_of(std::string_view cell);

/// Of neighbours that count up, follow the alphabet from A, or repeat a header's word.
[[nodiscard]] std::span<const std::string> longest_run(std::span<const std::string> cells);

/// Whether the cells are one stem with numbers that count up by one, such as "Card 1", "Card 2".
[[nodiscard]] bool counts_up(std::span<const std::string> cells);

}  // namespace fano::detail
