// The lines of a list that are no rows: comments, titles, a header, a line of sizes and footers.
//
// The idea is that a row is made of symbols, which other rows have too, and a title is not. The
// guesses here need not be safe, since the audit looks again at each line that they set aside. A
// line that looks like both stays a row, and is called doubtful.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/grid.hpp"

namespace fano::detail {
namespace {

using Reason = SetAside::Reason;

bool is_capital_or_digit(char letter) {
  return is_digit(letter) || (letter >= 'A' && letter <= 'Z');
}

// Lines that differ only in their numbers are one title, as "Design 1" and "Design 2" are. Lines
// that start with a number, or that are as wide as a row of words, must be the same throughout.
std::string pattern_of(const Grid& grid, std::size_t row, bool numbers_vary) {
  std::string pattern = grid.label_of(row);
  for (const std::string& cell : grid.spelt(row)) pattern += cell + ' ';
  if (numbers_vary && !is_digit(pattern[0])) std::erase_if(pattern, is_digit);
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

  // Of a row that stands in the table `times` over.
  std::size_t symbols_in(std::size_t row, std::size_t times) {
    return std::ranges::count_if(grid_->cells_of(row), [&](Cell cell) {
      const Cell in_lower_case =
          cell > empty_cell ? grid_->find(lower_case(grid_->spelling_of(cell))) : cell;
      return is_symbol(cell, times) || (in_lower_case != cell && is_symbol(in_lower_case));
    });
  }

 private:
  void count() {
    of_spellings_.resize(grid_->spellings().size());
    const std::size_t first = grid_->first_column();
    for (std::size_t row = 0; row < grid_->rows.size(); ++row) {
      if (grid_->rows[row].is_marked) continue;
      for (std::size_t column = 0; const Cell cell : grid_->cells_of(row)) {
        if (cell >= empty_cell) ++of_spellings_[cell - empty_cell];
        // A number in front of words is rather a label.
        if (column++ != first && cell < empty_cell && !is_numeric_) ++of_numbers_[cell];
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

  // `inner` is the neighbour of `row` on the side of the other rows. Nothing if it is plainly a
  // row.
  std::optional<Margin> margin_at(std::size_t row, std::size_t inner) {
    const Grid& grid = *grid_;
    const bool is_above = inner > row;
    const std::size_t width = grid.rows[row].width;
    Margin margin{row, is_above ? Reason::title : Reason::footer,
                  is_above ? "a title" : "a footer"};
    margin.is_apart = is_apart(std::max(row, inner), is_above);
    const auto cells = grid.cells_of(row);
    const auto numerals = static_cast<std::size_t>(
        std::ranges::count_if(cells, [&](Cell cell) { return grid.is_numeral(cell); }));
    if (width_ < 2 || is_labelled_alike(row, inner)) return std::nullopt;
    // A line with nothing in the columns that the user picked is an empty card, unless it stands
    // off.
    if (width == 0 && !grid.rows[row].is_labelled &&
        !(is_above && (margin.is_apart || is_header(inner))))
      return std::nullopt;
    if (is_above && is_header(row))
      return Margin{row, Reason::header, "a header", false, false, true};
    if (numerals == width && width > 0 && !grid.rows[row].is_labelled)
      return is_above ? as_sizes(row) : std::nullopt;
    if (is_numeric_) {
      const bool starts_as_row = is_digits(first_cell(row)) &&
                                 grid.is_numeral(grid.at(row, first_ + 1)) &&
                                 !grid.rows[row].is_labelled;
      const std::size_t symbols = occurrences_.symbols_in(row, times(row));
      if (starts_as_row || (width == width_ && 2 * symbols > width)) return std::nullopt;
      margin.is_doubtful = 2 * symbols > width;
      // Words over numbers name their columns.
      margin.is_header =
          is_above && symbols == 0 && width > 1 && width + 1 >= width_ && width <= width_;
      return margin;
    }
    const std::size_t symbols = occurrences_.symbols_in(row, times(row));
    // The cards of a small deck have few symbols in common.
    const auto is_dense = [&](std::size_t other) {
      return 2 * occurrences_.symbols_in(other, 1) > width_;
    };
    if (symbols > 0 &&
        (2 * symbols >= width || share_of(typical_places(grid.rows.size()), is_dense) < 0.5))
      return std::nullopt;
    // A last line that is shaped and spelt as a card is one, from some other deck.
    if (!is_above && width == width_ && !margin.is_apart &&
        std::ranges::none_of(grid.text_of(row), is_capital_or_digit))
      return std::nullopt;
    margin.is_underlined = is_above && is_underlined(row);
    margin.is_header = is_above && width > 1 && (margin.is_underlined || are_rows_numbered(inner));
    if (margin.is_header && names_a_block(first_cell(row))) margin.reason = Reason::header;
    margin.is_doubtful =
        (symbols > 0 || (width == width_ && !margin.is_apart) || grid.rows[row].is_labelled) &&
        !margin.is_header;
    return margin;
  }

  // It counts the columns, as in "Symbol 1, Symbol 2", with something that is no symbol.
  bool is_header(std::size_t row) {
    const Grid& grid = *grid_;
    const std::vector<std::string> cells = grid.spelt(row);
    const auto run = longest_run(cells);
    if (grid.rows[row].is_labelled || 2 * run.size() < grid.rows[row].width || run.empty())
      return false;
    if (run[0] == run[1] && run.size() < 3) return false;
    const auto first = static_cast<std::size_t>(run.data() - cells.data());
    if (is_numeric_ && is_digits(run[0])) {
      // 1, 2, 3 is the first card of many a deck. It is a header only beside a corner over labels.
      return first == first_ + 1 && first + run.size() == cells.size() && run[0] != run[1] &&
             !grid.is_numeral(grid.at(row, first_)) && are_rows_numbered(row + 1);
    }
    const std::size_t own = times(row) * (run[0] == run[1] ? run.size() : 1);
    for (std::size_t column = first; column < first + run.size(); ++column) {
      if (occurrences_.is_symbol(grid.at(row, column), own)) return false;
    }
    return grid.rows.size() > 1 || names_a_point(run[0]);
  }

 private:
  [[nodiscard]] std::size_t times(std::size_t row) const {
    return 1 + repeats_of(*grid_, row).size();
  }

  [[nodiscard]] bool is_underlined(std::size_t row) const {
    return std::ranges::any_of(grid_->set_aside, [&](const SetAside& part) {
      return part.line == grid_->rows[row].line + 1 && part.text.find("--") != npos;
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
           as_number(first.substr(stem_of(first).size())).value_or(0) <= 1;
  }

  // It has a label with the word that the others have, or its first cell goes on with their count.
  [[nodiscard]] bool is_labelled_alike(std::size_t row, std::size_t inner) const {
    const Grid& grid = *grid_;
    if (grid.rows[row].is_labelled)
      return stem_of(grid.label_of(row)) == stem_of(grid.label_of(inner)) &&
             grid.rows[inner].is_labelled;
    const std::string upper = first_cell(std::min(row, inner));
    return is_next(upper, first_cell(std::max(row, inner))) && !(is_numeric_ && is_digits(upper)) &&
           grid.rows[inner].width == width_;
  }

  // A first line such as "57 8" has the number of rows or of symbols, or promises more rows.
  [[nodiscard]] std::optional<Margin> as_sizes(std::size_t row) const {
    constexpr std::size_t most_sizes = 5;
    const Grid& grid = *grid_;
    const auto sizes = grid.cells_of(row);
    // pandas heads its columns 0,1,2.
    if (sizes.size() == width_ && grid.text_of(row).starts_with("0,") &&
        longest_run(grid.spelt(row)).size() == width_)
      return Margin{row, Reason::header, "a header", true};
    if (sizes.size() > most_sizes || grid.rows.size() < row + 3) return std::nullopt;
    RowRange blocks{row + 1, row + 2};
    while (blocks.last < grid.rows.size() &&
           (grid.rows[blocks.last].width != sizes.size() || !grid.rows[blocks.last].is_after_gap) &&
           !std::ranges::equal(grid.cells_of(blocks.last), sizes))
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
    const bool agree =
        sizes.size() == width_ ? sizes[0] == points && std::ranges::all_of(sizes, fits)
        : sizes.size() == 1
            ? is_total(largest) || largest == width_ || largest + 1 == width_
            : std::ranges::any_of(sizes, is_total) && std::ranges::all_of(sizes, fits);
    const bool promise_more = sizes.size() != width_ && sizes.size() > 1 &&
                              largest > blocks.size() && largest < empty_cell &&
                              (sizes[0] == sizes[1] || (sizes.size() + 1 < width_ &&
                                                        std::ranges::count(sizes, width_) > 0));
    if (!agree && !promise_more) return std::nullopt;
    // Numbers that may all be symbols are worth a warning.
    return Margin{row,
                  largest <= points && blocks.size() <= points ? Reason::title : Reason::header,
                  "a line of sizes"};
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
  char mark = 0;
  grid.rearrange([&](std::size_t row) {
    if (!grid.rows[row].is_marked) return Grid::Fate::stays;
    const std::string first = grid.spelling_of(grid.at(row, 0));
    const std::string unmarked(
        trimmed(first.substr(std::min(first.find_first_not_of("#%/"), first.size()))));
    const std::size_t own_width = grid.rows[row].width;
    // "#red, owl, bus" and "#N/A, 5, 7" are rows. "# owl, bus, cup" has been commented out.
    const bool has_symbols = 2 * occurrences.symbols_in(row, 0) >= own_width &&
                             own_width + 1 >= width && own_width <= width + 1;
    const bool is_commented_out =
        unmarked.empty() ? first.size() == 1 && (grid.is_numeric() || own_width != width)
                         : occurrences.is_symbol(grid.find(unmarked)) || unmarked.find(':') != npos;
    if (occurrences.is_symbol(grid.at(row, 0)) || (has_symbols && !is_commented_out))
      return Grid::Fate::stays;
    grid.set_aside.push_back(set_aside_as(Reason::comment, grid.rows[row].line, grid.text_of(row)));
    mark = trimmed(grid.text_of(row))[0];
    return Grid::Fate::goes;
  });
  for (GridRow& row : grid.rows) row.is_marked = false;
  if (mark != 0) add_once(grid.guesses, fmt::format("lines that start with {} are comments", mark));
}

std::vector<Margin> margins_of(const Grid& grid, bool above, bool below) {
  // More lines than these at either end are no margin, but something else that the file holds.
  constexpr std::size_t most_margins = 20;
  MarginFinder finder(grid);
  std::vector<Margin> margins;
  std::size_t row = 0;
  for (; above && row < std::min(grid.rows.size(), most_margins); ++row) {
    const bool is_last = row + 1 == grid.rows.size();
    const auto margin = !is_last ? finder.margin_at(row, row + 1)
                        : finder.is_header(row) && names_a_point(grid.spelt(row).back())
                            ? std::optional(Margin{row, Reason::header, "a header"})
                            : std::nullopt;
    if (!margin) break;
    // Only the line next to the rows can be their header.
    for (Margin& earlier : margins) {
      earlier.is_apart |= margin->is_header;
      earlier.is_header = false;
    }
    margins.push_back(*margin);
    if (margin->reason == Reason::header) break;
  }
  const std::size_t first_row = margins.size();
  for (row = grid.rows.size() - 1;
       below && row > first_row + 1 && row + most_margins >= grid.rows.size(); --row) {
    const auto margin = finder.margin_at(row, row - 1);
    if (!margin) break;
    margins.push_back(*margin);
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

}  // namespace fano::detail
