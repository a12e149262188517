// The lines above and below the rows. A line is set aside only for how it looks, never because the
// rest is valid without it: otherwise a broken first card would pass for a title. A line that looks
// like both stays a row, and the user is asked if the verdict hangs on it.

#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

constexpr std::size_t most_doubtful_lines = 3;

bool starts_in_capitals(std::string_view text) {
  return !text.empty() && text[0] >= 'A' && text[0] <= 'Z';
}

std::string_view first_cell(const SampleRow& row) {
  const auto found = std::ranges::find_if(row.cells.cells, std::not_fn(&std::string::empty));
  return found == row.cells.cells.end() ? "" : std::string_view(*found);
}

class Margins {
 public:
  Margins(const Sample& sample, const Layout& layout)
      : sample_(&sample), layout_(&layout), width_(usual_width(sample.body())) {}

  // `apart`: a blank line or a header stands between it and the rows. A header needs no sign of
  // being text, but a footer does.
  Role role_of(const SampleRow& row, bool apart, bool is_above) {
    const Role role = role_by_cells(row, apart, is_above);
    return role == Role::aside && ends_in_points(row) ? Role::doubtful : role;
  }

  Role role_by_cells(const SampleRow& row, bool apart, bool is_above) {
    const std::size_t width = row.cells.width();
    if (width_.value < 2 || (is_plain_numbers(row) && row.cells.label.empty()) ||
        is_labelled_alike(row))
      return Role::row;
    if (width == 0 || (has_other_label(row) && 2 * width <= width_.value)) return Role::aside;
    if (is_plain_numbers(row)) return Role::row;
    const std::size_t shared = shared_symbols(row);
    const int signs = signs_of_text(row, apart);
    if (shared > 0) return 2 * shared >= width || signs == 0 ? Role::row : Role::doubtful;
    if (width == 1) return lacks_only_separators(row) ? Role::row : Role::aside;
    if (signs == 0 && !is_above) return Role::row;
    const bool is_full = width + 1 >= width_.value && width <= width_.value + 1;
    const bool is_cut_like_a_row =
        width == width_.value &&
        (row.text.find_first_of(",;|\t") != npos || trimmed(row.text).size() < 2 * width);
    if (is_cut_like_a_row && !apart) return Role::doubtful;
    if (is_unlike_symbols(row) && layout_->numeric) return Role::aside;
    return signs >= 2 && (!is_full || is_unlike_symbols(row)) ? Role::aside : Role::doubtful;
  }

  // It names each column, and nothing in it is a symbol.
  bool is_header(const SampleRow& row) {
    const auto& cells = row.cells.cells;
    if (is_plain_numbers(row)) return false;
    const bool is_short =
        row.cells.width() + 1 < width_.value && share_of(cells, speaks_of_tables) < 1;
    if (!row.cells.label.empty() || row.cells.width() < 2 || is_short) return false;
    const auto run = longest_run(cells);
    const bool runs = run.size() > 1 && 2 * run.size() >= row.cells.width();
    if (runs && is_digits(run[0])) {
      if (!layout_->numeric) return std::ranges::none_of(cells, is_symbol_beside(row));
      const bool has_corner = names_a_card(cells[0]) ||
                              (cells[0].empty() && !sample_->rows.back().cells.cells.empty() &&
                               !sample_->rows.back().cells.cells[0].empty());
      return has_corner && run.size() + 1 == cells.size() && !is_symbol(cells[0], row);
    }
    if (runs && speaks_of_tables(run[0]) && std::ranges::none_of(run, is_symbol_beside(row)))
      return !is_named_like_symbols(run[0], row);
    if (std::ranges::any_of(cells, is_symbol_beside(row))) return false;
    if (runs) return !is_named_like_symbols(run[0], row);
    if (row.cells.width() > width_.value + (layout_->splitting.spaces == Spaces::separate ? 0 : 1))
      return false;
    return layout_->numeric ? is_unlike_symbols(row) && std::ranges::none_of(cells, is_digits)
                            : share_of(cells, speaks_of_tables) > 0.5;
  }

  bool is_all_symbols(const SampleRow& row) {
    return std::ranges::all_of(row.cells.cells, is_symbol_beside(row));
  }

  // Its label has the word that theirs have, or its first cell starts their count.
  [[nodiscard]] bool is_labelled_alike(const SampleRow& row) const {
    const std::string_view bullet = trimmed(sample_->body()[0].text).substr(0, 2);
    if (layout_->splitting.label_prefix && (bullet == "- " || bullet == "* ") &&
        trimmed(row.text).starts_with(bullet) && row.cells.label.empty())
      return true;
    if (layout_->splitting.label_prefix)
      return label_length(trimmed(row.text)) > 0 && !has_other_label(row) &&
             (labels_share_a_word() || !speaks_of_tables(row.cells.label));
    const auto is_numbered = [](const SampleRow& other) { return is_digits(first_cell(other)); };
    if (!layout_->numeric && is_numbered(row) && row.cells.width() > 2 &&
        share_of(sample_->body(), is_numbered) > 0.8)
      return true;
    const auto at = static_cast<std::size_t>(&row - sample_->rows.data());
    const auto three_count = [&](std::size_t first) {
      if (first >= sample_->rows.size() || first + 3 > sample_->rows.size()) return false;
      std::vector<std::string> cells;
      for (const SampleRow& other : std::span(sample_->rows).subspan(first, 3))
        cells.emplace_back(first_cell(other));
      return counts_up(cells);
    };
    return three_count(at) || three_count(at - 2);
  }

 private:
  [[nodiscard]] bool is_plain_numbers(const SampleRow& row) const {
    return layout_->numeric && !row.cells.cells.empty() &&
           std::ranges::all_of(row.cells.cells, is_digits);
  }

  [[nodiscard]] bool labels_share_a_word() const {
    const std::string stem = stem_of(sample_->rows[sample_->rows.size() * 2 / 3].cells.label);
    return share_of(sample_->body(),
                    [&](const SampleRow& row) { return stem_of(row.cells.label) == stem; }) > 0.5;
  }

  [[nodiscard]] bool has_other_label(const SampleRow& row) const {
    return !row.cells.label.empty() && labels_share_a_word() &&
           stem_of(row.cells.label) !=
               stem_of(sample_->rows[sample_->rows.size() * 2 / 3].cells.label);
  }

  // Those of rows of the usual width, each with the rows that have it. A title that comes again,
  // perhaps with another number, counts once.
  const std::map<std::string, std::set<std::string>>& symbols() {
    if (!symbols_.empty()) return symbols_;
    for (const SampleRow& row : sample_->rows) {
      if (width_.share > 0.5 && row.cells.width() != width_.value) continue;
      const std::string pattern = title_pattern(row.text, layout_->numeric);
      for (const std::string& cell : row.cells.cells) {
        const bool is_label = !layout_->numeric && is_digits(cell) && cell == first_cell(row);
        if (cell.empty() || is_label) continue;
        auto& rows = symbols_[name_key(cell, true)];
        if (rows.size() < 2) rows.insert(pattern);
      }
    }
    return symbols_;
  }

  bool is_symbol(const std::string& cell, const SampleRow& besides) {
    const auto found = symbols().find(name_key(cell, true));
    return found != symbols().end() &&
           found->second != std::set{title_pattern(besides.text, layout_->numeric)};
  }

  std::function<bool(const std::string&)> is_symbol_beside(const SampleRow& row) {
    return [this, &row](const std::string& cell) { return is_symbol(cell, row); };
  }

  // Among numbers, the 7 of "order 7" or of "7 points" is no point: points come first, or in a run.
  std::size_t shared_symbols(const SampleRow& row) {
    const auto& cells = row.cells.cells;
    std::size_t shared = 0;
    std::size_t run = 0;
    bool reads_as_points = !layout_->numeric;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const bool is_number = layout_->numeric && is_digits(cells[i]);
      const bool is_point = is_number ? i + 1 == cells.size() || !speaks_of_tables(cells[i + 1])
                                      : is_symbol(cells[i], row);
      run = is_point ? run + 1 : 0;
      shared += is_point ? 1 : 0;
      reads_as_points |=
          is_point && (!is_number || (cells[i] == first_cell(row) && !speaks_of_tables(row.text)) ||
                       (run > 1 && 2 * run >= width_.value));
    }
    return reads_as_points ? shared : 0;
  }

  // After any colon come half a row of points, however they are parted, and no word but "and" or a
  // stray letter. "Table 1.2" and "S(2,3,7)" have more.
  bool ends_in_points(const SampleRow& row) {
    std::string tail(row.text.substr(row.text.rfind(':') + 1));
    if (!layout_->numeric || tail.find('(') != npos) return false;
    std::ranges::replace_if(
        tail, [](char sign) { return !is_digit(sign) && !is_letter(sign); }, ' ');
    std::set<std::string_view> points;
    std::string_view rest = tail;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
      if (!is_digit(word[0]) && word.size() > 1 && word != "and") return false;
      if (is_digits(word) && symbols().contains(std::string(word))) points.insert(word);
    }
    return points.size() > 1 && 2 * points.size() >= width_.value;
  }

  // Symbols make up half of its one cell.
  bool lacks_only_separators(const SampleRow& row) {
    const std::string key = name_key(first_cell(row), true);
    std::size_t covered = 0;
    int found = 0;
    for (const auto& [symbol, rows] : symbols()) {
      if (symbol.size() < 2 || symbol == key || key.find(symbol) == npos) continue;
      covered += symbol.size() + 1;
      ++found;
    }
    return found > 1 && 2 * covered > key.size();
  }

  // "s8" among "s1" and "s2"; "A" among other letters; or each row has such a run of its own.
  [[nodiscard]] bool is_named_like_symbols(const std::string& name, const SampleRow& header) const {
    const auto is_alike = [&](const std::string& cell) {
      return name.size() == 1 ? cell.size() == 1 && is_letter(cell[0])
                              : stem_of(cell) == stem_of(name);
    };
    return &header == &sample_->rows.back()
               ? !speaks_of_tables(name)
               : share_of(sample_->body(), [&](const SampleRow& row) {
                   const auto run = longest_run(row.cells.cells);
                   return share_of(row.cells.cells, is_alike) >= 0.5 ||
                          (run.size() > 1 && !is_digits(run[0]) && !speaks_of_tables(name));
                 }) > 0.5;
  }

  // Words among numbers, or a number, a capital, a script or a colon that symbols do not have.
  [[nodiscard]] bool is_unlike_symbols(const SampleRow& row) const {
    const auto is_rare = [&](bool (*trait)(std::string_view)) {
      return std::ranges::any_of(row.cells.cells, trait) &&
             share_of(sample_->body(), [&](const SampleRow& other) {
               return other.cells.width() > 1 &&
                      std::any_of(other.cells.cells.begin() + 1, other.cells.cells.end(), trait);
             }) < 0.25;
    };
    const auto is_word = [](std::string_view cell) {
      return !cell.empty() && is_letter(cell[0]) && is_ascii(cell.substr(0, 1));
    };
    if (layout_->numeric)
      return is_rare(is_word) ||
             (std::ranges::any_of(
                  row.cells.cells,
                  [&](const auto& cell) { return cell.size() > 3 && is_letter(cell[0]); }) &&
              !is_digit(first_cell(row)[0]));
    return is_rare(starts_in_capitals) || is_rare(is_digits) || is_rare(is_word) ||
           trimmed(row.text).ends_with(':') ||
           (layout_->splitting.label_prefix && label_length(trimmed(row.text)) == 0);
  }

  [[nodiscard]] int signs_of_text(const SampleRow& row, bool apart) const {
    const std::size_t width = row.cells.width();
    const bool is_odd_in_width = 2 * width <= width_.value || width > width_.value + 1;
    return int{is_odd_in_width} + int{apart} + int{speaks_of_tables(row.text)} +
           int{is_unlike_symbols(row)};
  }

  const Sample* sample_;
  const Layout* layout_;
  Usual width_;
  std::map<std::string, std::set<std::string>> symbols_;
};

struct MarginLine {
  std::size_t index;
  Role role;
  SetAside::Reason reason;
  std::string_view as_what;
};

bool has_rare_blanks(const Sample& sample) {
  return share_of(sample.rows, [](const SampleRow& row) { return row.after_blank; }) < 0.5;
}

// The first lines, up to one that is plainly a row.
std::vector<MarginLine> lines_above(Margins& margins, const Sample& sample, Layout& layout) {
  const std::span<const SampleRow> rows = sample.rows;
  std::vector<MarginLine> lines;
  std::size_t doubtful = 0;
  for (std::size_t i = 0; i < rows.size() && doubtful < most_doubtful_lines; ++i) {
    if (margins.is_header(rows[i])) {
      layout.column_names = rows[i].cells.cells;
      // Words over numbers that neither count nor speak of tables are worth a warning.
      const bool is_plain = longest_run(layout.column_names).size() > 1 ||
                            share_of(layout.column_names, speaks_of_tables) > 0.5;
      lines.push_back({i, Role::aside,
                       is_plain ? SetAside::Reason::header : SetAside::Reason::title, "a header"});
      continue;
    }
    if (i + 1 == rows.size() || margins.is_labelled_alike(rows[i])) break;
    const Role as_sizes = layout.column_names.empty()
                              ? role_of_sizes(rows.subspan(i), sample.whole, layout)
                              : Role::row;
    if (as_sizes != Role::row) {
      // Sizes that are all points could also be what is left of a block.
      const bool is_plain =
          as_sizes == Role::aside && (!sample.whole || !margins.is_all_symbols(rows[i]));
      lines.push_back({i, as_sizes, is_plain ? SetAside::Reason::header : SetAside::Reason::title,
                       "a line of sizes"});
      break;
    }
    const auto next = rows.subspan(i + 1).first(std::min<std::size_t>(2, rows.size() - i - 1));
    const bool apart =
        (has_rare_blanks(sample) && std::ranges::any_of(next, &SampleRow::after_blank)) ||
        margins.is_header(rows[i + 1]);
    const Role role = margins.role_of(rows[i], apart, true);
    // Under a header, only a row can stand.
    if (role == Role::row || (!layout.column_names.empty() && rows[i].cells.width() == 1)) break;
    doubtful += role == Role::doubtful ? 1 : 0;
    lines.push_back({i, role, SetAside::Reason::title, "a title"});
  }
  return lines;
}

void add_lines_below(Margins& margins, const Sample& sample, std::vector<MarginLine>& lines) {
  const std::size_t first = lines.empty() ? 0 : lines.back().index + 1;
  std::size_t doubtful = 0;
  for (std::size_t i = sample.rows.size() - 1; i > first + 1 && doubtful < most_doubtful_lines;
       --i) {
    const bool apart =
        has_rare_blanks(sample) && (sample.rows[i].after_blank || sample.rows[i - 1].after_blank);
    Role role = margins.role_of(sample.rows[i], apart, false);
    if (role == Role::row) break;
    // A last card that was cut short is likelier than a footer of one plain word.
    const std::string_view text = trimmed(sample.rows[i].text);
    if (!apart && !speaks_of_tables(text) && text.find(' ') == npos) role = Role::doubtful;
    doubtful += role == Role::doubtful ? 1 : 0;
    lines.push_back({i, role, SetAside::Reason::footer, "a footer"});
  }
}

// A title that comes again stands between two designs, or at the top of a page.
void drop_skipped_rows(Sample& sample, const Layout& layout) {
  if (layout.skipped.empty()) return;
  std::vector<SampleRow> kept;
  bool after_title = false;
  for (SampleRow& row : sample.rows) {
    if (layout.skipped.contains(row.place) ||
        layout.titles.contains(title_pattern(row.text, layout.numeric))) {
      after_title = true;
    } else {
      row.after_blank |= std::exchange(after_title, false) && !kept.empty();
      kept.push_back(std::move(row));
    }
  }
  sample.rows = std::move(kept);
}

std::string advice_on(const SampleRow& row, const MarginLine& line) {
  const std::string doubt =
      fmt::format("line {} does not fit as a card, and the rest is valid without it", row.line);
  if (line.reason == SetAside::Reason::footer)
    return fmt::format("{}: put # before it if it is a remark, or say {} if it is a card", doubt,
                       option_name("strict"));
  return fmt::format("{}: say {} if it is a header, or {} if it is a card", doubt,
                     option_name("header_lines", std::to_string(row.line)),
                     option_name("header_lines", std::to_string(row.line - 1)));
}

}  // namespace

std::string title_pattern(std::string_view line, bool among_numbers) {
  std::string pattern(trimmed(line));
  if (among_numbers && !pattern.empty() && is_letter(pattern[0])) std::erase_if(pattern, is_digit);
  return pattern;
}

void skip_row(const SampleRow& row, Layout& layout, SetAside::Reason reason,
              std::string_view as_what) {
  constexpr std::size_t most_named = 5;
  if (layout.skipped.size() < most_named)
    layout.guesses.push_back(fmt::format("line {} is {}", row.line, as_what));
  layout.skipped.emplace(row.place, reason);
}

std::optional<Layout> guess_margins(const Input& input, Sample& sample, const ReadOptions& options,
                                    Layout& layout) {
  layout.numeric = share_of(sample.body(), [](const SampleRow& row) {
                     return share_of(row.cells.cells, [](const std::string& cell) {
                              return cell.empty() || is_digit(cell[0]);
                            }) > 0.6;
                   }) >= 0.8;
  if (options.strict) return std::nullopt;
  Margins margins(sample, layout);
  std::vector<MarginLine> lines;
  if (!options.header_lines) lines = lines_above(margins, sample, layout);
  if (sample.whole) add_lines_below(margins, sample, lines);
  for (const MarginLine& line : lines) {
    if (line.role != Role::aside) continue;
    const SampleRow& row = sample.rows[line.index];
    skip_row(row, layout, line.reason, line.as_what);
    if (line.reason != SetAside::Reason::footer)
      layout.titles.emplace(title_pattern(row.text, layout.numeric), line.reason);
  }
  std::optional<Layout> without_doubtful;
  for (const MarginLine& line : lines) {
    if (line.role != Role::doubtful) continue;
    if (!without_doubtful) {
      without_doubtful = layout;
      without_doubtful->only_if_valid = true;
      without_doubtful->deciding_advice = advice_on(sample.rows[line.index], line);
    }
    skip_row(sample.rows[line.index], *without_doubtful, line.reason, line.as_what);
  }
  drop_skipped_rows(sample, layout);
  if (sample.rows.empty()) input.fail(0, "is empty but for titles");
  return without_doubtful;
}

}  // namespace fano::detail
