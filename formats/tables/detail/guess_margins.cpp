// Finds the margins of a list: the lines that are not rows, such as comments, titles, a header, a
// line of sizes and footers.
//
// The idea is that a row is made of symbols, which other rows have too, and a title is not. So the
// main test of a line is how many of its cells occur elsewhere in the table. The lesser signs are
// its width beside the usual one, a blank line that sets it apart, and a rule under it.
//
// margins_of() peels lines off the top, and then off the bottom, and stops at the first that is a
// row. It asks these questions of each, in MarginFinder::margin_at():
//
//   1. Is it labelled like its neighbour, as "Card 1" is above "Card 2"? Then it is a row.
//   2. Does it count the columns, as "Symbol 1, Symbol 2" does? Then it is the header.
//   3. Is it all numbers? Then it is a row, unless it is at the top and gives the design's sizes.
//   4. Otherwise its symbols decide. A table of numbers and a table of words have separate rules,
//      since in the first a mere word stands out, and in the second it does not.
//
// The guesses need not be safe, since the audit looks again at each line that they set aside. A
// line that looks like both a margin and a row is called doubtful. It stays a row, and
// guess_rows.cpp also tries the table without it, to see whether the verdict hangs on it.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/grid.hpp"

namespace fano::detail::tables {
namespace {

using Reason = SetAside::Reason;

bool is_capital_or_digit(char letter) {
  return text::is_digit(letter) || (letter >= 'A' && letter <= 'Z');
}

// The text of a row, in a form that is equal for repeats of one title. With `numbers_vary` its
// digits are dropped, so that "Design 1" and "Design 2" match; but not if it starts with a number,
// as a row of data would.
std::string pattern_of(const Grid& grid, std::size_t row, bool numbers_vary) {
  std::string pattern = grid.label_of(row);
  for (const std::string& cell : grid.spelt(row)) pattern += cell + ' ';
  const bool starts_with_word =
      !text::trimmed(pattern).empty() && !text::is_digit(text::trimmed(pattern)[0]);
  if (numbers_vary && starts_with_word) std::erase_if(pattern, text::is_digit);
  return pattern;
}

// The later rows that repeat `row`, as a header does on every page, or a title above each design.
std::vector<std::size_t> repeats_of(const Grid& grid, std::size_t row) {
  // A line of words that is as wide as a card may be a card, so it must be repeated exactly.
  const bool numbers_vary = grid.is_numeric() || grid.rows[row].width < grid.usual_width();
  const std::string pattern = pattern_of(grid, row, numbers_vary);
  std::vector<std::size_t> repeats;
  for (std::size_t other = row + 1; other < grid.rows.size(); ++other) {
    // The width and the first cell are quick tests, which spare making most patterns.
    if (grid.rows[other].width == grid.rows[row].width &&
        (grid.at(other, 0) == grid.at(row, 0) ||
         (numbers_vary && grid.at(other, 0) > empty_cell)) &&
        pattern_of(grid, other, numbers_vary) == pattern)
      repeats.push_back(other);
  }
  return repeats;
}

// Tells symbols from other cells, by how often each occurs in the rows that are not marked as
// comments. The counts are made on first use.
class Occurrences {
 public:
  explicit Occurrences(const Grid& grid) : grid_(&grid), is_numeric_(grid.is_numeric()) {}

  // Whether the cell occurs more than `own` times, which are its occurrences in the line that
  // is being judged. In a table of numbers, every number counts as a symbol.
  bool is_symbol(Cell cell, std::size_t own = 0) {
    if (cell == empty_cell) return false;
    if (is_numeric_ && grid_->is_numeral(cell)) return true;
    if (of_spellings_.empty()) count();
    return (cell < empty_cell ? of_numbers_[cell] : of_spellings_[cell - empty_cell]) > own;
  }

  // How many of a row's cells other rows have too, as they are or in lower case. `times` says
  // how often the row itself went into the counts: more than once for a title that is repeated, and
  // 0 for a row that is marked as a comment.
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
    // A number in front of words is no symbol if it counts the rows, as it does when most are one
    // more than the one above.
    constexpr double most_rows = 0.6;
    const std::size_t first = grid_->first_column();
    const auto counts_on = [&](std::size_t row) {
      return row > 0 && grid_->at(row - 1, first) + 1 == grid_->at(row, first);
    };
    const bool has_labels = share_of(typical_places(grid_->rows.size()), counts_on) > most_rows;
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

// Judges single lines of a grid.
class MarginFinder {
 public:
  explicit MarginFinder(const Grid& grid)
      : grid_(&grid),
        occurrences_(grid),
        width_(grid.usual_width()),
        first_(grid.first_column()),
        is_numeric_(grid.is_numeric()) {}

  // The margin that `row` is, or nothing if it is a row. `inner` is its neighbour on the side of
  // the other rows: the one below for a line at the top, and the one above for a line at the
  // bottom.
  std::optional<Margin> margin_at(std::size_t row, std::size_t inner) {
    const GridRow& line = grid_->rows[row];
    const bool is_above = inner >= row;
    if (width_ < 2 || is_labelled_alike(row, inner)) return std::nullopt;
    if (is_above && is_header(row))
      return Margin{.row = row, .reason = Reason::header, .is_header = true};
    Margin margin{.row = row,
                  .reason = is_above ? Reason::title : Reason::footer,
                  .as_what = is_above ? Message("a title") : Message("a footer"),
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

  // Whether the row counts the columns with cells that are not symbols. At least half of it must be
  // a run, which counts up as in "Symbol 1, Symbol 2", or repeats as in "Symbol, Symbol, Symbol".
  bool is_header(std::size_t row) {
    const Grid& grid = *grid_;
    const std::vector<std::string> cells = grid.spelt(row);
    const auto run = longest_run(cells);
    const std::size_t width = grid.rows[row].width;
    if (grid.rows[row].is_labelled || run.empty() || 2 * run.size() < width) return false;
    const bool repeats = run[0] == run[1];
    const auto first = static_cast<std::size_t>(run.data() - cells.data());
    // Two equal cells may be a slip in a card. Bare numbers must count up, to the end of the line.
    if ((repeats && run.size() < 3) ||
        (text::is_digits(run[0]) && (repeats || first + run.size() < cells.size())))
      return false;
    if (is_numeric_ && text::is_digits(run[0])) {
      // 1, 2, 3 is the first card of many a deck. It is a header only if the rows below are
      // numbered too, and their numbers have a column of their own. The corner above that is then
      // empty or a word; or it is left out, as pandas prints it.
      const bool has_corner = first == first_ + 1 && !grid.is_numeral(grid.at(row, first_));
      const bool lacks_corner = run.size() == width && width + 1 == width_ &&
                                grid.rows[row].is_indented && run[0] == first_cell(row + 1);
      return (has_corner || lacks_corner) && are_rows_numbered(row + 1);
    }
    const std::size_t own = copies_of(row) * (repeats ? run.size() : 1);
    return std::ranges::none_of(grid.cells_of(row).subspan(first, run.size()),
                                [&](Cell cell) { return occurrences_.is_symbol(cell, own); });
  }

  // Whether a line between the rows may be a heading, such as "Tuesday" or the number of a design.
  // It must be shorter than a row, and either be one cell after a gap or have no symbol.
  bool may_be_heading(std::size_t row) {
    const GridRow& line = grid_->rows[row];
    if (line.width == 0 || line.width >= width_ || line.is_labelled) return false;
    const bool starts_group = line.width == 1 && (row == 0 || line.is_after_gap);
    return starts_group || occurrences_.symbols_in(row, 1) == 0;
  }

 private:
  // Judges a line that has words or a label, in a table of numbers. It is a margin, unless it
  // starts with two numbers as a row does, or is a card in all but a word or two.
  std::optional<Margin> among_numbers(Margin margin) {
    const GridRow& line = grid_->rows[margin.row];
    const std::size_t symbols = occurrences_.symbols_in(margin.row, copies_of(margin.row));
    const bool starts_as_row = !line.is_labelled && text::is_digits(first_cell(margin.row)) &&
                               grid_->is_numeral(grid_->at(margin.row, first_ + 1));
    const bool is_mostly_symbols = 2 * symbols > line.width;
    // "Total, 7, 7, 7" has one number again and again, which a card does not.
    const bool is_as_card = is_mostly_symbols && line.width == width_ &&
                            grid_->symbol_count({margin.row, margin.row + 1}) + 1 >= width_;
    if (starts_as_row || is_as_card) return std::nullopt;
    // A line that is mostly numbers may be a damaged card, but those of "C(13,4,2)" are parameters.
    margin.is_doubtful = is_mostly_symbols && grid_->text_of(margin.row).find('(') == text::npos;
    // A line of words alone, as wide as the rows or underlined, names their columns.
    const bool is_as_wide = line.width == width_ || line.width + 1 == width_;
    margin.is_header = margin.reason == Reason::title && symbols == 0 && line.width > 1 &&
                       (is_as_wide || margin.is_underlined);
    return margin;
  }

  // Judges a line in a table of words. It is a row if at least half of its cells are symbols. With
  // fewer it is a margin, but a doubtful one if it has any, or is shaped like a row.
  std::optional<Margin> among_words(Margin margin, std::size_t inner) {
    const Grid& grid = *grid_;
    const GridRow& line = grid.rows[margin.row];
    const bool is_above = margin.reason == Reason::title;
    // A word over the rows' numbers is a heading, even if it is a symbol too.
    const bool heads_numbers = is_above && !line.is_labelled && are_rows_numbered(inner);
    std::size_t symbols = occurrences_.symbols_in(margin.row, copies_of(margin.row));
    if (heads_numbers && symbols == 1 && names_a_block(first_cell(margin.row))) symbols = 0;
    // In a small deck most rows have few cells that occur again. There one symbol makes a row.
    const auto is_dense = [&](std::size_t other) {
      return 2 * occurrences_.symbols_in(other, 1) > width_;
    };
    if (symbols > 0 &&
        (2 * symbols >= line.width || share_of(typical_places(grid.rows.size()), is_dense) < 0.5))
      return std::nullopt;
    const bool is_shaped_as_row =
        (line.width == width_ || (line.is_labelled && line.width > 0)) && !margin.is_apart;
    // A last line with a card's shape, and with no capital or digit as a footer would have, is a
    // card, though perhaps from another deck.
    if (!is_above && is_shaped_as_row &&
        std::ranges::none_of(grid.text_of(margin.row), is_capital_or_digit))
      return std::nullopt;
    margin.is_header = line.width > 1 && (margin.is_underlined || heads_numbers);
    if (margin.is_header && names_a_block(first_cell(margin.row))) margin.reason = Reason::header;
    margin.is_doubtful = (symbols > 0 || is_shaped_as_row) && !margin.is_header;
    return margin;
  }

  // How often the row stands in the table, with its repeats.
  [[nodiscard]] std::size_t copies_of(std::size_t row) const {
    return 1 + repeats_of(*grid_, row).size();
  }

  // Whether the next line is the rule under the header of a Markdown table.
  [[nodiscard]] bool is_underlined(std::size_t row) const {
    return std::ranges::any_of(grid_->set_aside, [&](const SetAside& part) {
      return part.line == grid_->rows[row].line + 1 && part.reason == Reason::comment &&
             part.text.find('|') != text::npos;
    });
  }

  // Whether a blank line sets a margin off from the rows. `lower` is the lower of the margin and
  // its inner neighbour. The gap may be between those two, or one line further in, as under a title
  // of two lines. It means nothing if most rows have one.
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

  // Whether the first cells from this row on start a count, at 0 or 1, or at some letter.
  [[nodiscard]] bool are_rows_numbered(std::size_t first_row) const {
    const std::string first = first_cell(first_row);
    return is_next(first, first_cell(first_row + 1)) &&
           text::as_number(first.substr(stem_of(first).size())).value_or(0) <= 1;
  }

  // Whether the row has a label with the same word as its neighbour's, or its first cell and its
  // neighbour's count on. Among numbers, bare numbers that do so prove nothing.
  [[nodiscard]] bool is_labelled_alike(std::size_t row, std::size_t inner) const {
    const Grid& grid = *grid_;
    if (grid.rows[row].is_labelled)
      return stem_of(grid.label_of(row)) == stem_of(grid.label_of(inner)) &&
             grid.rows[inner].is_labelled;
    const std::string upper = first_cell(std::min(row, inner));
    return is_next(upper, first_cell(std::max(row, inner))) &&
           !(is_numeric_ && text::is_digits(upper)) && grid.rows[inner].width == width_;
  }

  // Judges a line of numbers at the top, such as "57 8". It is a line of sizes if its numbers agree
  // with the design below it. It also is if it has the usual form of one and promises more rows
  // than there are, as in a file that was cut off. Otherwise it is a row.
  [[nodiscard]] std::optional<Margin> as_sizes(std::size_t row) const {
    constexpr std::size_t most_sizes = 5;
    const Grid& grid = *grid_;
    std::vector<Cell> sizes;
    std::ranges::remove_copy(grid.cells_of(row), std::back_inserter(sizes), empty_cell);
    // pandas heads its columns 0,1,2, which could also be a card, so that is doubtful.
    if (sizes.size() == width_ && grid.text_of(row).starts_with("0,") &&
        longest_run(grid.spelt(row)).size() == width_)
      return Margin{row, Reason::header, "a header", true};
    if (sizes.size() > most_sizes || grid.rows.size() < row + 3) return std::nullopt;
    // The design that it would describe ends before the next line like it.
    RowRange blocks{row + 1, row + 2};
    while (blocks.last < grid.rows.size() &&
           (grid.rows[blocks.last].width != sizes.size() || !grid.rows[blocks.last].is_after_gap) &&
           !std::ranges::equal(grid.cells_of(blocks.last), grid.cells_of(row)))
      ++blocks.last;
    // A line as wide as a card must give the points and then the blocks. The points are tested
    // below, once they are counted.
    if (sizes.size() == width_ && (width_ < 3 || sizes[1] != blocks.size())) return std::nullopt;
    const Cell largest = std::ranges::max(sizes);
    const std::size_t points = grid.symbol_count(blocks, std::size_t{2} * largest);
    // A total is the number of blocks or of points. A slip may have brought in one symbol more.
    const auto is_total = [&](Cell size) {
      return size == blocks.size() || size == points || size + 1 == points;
    };
    // Any other number must be no larger than a block, as k and lambda are, or be the number of
    // blocks through a point.
    const auto fits = [&](Cell size) {
      return is_total(size) || size <= width_ || size * points == blocks.size() * width_;
    };
    // A lone number may be the order of a plane, or the size of its lines.
    const bool is_order = sizes.size() == 1 && (largest == width_ || largest + 1 == width_);
    const bool agree =
        is_order || (std::ranges::any_of(sizes, is_total) && std::ranges::all_of(sizes, fits));
    // The usual forms: two equal numbers first, or a short line that has the size of a block.
    const bool has_usual_form =
        sizes.size() > 1 && (sizes[0] == sizes[1] ||
                             (sizes.size() + 1 < width_ && std::ranges::count(sizes, width_) > 0));
    const bool promise_more = has_usual_form && largest > blocks.size() && largest < empty_cell;
    if ((!agree && !promise_more) || (sizes.size() == width_ && sizes[0] != points))
      return std::nullopt;
    // If the numbers could all be symbols, the line is reported as a title, which gives a warning.
    // If they are also all different, and as many as a card has, it is doubtful.
    const bool may_be_symbols = largest <= points && blocks.size() <= points;
    return Margin{.row = row,
                  .reason = may_be_symbols ? Reason::title : Reason::header,
                  .as_what = "a line of sizes",
                  .is_doubtful = may_be_symbols && grid.symbol_count({row, row + 1}) == width_ &&
                                 sizes.size() == width_,
                  .may_be_symbols = may_be_symbols};
  }

  const Grid* grid_;
  Occurrences occurrences_;
  std::size_t width_;
  std::size_t first_;
  bool is_numeric_;
};

}  // namespace

// A line that starts with #, % or // is marked when it is read, but may be a row whose first symbol
// starts so. It stays if that first cell occurs in other rows. It also stays if it has about a
// row's width and mostly symbols, unless it looks like a row that was commented out.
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
  if (mark != 0)
    add_once(grid.guesses,
             Message("lines that start with {mark} are comments", std::string(1, mark)));
}

std::vector<Margin> margins_of(const Grid& grid, bool has_top) {
  // More lines than these at either end are no margin, but something else that the file holds.
  constexpr std::size_t most_margins = 20;
  MarginFinder finder(grid);
  std::vector<Margin> margins;
  RowRange rows{0, grid.rows.size()};
  while (has_top && rows.size() > 0 && rows.first < most_margins) {
    // The only line that is left is a card, unless it is a header with a word for "symbol".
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
  // Then the footers, from the bottom up. At least two rows are left.
  for (; rows.size() > 2 && rows.last + most_margins > grid.rows.size(); --rows.last) {
    const auto margin = finder.margin_at(rows.last - 1, rows.last - 2);
    if (!margin) break;
    margins.push_back(*margin);
  }
  // Last, headings between the rows. Repeats of a margin are known already, and go with it. Any
  // other heading is doubtful.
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
    // Each repeat of a title or a header is set aside too, and acts as a gap.
    for (const std::size_t repeat : repeats_of(grid, margin.row)) {
      by_row.emplace(repeat, margin);
      grid.rows[repeat].is_after_gap = true;
    }
  }
  for (const auto& [row, margin] : by_row) {
    std::vector<std::string> cells = grid.spelt(row);
    cells.insert(cells.begin(), grid.label_of(row));
    grid.note(margin.reason, margin.is_header ? Message("a header") : margin.as_what,
              grid.text_of(row),
              {grid.rows[row].line, std::move(cells), margin.reason != Reason::footer,
               margin.is_apart, margin.is_underlined});
  }
  grid.rearrange(
      [&](std::size_t row) { return by_row.contains(row) ? Grid::Fate::goes : Grid::Fate::stays; });
}

}  // namespace fano::detail::tables
