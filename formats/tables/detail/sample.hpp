// The steps of guessing a layout. Each looks at the sample, sets its part of the layout, and takes
// what it has explained out of the sample.
#pragma once

#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail {

struct SampleRow {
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

/// Cuts `start` into rows and cells.
[[nodiscard]] Sample take_sample(std::string_view start, bool whole, const ReadContext& context,
                                 Layout& layout);

/// True, with the layout complete, if the cells are marks.
bool guess_matrix(Sample& sample, const ReadOptions& options, Layout& layout);

/// Sets aside titles, headers and footers. Where the first row may or may not be a header it stays,
/// and the result is the layout without it.
[[nodiscard]] std::optional<Layout> guess_headers(const Input& input, Sample& sample,
                                                  const ReadOptions& options, Layout& layout);

/// Records that the sample's first row is no content, and drops it.
void skip_first_row(Sample& sample, Layout& layout, std::string_view as_what);

/// Whether the text starts with a word for "card" or for a row's number, in a few languages.
[[nodiscard]] bool names_a_card(std::string_view text);

/// Whether the cells are one stem with numbers that count up by one, such as "Card 1", "Card 2".
[[nodiscard]] bool counts_up(std::span<const std::string> cells);

}  // namespace fano::detail
