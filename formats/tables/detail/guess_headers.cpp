// A row is set aside only for how it looks, never because the rest is valid without it: otherwise a
// broken first card would pass for a title.

#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

// Whether some run of letters in `text` is one of the space-separated `words`.
bool mentions(std::string_view text, std::string_view words, bool first_word_only = false) {
  std::string letters = lower_case(text);
  std::ranges::replace_if(letters, [](char letter) { return !is_letter(letter); }, ' ');
  const std::string padded = fmt::format(" {} ", words);
  std::string_view rest = letters;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (padded.find(fmt::format(" {} ", word)) != std::string::npos) return true;
    if (first_word_only) break;
  }
  return false;
}

std::string stem_of(std::string_view cell) {
  return lower_case(cell.substr(0, cell.find_last_not_of("0123456789") + 1));
}

// The e of 1.0e+01 is none.
bool has_letters(std::string_view cell) {
  return std::ranges::any_of(cell, is_letter) &&
         (!is_digit(cell[0]) || cell.find_first_not_of("0123456789.e+ ") != std::string_view::npos);
}

// "Symbol 1, Symbol 2, ...", "A, B, C, ..." or words that headers use.
bool reads_like_header(const SampleRow& row) {
  std::vector<std::string> cells = row.cells.cells;
  std::erase(cells, "");
  const auto last = std::span(cells).subspan(cells.size() > 2 ? 1 : 0);
  const auto same_stem = [&](const std::string& cell) { return stem_of(cell) == stem_of(last[0]); };
  const auto breaks_alphabet = [](const std::string& a, const std::string& b) {
    return a.size() != 1 || b.size() != 1 || a[0] + 1 != b[0];
  };
  return (last.size() > 1 && (std::ranges::all_of(last, same_stem) ||
                              std::ranges::adjacent_find(last, breaks_alphabet) == last.end())) ||
         trimmed(row.text).ends_with(':') ||
         mentions(row.text,
                  "card cards deck dobble spot symbol symbols picture image item column first "
                  "second point points block blocks plane order design karte karten carte cartes "
                  "carta cartas kaart symbole símbolo simbolo symbool bild");
}

class Headers {
 public:
  Headers(Sample& sample, Layout& layout) : sample_(&sample), layout_(&layout) {
    const auto body = sample.body();
    width_ = usual_width(body).value;
    layout.numeric = share_of(body, [](const SampleRow& row) {
                       return share_of(row.cells.cells, [](const std::string& cell) {
                                return cell.empty() || is_digit(cell[0]);
                              }) > 0.6;
                     }) >= 0.8;
  }

  void drop_titles() {
    auto& rows = sample_->rows;
    while (rows.size() > 1) {
      const SampleRow& row = rows.front();
      const bool is_full = row.cells.cells.size() > 1 && row.cells.width() + 1 >= width_ &&
                           row.cells.width() <= width_;
      if (is_full && is_header(row)) {
        layout_->column_names = row.cells.cells;
        skip_first_row(*sample_, *layout_, "a header");
      } else if (is_title(row)) {
        skip_first_row(*sample_, *layout_, "a title");
      } else {
        return;
      }
    }
  }

  // "57 8": the numbers of blocks or points, and perhaps their size or the order.
  void drop_sizes() {
    const auto& rows = sample_->rows;
    const auto numbers = first_row_numbers();
    if (numbers.empty() || numbers.size() == width_ || rows.size() < 3 || fits_as_block()) return;
    const std::uint64_t largest = std::ranges::max(numbers);
    const std::uint64_t blocks = first_design().size() - 1;
    const std::uint64_t points = distinct_cells(first_design().subspan(1));
    const bool names_size = std::ranges::count(numbers, width_) > 0 && largest > width_;
    // A symbol too many on some card may be one that no other has.
    std::uint64_t surplus = 0;
    for (const SampleRow& row : first_design().subspan(1))
      surplus += row.cells.width() - std::min(row.cells.width(), width_);
    const auto counts_points = [&](std::uint64_t number) {
      return number <= points && number + surplus >= points;
    };
    const bool names_count =
        std::ranges::count(numbers, blocks) > 0 || std::ranges::any_of(numbers, counts_points);
    const bool names_order = numbers.size() == 1 && (largest + 1 == width_ || largest == width_);
    const auto is_plausible = [&](std::uint64_t number) {
      return number == blocks || counts_points(number) || (number > 0 && number <= width_) ||
             number * points == blocks * width_;
    };
    const bool fits = (names_count || names_order) && std::ranges::all_of(numbers, is_plausible);
    // More than there are, so far: the reader holds the file to it.
    const bool promises_more =
        largest > blocks && std::ranges::count(numbers, blocks) == 0 && numbers.size() > 1 &&
        (fits || numbers[0] == points || numbers.size() + 1 < width_ || numbers[0] == numbers[1]) &&
        (names_size || names_count || numbers[0] == numbers[1] || !sample_->whole);
    if (!fits && !promises_more) return;
    if (promises_more) layout_->declared_sizes = numbers;
    skip_first_row(*sample_, *layout_, "a line of sizes");
  }

  void drop_footers() {
    auto& rows = sample_->rows;
    const bool blanks_are_rare =
        share_of(rows, [](const SampleRow& row) { return row.after_blank; }) < 0.5;
    for (int dropped = 0; sample_->whole && rows.size() > 2 && dropped < 3; ++dropped) {
      const SampleRow& row = rows.back();
      const bool set_apart =
          blanks_are_rare && (row.after_blank || rows[rows.size() - 2].after_blank);
      const bool sums_up =
          mentions(row.text, "total sum count note notes source end exported generated", true);
      const bool is_prose = layout_->numeric && is_mostly_words(row);
      if (!is_prose && !(sums_up && known_words(row) == 0) && !(set_apart && is_title(row))) return;
      layout_->guesses.push_back(fmt::format("line {} is a footer", row.line));
      layout_->skipped_lines.push_back(row.line);
      rows.pop_back();
    }
  }

  // A title that comes again stands between two designs, or at the top of a page.
  void drop_repeated_titles() {
    if (layout_->titles.empty()) return;
    std::vector<SampleRow> kept;
    bool after_title = false;
    for (SampleRow& row : sample_->rows) {
      if (std::ranges::count(layout_->titles, title_pattern(row.text, layout_->numeric)) > 0) {
        after_title = true;
      } else {
        row.after_blank |= std::exchange(after_title, false);
        kept.push_back(std::move(row));
      }
    }
    sample_->rows = std::move(kept);
  }

  // A full row that shares nothing with a deck whose other cards all share something; or three
  // numbers over blocks of three.
  std::optional<Layout> without_doubtful_row() {
    const auto& rows = sample_->rows;
    if (rows.size() < 5) return std::nullopt;
    const auto numbers = first_row_numbers();
    const std::uint64_t points = distinct_cells(std::span(rows).subspan(1));
    const bool may_be_sizes =
        width_ > 2 && numbers.size() == width_ && numbers[1] == rows.size() - 1 &&
        (numbers[0] == points || numbers[0] + 1 == points) && numbers.back() <= width_;
    const bool is_foreign = !layout_->numeric && known_cells(rows[0]) == 0 && symbols_recur();
    // pandas heads its columns 0,1,2.
    const auto is_copy = [&](const SampleRow& row) {
      return distinct_cells(std::vector{rows[0], row}) == width_;
    };
    const bool counts_columns = layout_->numeric && rows[0].text.starts_with("0,") &&
                                counts_up(rows[0].cells.cells) && rows[0].cells.width() == width_ &&
                                std::none_of(rows.begin() + 1, rows.end(), is_copy);
    if (!may_be_sizes && !is_foreign && !counts_columns) return std::nullopt;
    Layout other = *layout_;
    Sample first_row{{rows[0]}};
    skip_first_row(first_row, other, "a header");
    other.titles = layout_->titles;
    other.only_if_valid = !may_be_sizes;
    // One row more than a deck can have is no card.
    if (!may_be_sizes && (counts_columns || rows.size() <= plane_size(width_ - 1))) {
      other.deciding_advice = fmt::format(
          "line {0} does not fit as a card, and the rest is valid without it: say --header {0} if "
          "it is a header, or --header {1} if it is a card",
          rows[0].line, rows[0].line - 1);
    }
    return other;
  }

 private:
  [[nodiscard]] std::span<const SampleRow> first_design() const {
    const auto& rows = sample_->rows;
    const auto next = std::find_if(rows.begin() + 1, rows.end(), [&](const SampleRow& row) {
      return row.after_blank && row.cells.width() == rows[0].cells.width();
    });
    return {rows.begin(), next};
  }

  [[nodiscard]] std::vector<std::uint64_t> first_row_numbers() const {
    const Cells& row = sample_->rows.front().cells;
    std::vector<std::uint64_t> numbers;
    if (row.width() > 5 || !row.label.empty()) return numbers;
    for (const std::string& cell : row.cells) {
      const auto number = as_number(cell);
      if (!number) return {};
      numbers.push_back(*number);
    }
    return numbers;
  }

  // Whether the first row could be a block that lost some points, or gained one.
  [[nodiscard]] bool fits_as_block() const {
    const auto& cells = sample_->rows.front().cells.cells;
    bool fits = are_unjoined_points(cells);
    for (std::size_t extra = 0; cells.size() == width_ + 1 && extra < cells.size(); ++extra) {
      std::vector<std::string> rest = cells;
      rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(extra));
      fits = fits || are_unjoined_points(rest);
    }
    return fits;
  }

  [[nodiscard]] bool are_unjoined_points(const std::vector<std::string>& cells) const {
    std::set<std::string_view> met;
    for (const SampleRow& row : std::span(sample_->rows).subspan(1)) {
      std::size_t common = 0;
      for (const std::string& cell : cells) {
        if (std::ranges::count(row.cells.cells, cell) == 0) continue;
        met.insert(cell);
        ++common;
      }
      if (common > 1) return false;
    }
    return sample_->whole && cells.size() > 1 && met.size() == cells.size();
  }

  static std::size_t distinct_cells(std::span<const SampleRow> rows) {
    std::set<std::string_view> seen;
    for (const SampleRow& row : rows) seen.insert(row.cells.cells.begin(), row.cells.cells.end());
    return seen.size() - seen.count("");
  }

  static bool is_mostly_words(const SampleRow& row) {
    const auto words =
        static_cast<std::size_t>(std::ranges::count_if(row.cells.cells, has_letters));
    const auto is_word = [](const std::string& cell) {
      return cell.size() > 1 && has_letters(cell);
    };
    return 2 * words >= row.cells.width() &&
           (words > 1 || std::ranges::any_of(row.cells.cells, is_word));
  }

  // In how many differing rows a cell stands, its case aside.
  std::size_t rows_with(const std::string& cell) {
    if (rows_with_.empty()) {
      std::set<std::string_view> texts;
      for (const SampleRow& row : sample_->rows) {
        if (!texts.insert(trimmed(row.text)).second && reads_like_header(row)) continue;
        std::set<std::string> keys;
        for (const std::string& entry : row.cells.cells) keys.insert(name_key(entry, true));
        for (const std::string& key : keys) ++rows_with_[key];
      }
    }
    return rows_with_[name_key(cell, true)];
  }

  std::size_t known_cells(const SampleRow& row) {
    return std::ranges::count_if(row.cells.cells, [&](const std::string& cell) {
      return !cell.empty() && rows_with(cell) > 1;
    });
  }

  // Numbers aside, since they are also the labels of rows.
  std::size_t known_words(const SampleRow& row) {
    return std::ranges::count_if(row.cells.cells, [&](const std::string& cell) {
      return !cell.empty() && !is_digits(cell) && rows_with(cell) > 1;
    });
  }

  bool symbols_recur() {
    return share_of(sample_->body(), [&](const SampleRow& row) {
             return 3 * known_cells(row) >= 2 * row.cells.width();
           }) >= 0.8;
  }

  // Words over numbers, or numbers that count over words.
  bool is_header(const SampleRow& row) {
    const auto& cells = row.cells.cells;
    if (layout_->splitting.label_prefix && !row.cells.label.empty()) return false;
    if (layout_->numeric) {
      const bool corner_is_empty = cells[0].empty() && !sample_->rows.back().cells.cells.empty() &&
                                   !sample_->rows.back().cells.cells[0].empty();
      const bool has_corner = corner_is_empty || names_a_card(cells[0]);
      return is_mostly_words(row) || (has_corner && counts_up(std::span(cells).subspan(1)));
    }
    const bool counts = counts_up(std::span(cells).subspan(1)) && is_digits(cells.back());
    if (counts && share_of(sample_->body(), [](const SampleRow& other) {
                    return !other.cells.cells.empty() && has_letters(other.cells.cells.back()) &&
                           !is_digits(other.cells.cells.back());
                  }) > 0.9) {
      return known_words(row) == 0;
    }
    // Symbols named "s1", "s2" look like a header too, but so does every other row then.
    return known_cells(row) == 0 && reads_like_header(row) &&
           share_of(sample_->body(), reads_like_header) < 0.5;
  }

  bool is_title(const SampleRow& row) {
    const Splitting& splitting = layout_->splitting;
    const std::size_t width = row.cells.width();
    if (width == 0)
      return !splitting.label_prefix || sample_->rows[1].cells.label != row.cells.label;
    if (layout_->numeric) {
      const bool has_text = !splitting.characters && has_letters(row.cells.label) &&
                            stem_of(row.cells.label) != stem_of(sample_->body()[0].cells.label);
      return is_mostly_words(row) || has_text ||
             (width != width_ && has_letters(row.text) && reads_like_header(row) &&
              row.cells.label.empty());
    }
    if (splitting.characters) {
      return has_letters(sample_->body()[0].text) &&
             is_ascii(row.text) != is_ascii(sample_->body()[0].text);
    }
    const std::size_t known = known_words(row);
    // A card whose separators were forgotten.
    const SampleRow by_spaces{.cells = split(row.text, {.separators = splitting.separators})};
    if (by_spaces.cells.width() > width && 2 * known_words(by_spaces) > by_spaces.cells.width())
      return false;
    if (splitting.label_prefix && label_length(trimmed(row.text)) == 0 && 2 * known < width)
      return true;
    if (width == width_) return known == 0 && reads_like_header(row) && is_header(row);
    // A short card has hardly a known symbol either, where the other cards are few.
    if (known == 0)
      return 2 * width <= width_ || sample_->rows.size() > 3 || reads_like_header(row);
    return 2 * known < width && symbols_recur() && splitting.spaces == Spaces::separate;
  }

  Sample* sample_;
  Layout* layout_;
  std::size_t width_;
  std::unordered_map<std::string, std::size_t> rows_with_;
};

}  // namespace

std::string title_pattern(std::string_view line, bool among_numbers) {
  std::string pattern(trimmed(line));
  if (among_numbers && has_letters(pattern)) std::erase_if(pattern, is_digit);
  return pattern;
}

bool names_a_card(std::string_view text) {
  return text == "#" ||
         mentions(text,
                  "card cards no nr num number id index row line block karte carte carta kaart",
                  true);
}

bool counts_up(std::span<const std::string> cells) {
  if (cells.empty()) return false;
  const std::string stem = stem_of(cells[0]);
  const auto first = as_number(std::string_view(cells[0]).substr(stem.size()));
  for (std::size_t i = 0; first && i < cells.size(); ++i) {
    if (stem_of(cells[i]) != stem) return false;
    if (as_number(std::string_view(cells[i]).substr(stem.size())) != *first + i) return false;
  }
  return first.has_value();
}

void skip_first_row(Sample& sample, Layout& layout, std::string_view as_what) {
  const SampleRow& row = sample.rows.front();
  layout.guesses.push_back(fmt::format("line {} is {}", row.line, as_what));
  layout.skipped_lines.push_back(row.line);
  layout.titles.push_back(title_pattern(row.text, layout.numeric));
  sample.rows.erase(sample.rows.begin());
}

std::optional<Layout> guess_headers(const Input& input, Sample& sample, const ReadOptions& options,
                                    Layout& layout) {
  Headers headers(sample, layout);
  if (!options.header_lines) {
    headers.drop_titles();
    headers.drop_sizes();
    headers.drop_repeated_titles();
  }
  if (sample.rows.empty()) input.fail(0, "is empty but for titles");
  headers.drop_footers();
  return options.header_lines ? std::nullopt : headers.without_doubtful_row();
}

}  // namespace fano::detail
