// The lines of a list that are no rows: comments, titles, a header, a line of sizes and footers.
//
// The idea is that a row is made of symbols, which other rows have too, and a title is not. The
// guesses here need not be safe, since the audit looks again at each line that they set aside. A
// line that looks like both stays a row, and is called doubtful.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/grid.hpp"

namespace fano::detail::tables {
namespace {

using Reason = SetAside::Reason;

bool is_capital_or_digit(char letter) {
  return text::is_digit(letter) || (letter >= 'A' && letter <= 'Z');
}

// Lines that differ only in their numbers are one title, as "Design 1" and "Design 2" are. Lines
// that start with a number, or that are as wide as a row of words, must be the same throughout.
std::string pattern_of(const Grid& grid, std::size_t row, bool numbers_vary) {
  std::string pattern = grid.label_of(row);
  for (const std::string& cell : grid.spelt(row)) pattern += cell + ' ';
  const bool starts_with_word =
      !text::trimmed(pattern).empty() && !text::is_digit(text::trimmed(pattern)[0]);
  if (numbers_vary && starts_with_word) std::erase_if(pattern, text::is_digit);
  return pattern;
}

// The rows below `row` that repeat it, as the header does on every page.
std::vector<std::size_t> repeats_of(const Grid& grid, std::size_t row) {
  const bool numbers_vary = grid.is_numeric() || grid.rows[row].width < grid.usual_width();
  const std::string pattern = pattern_of(grid, row, numbers_vary);
  std::vector<std::size_t> repeats;
  for (std::size_t other = row + 1; other < grid.rows.size(); ++other) {
    if (grid.rows[other].width == grid.rows[row].width &&
        (grid.at(other, 0) == grid.at(row, 0) ||
         (numbers_vary && grid.at(other, 0) > empty_cell)) &&
        pattern_of(grid, other, numbers_vary) == pattern)
      repeats.push_back(other);
  }
  return repeats;
}

// How often each cell occurs in the rows that are not marked as comments.
class Occurrences {
 public:
  explicit Occurrences(const Grid& grid) : grid_(&grid), is_numeric_(grid.is_numeric()) {}

  // Whether it occurs more than `own` times. Among numbers, every number counts as a symbol.
  bool is_symbol(Cell cell, std::size_t own = 0) {
    if (cell == empty_cell) return false;
    if (is_numeric_ && grid_->is_numeral(cell)) return true;
    if (of_spellings_.empty()) count();
    return (cell < empty_cell ? of_numbers_[cell] : of_spellings_[cell - empty_cell]) > own;
  }

  // The cells of a row that other rows have too, if need be in lower case. The row stands in the
  // table `times` over.
  std::size_t symbols_in(std::size_t row, std::size_t times) {
    std::unordered_map<Cell, std::size_t> own;
    for (const Cell cell : grid_->cells_of(row)) own[cell] += times;
    return std::ranges::count_if(grid_->cells_of(row), [&](Cell cell) {
      const Cell in_lower_case =
          cell > empty_cell ? grid_->find(lower_case(grid_->spelling_of(cell))) : cell;
      return is_symbol(cell, own[cell]) || (in_lower_case != cell && is_symbol(in_lower_case));
    });
  }

 private:
  void count() {
    of_spellings_.resize(grid_->spellings().size());
    // A number in front of words is no symbol if it counts the rows.
    const std::size_t first = grid_->first_column();
    const bool has_labels =
        share_of(typical_places(grid_->rows.size()), [&](std::size_t row) {
          return row > 0 && grid_->at(row - 1, first) + 1 == grid_->at(row, first);
        }) > 0.6;
    for (std::size_t row = 0; row < grid_->rows.size(); ++row) {
      if (grid_->rows[row].is_marked) continue;
      for (std::size_t column = 0; const Cell cell : grid_->cells_of(row)) {
        const bool is_label = column++ == first && has_labels;
        if (cell >= empty_cell) ++of_spellings_[cell - empty_cell];
        if (cell < empty_cell && !is_numeric_ && !is_label) ++of_numbers_[cell];
      }
    }
  }

  const Grid* grid_;
  bool is_numeric_;
  std::vector<std::size_t> of_spellings_;
  std::unordered_map<Cell, std::size_t> of_numbers_;
};

class MarginFinder {
 public:
  explicit MarginFinder(const Grid& grid)
      : grid_(&grid),
        occurrences_(grid),
        width_(grid.usual_width()),
        first_(grid.first_column()),
        is_numeric_(grid.is_numeric()) {}

  // `inner` is the neighbour of `row` on the side of the other rows. Returns nothing for a row.
  std::optional<Margin> margin_at(std::size_t row, std::size_t inner) {
    const GridRow& line = grid_->rows[row];
    const bool is_above = inner >= row;
    if (width_ < 2 || is_labelled_alike(row, inner)) return std::nullopt;
    if (is_above && is_header(row))
      return Margin{.row = row, .reason = Reason::header, .is_header = true};
    Margin margin{.row = row,
                  .reason = is_above ? Reason::title : Reason::footer,
                  .as_what = is_above ? "a title" : "a footer",
                  .is_apart = is_apart(std::max(row, inner), is_above),
                  .is_underlined = is_above && is_underlined(row)};
    const auto is_numeral = [&](Cell cell) {
      return cell == empty_cell || grid_->is_numeral(cell);
    };
    if (!line.is_labelled && std::ranges::all_of(grid_->cells_of(row), is_numeral)) {
      if (!is_above) return std::nullopt;
      if (line.width > 0) return as_sizes(row);
      // With nothing in the columns that the user picked, it is an empty card unless it stands off.
      if (!margin.is_apart && !is_header(inner)) return std::nullopt;
    }
    return is_numeric_ ? among_numbers(margin) : among_words(margin, inner);
  }

  // It counts the columns, as "Symbol 1, Symbol 2" does, with something that is no symbol.
  bool is_header(std::size_t row) {
    const Grid& grid = *grid_;
    const std::vector<std::string> cells = grid.spelt(row);
    const auto run = longest_run(cells);
    const std::size_t width = grid.rows[row].width;
    if (grid.rows[row].is_labelled || run.empty() || 2 * run.size() < width) return false;
    const bool repeats = run[0] == run[1];
    const auto first = static_cast<std::size_t>(run.data() - cells.data());
    if ((repeats && run.size() < 3) ||
        (text::is_digits(run[0]) && (repeats || first + run.size() < cells.size())))
      return false;
    if (is_numeric_ && text::is_digits(run[0])) {
      // 1, 2, 3 is the first card of many a deck. It is a header only beside numbers for the rows,
      // with a corner over them or, as pandas prints it, with a cell less.
      const bool has_corner = first == first_ + 1 && !grid.is_numeral(grid.at(row, first_));
      const bool lacks_corner = run.size() == width && width + 1 == width_ &&
                                grid.rows[row].is_indented && run[0] == first_cell(row + 1);
      return (has_corner || lacks_corner) && are_rows_numbered(row + 1);
    }
    const std::size_t own = times(row) * (repeats ? run.size() : 1);
    return std::ranges::none_of(grid.cells_of(row).subspan(first, run.size()),
                                [&](Cell cell) { return occurrences_.is_symbol(cell, own); });
  }

  // Whether a line between the rows may be a heading, such as "Tuesday" or the number of a design.
  bool may_be_heading(std::size_t row) {
    const GridRow& line = grid_->rows[row];
    if (line.width == 0 || line.width >= width_ || line.is_labelled) return false;
    const bool starts_group = line.width == 1 && (row == 0 || line.is_after_gap);
    return starts_group || occurrences_.symbols_in(row, 1) == 0;
  }

 private:
  std::optional<Margin> among_numbers(Margin margin) {
    const GridRow& line = grid_->rows[margin.row];
    const std::size_t symbols = occurrences_.symbols_in(margin.row, times(margin.row));
    const bool starts_as_row = !line.is_labelled && text::is_digits(first_cell(margin.row)) &&
                               grid_->is_numeral(grid_->at(margin.row, first_ + 1));
    const bool is_mostly_symbols = 2 * symbols > line.width;
    // "Total, 7, 7, 7" has one number again and again, which a card does not.
    const bool is_as_card = is_mostly_symbols && line.width == width_ &&
                            grid_->symbol_count({margin.row, margin.row + 1}) + 1 >= width_;
    if (starts_as_row || is_as_card) return std::nullopt;
    // The numbers of "C(13,4,2)" are parameters.
    margin.is_doubtful = is_mostly_symbols && grid_->text_of(margin.row).find('(') == text::npos;
    // Words over numbers name their columns.
    const bool is_as_wide = line.width == width_ || line.width + 1 == width_;
    margin.is_header = margin.reason == Reason::title && symbols == 0 && line.width > 1 &&
                       (is_as_wide || margin.is_underlined);
    return margin;
  }

  std::optional<Margin> among_words(Margin margin, std::size_t inner) {
    const Grid& grid = *grid_;
    const GridRow& line = grid.rows[margin.row];
    const bool is_above = margin.reason == Reason::title;
    // A word over the rows' numbers is a heading, even if it is a symbol too.
    const bool heads_numbers = is_above && !line.is_labelled && are_rows_numbered(inner);
    std::size_t symbols = occurrences_.symbols_in(margin.row, times(margin.row));
    if (heads_numbers && symbols == 1 && names_a_block(first_cell(margin.row))) symbols = 0;
    // The cards of a small deck have few symbols in common, so there one symbol makes a row.
    const auto is_dense = [&](std::size_t other) {
      return 2 * occurrences_.symbols_in(other, 1) > width_;
    };
    if (symbols > 0 &&
        (2 * symbols >= line.width || share_of(typical_places(grid.rows.size()), is_dense) < 0.5))
      return std::nullopt;
    const bool is_shaped_as_row =
        (line.width == width_ || (line.is_labelled && line.width > 0)) && !margin.is_apart;
    // A last line that is shaped and spelt as a card is one, from some other deck.
    if (!is_above && is_shaped_as_row &&
        std::ranges::none_of(grid.text_of(margin.row), is_capital_or_digit))
      return std::nullopt;
    margin.is_header = line.width > 1 && (margin.is_underlined || heads_numbers);
    if (margin.is_header && names_a_block(first_cell(margin.row))) margin.reason = Reason::header;
    margin.is_doubtful = (symbols > 0 || is_shaped_as_row) && !margin.is_header;
    return margin;
  }

  [[nodiscard]] std::size_t times(std::size_t row) const {
    return 1 + repeats_of(*grid_, row).size();
  }

  [[nodiscard]] bool is_underlined(std::size_t row) const {
    return std::ranges::any_of(grid_->set_aside, [&](const SetAside& part) {
      return part.line == grid_->rows[row].line + 1 && part.reason == Reason::comment &&
             part.text.find('|') != text::npos;
    });
  }

  // Whether a gap stands above `lower`, or one line further in, while most rows have none.
  [[nodiscard]] bool is_apart(std::size_t lower, bool is_above) const {
    const auto& rows = grid_->rows;
    const std::size_t further = is_above ? lower + 1 : lower - 1;
    return (rows[lower].is_after_gap ||
            (further < rows.size() && further > 0 && rows[further].is_after_gap)) &&
           share_of(rows, [](const GridRow& row) { return row.is_after_gap; }) < 0.5;
  }

  [[nodiscard]] std::string first_cell(std::size_t row) const {
    return row < grid_->rows.size() ? grid_->spelling_of(grid_->at(row, first_)) : "";
  }

  [[nodiscard]] bool are_rows_numbered(std::size_t first_row) const {
    const std::string first = first_cell(first_row);
    return is_next(first, first_cell(first_row + 1)) &&
           text::as_number(first.substr(stem_of(first).size())).value_or(0) <= 1;
  }

  // It has a label with the word that the others have, or its first cell goes on with their count.
  [[nodiscard]] bool is_labelled_alike(std::size_t row, std::size_t inner) const {
    const Grid& grid = *grid_;
    if (grid.rows[row].is_labelled)
      return stem_of(grid.label_of(row)) == stem_of(grid.label_of(inner)) &&
             grid.rows[inner].is_labelled;
    const std::string upper = first_cell(std::min(row, inner));
    return is_next(upper, first_cell(std::max(row, inner))) &&
           !(is_numeric_ && text::is_digits(upper)) && grid.rows[inner].width == width_;
  }

  // A first line such as "57 8" has the number of rows or of symbols, or promises more rows.
  [[nodiscard]] std::optional<Margin> as_sizes(std::size_t row) const {
    constexpr std::size_t most_sizes = 5;
    const Grid& grid = *grid_;
    std::vector<Cell> sizes;
    std::ranges::remove_copy(grid.cells_of(row), std::back_inserter(sizes), empty_cell);
    // pandas heads its columns 0,1,2.
    if (sizes.size() == width_ && grid.text_of(row).starts_with("0,") &&
        longest_run(grid.spelt(row)).size() == width_)
      return Margin{row, Reason::header, "a header", true};
    if (sizes.size() > most_sizes || grid.rows.size() < row + 3) return std::nullopt;
    RowRange blocks{row + 1, row + 2};
    while (blocks.last < grid.rows.size() &&
           (grid.rows[blocks.last].width != sizes.size() || !grid.rows[blocks.last].is_after_gap) &&
           !std::ranges::equal(grid.cells_of(blocks.last), grid.cells_of(row)))
      ++blocks.last;
    if (sizes.size() == width_ && (width_ < 3 || sizes[1] != blocks.size())) return std::nullopt;
    const Cell largest = std::ranges::max(sizes);
    const std::size_t points = grid.symbol_count(blocks, std::size_t{2} * largest);
    // A slip may have brought in a symbol of its own.
    const auto is_total = [&](Cell size) {
      return size == blocks.size() || size == points || size + 1 == points;
    };
    const auto fits = [&](Cell size) {
      return is_total(size) || size <= width_ || size * points == blocks.size() * width_;
    };
    const bool is_order = sizes.size() == 1 && (largest == width_ || largest + 1 == width_);
    const bool agree =
        is_order || (std::ranges::any_of(sizes, is_total) && std::ranges::all_of(sizes, fits));
    const bool is_shaped_so =
        sizes.size() > 1 && (sizes[0] == sizes[1] ||
                             (sizes.size() + 1 < width_ && std::ranges::count(sizes, width_) > 0));
    const bool promise_more = is_shaped_so && largest > blocks.size() && largest < empty_cell;
    if ((!agree && !promise_more) || (sizes.size() == width_ && sizes[0] != points))
      return std::nullopt;
    // Numbers that may all be symbols are worth a warning, and as many as a card has may be one.
    const bool may_be_symbols = largest <= points && blocks.size() <= points;
    return Margin{.row = row,
                  .reason = may_be_symbols ? Reason::title : Reason::header,
                  .as_what = "a line of sizes",
                  .is_doubtful = may_be_symbols && grid.symbol_count({row, row + 1}) == width_ &&
                                 sizes.size() == width_};
  }

  const Grid* grid_;
  Occurrences occurrences_;
  std::size_t width_;
  std::size_t first_;
  bool is_numeric_;
};

}  // namespace

void settle_comments(Grid& grid) {
  if (std::ranges::none_of(grid.rows, &GridRow::is_marked)) return;
  Occurrences occurrences(grid);
  const std::size_t width = grid.usual_width();
  const bool is_numeric = grid.is_numeric();
  char mark = 0;
  grid.rearrange([&](std::size_t row) {
    if (!grid.rows[row].is_marked) return Grid::Fate::stays;
    const std::string first = grid.spelling_of(grid.at(row, 0));
    const std::string unmarked(
        text::trimmed(first.substr(std::min(first.find_first_not_of("#%/"), first.size()))));
    const std::size_t own_width = grid.rows[row].width;
    // "#red, owl, bus" and "#N/A, 5, 7" are rows. "# owl, bus, cup" has been commented out.
    const bool has_symbols = own_width + 1 >= width && own_width <= width + 1 &&
                             2 * occurrences.symbols_in(row, 0) >= own_width;
    const bool is_commented_out =
        unmarked.empty()
            ? first.size() == 1 && (is_numeric || own_width != width)
            : occurrences.is_symbol(grid.find(unmarked)) || unmarked.find(':') != text::npos;
    if (occurrences.is_symbol(grid.at(row, 0)) || (has_symbols && !is_commented_out))
      return Grid::Fate::stays;
    grid.set_aside.push_back(
        text::set_aside_as(Reason::comment, grid.rows[row].line, grid.text_of(row)));
    mark = text::trimmed(grid.text_of(row))[0];
    return Grid::Fate::goes;
  });
  for (GridRow& row : grid.rows) row.is_marked = false;
  if (mark != 0) add_once(grid.guesses, fmt::format("lines that start with {} are comments", mark));
}

std::vector<Margin> margins_of(const Grid& grid, bool has_top) {
  // More lines than these at either end are no margin, but something else that the file holds.
  constexpr std::size_t most_margins = 20;
  MarginFinder finder(grid);
  std::vector<Margin> margins;
  RowRange rows{0, grid.rows.size()};
  while (has_top && rows.size() > 0 && rows.first < most_margins) {
    // A last line is a header only if it says so, or else a card.
    const bool may_be_margin = rows.size() > 1 || (finder.is_header(rows.first) &&
                                                   names_a_point(grid.spelt(rows.first).back()));
    const auto margin = may_be_margin
                            ? finder.margin_at(rows.first, std::min(rows.first + 1, rows.last - 1))
                            : std::nullopt;
    if (!margin) break;
    // Only the line next to the rows can be their header.
    for (Margin& earlier : margins) {
      earlier.is_apart |= margin->is_header;
      earlier.is_header = false;
    }
    margins.push_back(*margin);
    ++rows.first;
    if (margin->reason == Reason::header) break;
  }
  for (; rows.size() > 2 && rows.last + most_margins > grid.rows.size(); --rows.last) {
    const auto margin = finder.margin_at(rows.last - 1, rows.last - 2);
    if (!margin) break;
    margins.push_back(*margin);
  }
  std::vector<bool> is_repeat(grid.rows.size());
  for (const Margin& margin : margins) {
    for (const std::size_t row :
         margin.is_doubtful ? std::vector<std::size_t>() : repeats_of(grid, margin.row))
      is_repeat[row] = true;
  }
  for (std::size_t row = rows.first; row < rows.last; ++row) {
    if (!is_repeat[row] && finder.may_be_heading(row))
      margins.push_back({.row = row, .reason = Reason::footer, .is_doubtful = true});
  }
  return margins;
}

void set_margins_aside(Grid& grid, std::span<const Margin> margins) {
  if (margins.empty()) return;
  std::map<std::size_t, Margin> by_row;
  for (const Margin& margin : margins) {
    by_row.emplace(margin.row, margin);
    if (margin.is_header) grid.header = grid.spelt(margin.row);
    if (margin.reason == Reason::footer || margin.is_doubtful) continue;
    for (const std::size_t repeat : repeats_of(grid, margin.row)) {
      by_row.emplace(repeat, margin);
      grid.rows[repeat].is_after_gap = true;
    }
  }
  for (const auto& [row, margin] : by_row) {
    std::vector<std::string> cells = grid.spelt(row);
    cells.insert(cells.begin(), grid.label_of(row));
    grid.note(margin.reason, margin.is_header ? "a header" : margin.as_what, grid.text_of(row),
              {grid.rows[row].line, std::move(cells), margin.reason != Reason::footer,
               margin.is_apart, margin.is_underlined});
  }
  grid.rearrange(
      [&](std::size_t row) { return by_row.contains(row) ? Grid::Fate::goes : Grid::Fate::stays; });
}

}  // namespace fano::detail::tables
