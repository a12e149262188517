// Which cells of a grid make which blocks: labels, columns or rows, Latin squares, and where one
// design ends. The questions are asked in turn. Where the grid's shape settles one, every layout so
// far is changed. Where it does not, each gets a rival with the other answer, and jobs/reading
// chooses among them with the verifier's help.
#include <set>
#include <unordered_set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail {
namespace {

enum class Evidence : std::uint8_t {
  none,
  faint,   // a rival, which counts only if it is valid
  fair,    // a rival, which may also explain a broken file better
  strong,  // no rival
};

// How often each cell occurs in some rows, if that is the same for all; else 0.
std::size_t even_count(const Grid& grid, RowRange range, std::size_t& symbols) {
  std::unordered_map<Cell, std::size_t> counts;
  for (const Cell cell : grid.cells_of(range)) ++counts[cell];
  counts.erase(empty_cell);
  symbols = counts.size();
  const std::size_t count = counts.empty() ? 0 : counts.begin()->second;
  return std::ranges::all_of(counts, [&](const auto& entry) { return entry.second == count; })
             ? count
             : 0;
}

// Whether the rows could be one design of a stack. Each column of a matrix, or each symbol of
// blocks in columns, must occur equally often, and the pairs must come out even.
bool is_layer(const Grid& grid, RowRange range) {
  const std::size_t cells = grid.cells_of(range).size();
  const std::size_t width = grid.rows[range.first].width;
  if (width == 0 || cells % width != 0) return false;
  const std::size_t size = cells / width;
  if (grid.matrix && (range.size() > width || size < 2 ||
                      cells * (size - 1) % (range.size() * (range.size() - 1)) != 0))
    return false;
  std::size_t symbols = 0;
  return even_count(grid, range, symbols) > 1 && symbols > 1 &&
         (grid.matrix || cells * (size - 1) % (symbols * (symbols - 1)) == 0);
}

// The fewest rows of which a table is a stack, or 0. One of the first three designs may be broken.
std::size_t stacked_rows(const Grid& grid) {
  const std::size_t most_rows = std::min<std::size_t>(grid.rows.size() / 2, grid.usual_width());
  for (std::size_t rows = grid.matrix ? 3 : 2; rows <= most_rows; ++rows) {
    const std::size_t tried = std::min<std::size_t>(grid.rows.size() / rows, 3);
    std::size_t layers = 0;
    for (std::size_t i = 0; i < tried && layers + 1 >= i; ++i)
      layers += is_layer(grid, {i * rows, (i + 1) * rows}) ? 1 : 0;
    if (layers > 1 || (layers == 1 && grid.rows.size() == 2 * rows)) return rows;
  }
  return 0;
}

class LayoutGuesser {
 public:
  LayoutGuesser(Layout first, const ReadContext& context)
      : grid_(first.grid.get()),
        context_(&context),
        options_(&context.options),
        groups_(grid_->groups()),
        width_(grid_->usual_width()),
        layouts_{std::move(first)} {}

  std::vector<Layout> of_matrix() {
    const MatrixStyle& style = *grid_->matrix;
    layouts_[0].rows = options_->strict ? std::nullopt : rows_by_labels(*grid_);
    layouts_[0].stacked_rows = style.declared_rows;
    if (layouts_[0].rows == Rows::blocks && !options_->rows)
      layouts_[0].reading.guesses.emplace_back("its rows are blocks, not points");
    if (style.declared_rows > 0) return std::move(layouts_);
    settle_gaps(style.is_sparse);
    grid_->guesswork.of_extent = groups_.size() == 1 && grid_->labels.empty() && !style.is_sparse;
    const std::size_t known = layouts_.size();
    if (grid_->guesswork.of_extent) offer_stack(Evidence::fair);
    // Planes in a stack are also, the other way round, one design with a larger λ. Few mean that.
    if (options_->rows != Rows::blocks)
      std::rotate(layouts_.begin(), layouts_.begin() + static_cast<std::ptrdiff_t>(known),
                  layouts_.end());
    return std::move(layouts_);
  }

  std::vector<Layout> of_list() {
    const bool do_rows_repeat = grid_->rows.size() > 1 &&
                                share_of(typical_places(grid_->rows.size()), [&](std::size_t row) {
                                  return row_repeats(row) > 1;
                                }) >= 0.5;
    const auto run = longest_run(grid_->header);
    // No card has several of its symbols twice, but the rows of squares side by side do.
    const bool are_columns_cards =
        options_->transpose.value_or(!run.empty() && names_a_block(run[0]));
    settle_columns(are_columns_cards || do_rows_repeat);
    if (decide(context_->expect_squares ? std::optional(true) : std::nullopt,
               are_columns_cards ? Evidence::none : squares(do_rows_repeat),
               "the rows make Latin squares", [](Layout& layout) { layout.has_squares = true; }))
      return std::move(layouts_);
    if (settle_transposition(are_columns_cards ||
                             (do_rows_repeat && options_->transpose != false))) {
      // The rows of one card may be spaced out, so gaps separate designs only where that is valid.
      decide(told_that(BlankLines::separate_designs),
             groups_.size() > 1 && groups_[0].size() > 1 ? Evidence::fair : Evidence::none,
             "blank lines separate designs",
             [](Layout& layout) { layout.blank_lines = BlankLines::separate_designs; });
      if (groups_.size() == 1) offer_stack(Evidence::fair);
    } else if (!decide(told_that(BlankLines::parallel_classes), parallel_classes(),
                       "blank lines separate parallel classes",
                       [](Layout& layout) { layout.blank_lines = BlankLines::parallel_classes; })) {
      settle_gaps(could_be_one_deck());
    }
    decide(options_->ignore_case, case_varies(), "",
           [](Layout& layout) { layout.ignores_case = true; });
    return std::move(layouts_);
  }

 private:
  // Makes a change, or offers it. Returns true if it is made outright.
  bool decide(std::optional<bool> told, Evidence evidence, std::string_view guess,
              const std::function<void(Layout&)>& change) {
    if (options_->strict) evidence = Evidence::none;
    if (told) evidence = *told ? Evidence::strong : Evidence::none;
    if (evidence == Evidence::none) return false;
    std::vector<Layout> changed = layouts_;
    for (Layout& layout : changed) {
      change(layout);
      if (!told && !guess.empty()) layout.reading.guesses.emplace_back(guess);
      layout.is_guessed |= !told && !guess.empty();
      layout.reading.only_if_valid |= evidence == Evidence::faint;
    }
    if (evidence == Evidence::strong) layouts_.clear();
    std::ranges::move(changed, std::back_inserter(layouts_));
    return evidence == Evidence::strong;
  }

  // For a rival with the same cells, which only a whole design settles.
  static void ask(Layout& layout, std::string advice) {
    if (!layout.reading.deciding_advice.empty()) return;
    layout.reading.deciding_advice = std::move(advice);
    layout.reading.uses_same_cells = true;
  }

  [[nodiscard]] std::optional<bool> told_that(BlankLines meaning) const {
    return options_->blank_lines ? std::optional(options_->blank_lines == meaning) : std::nullopt;
  }

  [[nodiscard]] std::size_t row_repeats(std::size_t row) const {
    return grid_->rows[row].width - grid_->symbol_count({row, row + 1});
  }

  void offer_stack(Evidence evidence) {
    const std::size_t rows = options_->strict ? 0 : stacked_rows(*grid_);
    if (rows == 0) return;
    decide({}, evidence, fmt::format("each design has {} rows", rows),
           [&](Layout& layout) { layout.stacked_rows = rows; });
  }

  [[nodiscard]] std::vector<Cell> column(std::size_t place) const {
    std::vector<Cell> cells(grid_->rows.size());
    for (std::size_t row = 0; row < cells.size(); ++row) cells[row] = grid_->at(row, place);
    return cells;
  }

  // Whether nearly all cells differ within the first design. A card entered twice may bring its
  // number along.
  [[nodiscard]] bool names_each_row(std::size_t place) const {
    const std::size_t rows =
        2 * groups_.size() > grid_->rows.size() ? grid_->rows.size() : groups_[0].size();
    std::unordered_set<Cell> names;
    for (std::size_t row = 0; row < rows && 5 * (row - names.size()) <= rows; ++row)
      names.insert(grid_->at(row, place));
    return 5 * names.size() >= 4 * rows;
  }

  // The columns that hold no symbols. What the header says beats the look of the first column.
  void settle_columns(bool are_columns_cards) {
    const Grid& grid = *grid_;
    const auto use_labels = [&](std::size_t place, Evidence evidence) {
      decide(options_->label_column, evidence,
             place == grid.first_column() ? "the first column names the rows"
                                          : fmt::format("column {} names the rows", place + 1),
             [&](Layout& layout) { layout.label_column = place; });
    };
    if (grid.rows[typical_places(grid.rows.size())[0]].is_labelled || !options_->columns.empty())
      return;
    const std::size_t first = grid.first_column();
    const auto run = longest_run(grid.header);
    // R leaves out the corner above the labels.
    const bool lacks_corner = !run.empty() && run.size() == grid.header.size() &&
                              run.size() + 1 == width_ && names_each_row(first);
    if (lacks_corner && !are_columns_cards) return use_labels(first, Evidence::strong);
    if (run.empty() || options_->label_column == true)
      return use_labels(first, first_column_as_labels(are_columns_cards));

    const auto counted = static_cast<std::size_t>(run.data() - grid.header.data());
    std::unordered_set<Cell> symbols;
    for (std::size_t place = counted; place < counted + run.size(); ++place)
      std::ranges::copy(column(place), std::inserter(symbols, symbols.end()));
    symbols.erase(empty_cell);
    for (std::size_t place = first; place < grid.header.size(); ++place) {
      if (place >= counted && place < counted + run.size()) continue;
      const bool is_label = place == first || names_a_block(grid.header[place]) ||
                            std::ranges::is_sorted(column(place));
      if (is_label && !layouts_[0].label_column && names_each_row(place)) {
        use_labels(place, Evidence::strong);
      } else if (!grid.header[place].empty() &&
                 share_of(column(place), [&](Cell cell) { return symbols.contains(cell); }) < 0.5) {
        layouts_[0].remark_columns.push_back(place);
      }
    }
    if (counted == first && !are_columns_cards && first_column_as_labels(false) == Evidence::strong)
      use_labels(first, Evidence::strong);
  }

  [[nodiscard]] Evidence first_column_as_labels(bool are_columns_cards) const {
    const Grid& grid = *grid_;
    const std::size_t place = grid.first_column();
    if (width_ < 2 || grid.are_cells_characters || !names_each_row(place)) return Evidence::none;
    const std::vector<Cell> labels = column(place);
    const std::unordered_set<Cell> distinct(labels.begin(), labels.end());
    bool recurs = false;
    for (std::size_t row = 0; row < labels.size() && !recurs; ++row) {
      const auto cells = grid.cells_of(row);
      recurs =
          cells.size() > place && std::ranges::any_of(cells.subspan(place + 1), [&](Cell cell) {
            return cell != empty_cell && distinct.contains(cell);
          });
    }
    // The steps from one label to the next, of which a few may be missing or repeated.
    std::size_t steps = 0;
    std::size_t rises = 0;
    for (std::size_t row = 1; row < labels.size(); ++row) {
      steps += is_next(grid.spelling_of(labels[row - 1]), grid.spelling_of(labels[row])) ||
                       grid.rows[row].is_after_gap
                   ? 1
                   : 0;
      rises += labels[row - 1] < labels[row] && labels[row] < empty_cell ? 1 : 0;
    }
    const std::string first = grid.spelling_of(labels[0]);
    const bool counts = labels.size() > 2 && steps + (labels.size() > 6 ? 3 : 1) >= labels.size() &&
                        (labels[0] <= 1 || labels[0] > empty_cell);
    const bool stands_out = share_of(labels, [&](Cell label) {
                              return grid.is_numeric() || !grid.is_numeral(label)
                                         ? names_a_block(grid.spelling_of(label))
                                         : labels.size() > 1;
                            }) == 1;
    if (!recurs && (counts || stands_out)) return Evidence::strong;
    if (!grid.header.empty() && (names_a_block(grid.header[place]) || grid.header[place].empty()) &&
        !are_columns_cards)
      return Evidence::strong;
    if (counts || stands_out) return Evidence::fair;
    return rises + 1 == labels.size() && labels.size() > width_ ? Evidence::faint : Evidence::none;
  }

  // The rows of a Latin square each order the same symbols, where a design has many more symbols
  // than a block holds.
  [[nodiscard]] Evidence squares(bool do_rows_repeat) const {
    const RowRange group = groups_[0];
    const std::size_t order = do_rows_repeat ? group.size() : width_;
    if (order < 3 || group.size() < 3 || width_ % order != 0 || layouts_[0].label_column)
      return Evidence::none;
    // A whole square has room for some slips. With fewer rows, it is cut off.
    const std::size_t slips = group.size() % order == 0 ? order / 3 : 0;
    const std::size_t symbols =
        grid_->symbol_count({0, std::min(group.size(), order)}, order + slips);
    const bool is_shaped =
        group.size() % order == 0 || (group.size() < order && 2 * group.size() > order);
    const bool is_one_card_again = std::ranges::equal(grid_->cells_of(0), grid_->cells_of(1));
    return is_shaped && !is_one_card_again && symbols + 1 >= order && symbols <= order + slips &&
                   (group.size() <= order ||
                    grid_->symbol_count(group, order + slips) <= order + slips) &&
                   (!do_rows_repeat || width_ > order)
               ? Evidence::strong
               : Evidence::none;
  }

  bool settle_transposition(bool is_sure) {
    const std::size_t rows = grid_->rows.size();
    const bool is_possible =
        rows > 2 && (width_ > rows || (rows < 4 * width_ && row_repeats(0) > 1));
    const Evidence evidence = is_sure       ? Evidence::strong
                              : is_possible ? Evidence::fair
                                            : Evidence::none;
    return decide(options_->transpose, evidence, "each column is a card", [&](Layout& layout) {
      layout.is_transposed = true;
      if (!is_sure)
        ask(layout,
            fmt::format(
                "it is broken if each row is a card, and valid if each column is: say {} or {}",
                option_name("no_transpose"), option_name("transpose")));
    });
  }

  // In most groups the blocks are disjoint, and cover all points.
  [[nodiscard]] Evidence parallel_classes() const {
    if (groups_.size() < 2 || groups_[0].size() < 2) return Evidence::none;
    const auto cells_in = [&](RowRange group) {
      std::size_t cells = 0;
      for (std::size_t row = group.first; row < group.last; ++row) cells += grid_->rows[row].width;
      return cells;
    };
    const std::size_t points = cells_in(groups_[0]);
    const auto is_partition = [&](std::size_t index) {
      const RowRange group = groups_[index];
      return group.size() > 1 && cells_in(group) == points &&
             9 * grid_->symbol_count(group) >= 8 * points;
    };
    return share_of(typical_places(groups_.size()), is_partition) >= 0.5 &&
                   2 * grid_->symbol_count({0, grid_->rows.size()}, 2 * points) < 3 * points
               ? Evidence::strong
               : Evidence::none;
  }

  // The groups have cards of one size, and together not many more than one deck has.
  [[nodiscard]] bool could_be_one_deck() const {
    const auto has_other_cards = [&](RowRange group) {
      std::vector<std::size_t> widths;
      for (std::size_t row = group.first; row < group.last; ++row)
        widths.push_back(grid_->rows[row].width);
      return group.size() > 2 && mode_of(widths).value != width_;
    };
    const std::size_t size = width_ - (layouts_[0].label_column ? 1 : 0);
    return size > 1 && 2 * grid_->rows.size() <= 3 * plane_size(size - 1) &&
           std::ranges::none_of(groups_, has_other_cards);
  }

  void settle_gaps(bool could_be_one) {
    const auto separate = [](Layout& layout) {
      if (!layout.is_transposed) layout.blank_lines = BlankLines::separate_designs;
    };
    if (options_->blank_lines) {
      decide(told_that(BlankLines::separate_designs), {}, "", separate);
      return;
    }
    // A table that is double-spaced has a gap above most rows.
    if (options_->strict || groups_.size() == 1 || 2 * groups_.size() > grid_->rows.size()) return;
    if (could_be_one) {
      for (Layout& layout : layouts_)
        layout.reading.guesses.emplace_back("blank lines mean nothing");
      decide({}, grid_->matrix ? Evidence::none : Evidence::faint, "blank lines separate designs",
             [&](Layout& layout) {
               separate(layout);
               ask(layout,
                   fmt::format("it is broken as one deck, and valid as several: say {} or {}",
                               option_name("blank_lines", "nothing"),
                               option_name("blank_lines", "designs")));
             });
      return;
    }
    std::ranges::for_each(layouts_, separate);
    if (is_whole_design(*grid_, groups_[0]) && is_whole_design(*grid_, groups_[1])) return;
    decide({}, Evidence::faint, "blank lines mean nothing",
           [](Layout& layout) { layout.blank_lines = BlankLines::nothing; });
  }

  // Two spellings differ only in case, or one is a number with zeros that another may lack.
  [[nodiscard]] Evidence case_varies() const {
    std::unordered_map<std::string, std::string_view> spellings;
    for (const std::string& spelling : grid_->spellings()) {
      const auto [entry, is_new] = spellings.try_emplace(loose_key(spelling), spelling);
      if (is_digits(entry->first) ||
          (!is_new && name_key(entry->second, false) != name_key(spelling, false)))
        return Evidence::fair;
    }
    return Evidence::none;
  }

  Grid* grid_;
  const ReadContext* context_;
  const ReadOptions* options_;
  std::vector<RowRange> groups_;
  std::size_t width_;
  std::vector<Layout> layouts_;
};

// Whether indented lines continue the one before: that must make the rows equal in length.
Evidence wrapped_lines(const Grid& grid) {
  if (grid.rows[0].is_indented || std::ranges::none_of(grid.rows, &GridRow::is_indented))
    return Evidence::none;
  std::vector<std::size_t> apart;
  std::vector<std::size_t> joined;
  for (const GridRow& row : grid.rows) {
    apart.push_back(row.width);
    if (joined.empty() || row.is_after_gap || !row.is_indented) joined.push_back(0);
    joined.back() += row.width;
  }
  joined.pop_back();  // The last row may be cut off.
  constexpr double even = 0.8;
  const Mode before = mode_of(apart);
  const Mode after = mode_of(joined);
  if (after.share < even) return Evidence::none;
  if (before.share < even) return Evidence::strong;
  // A few long rows wrap, or every row wraps into equal parts.
  return after.value != before.value || after.share > before.share ? Evidence::fair
                                                                   : Evidence::none;
}

void join_lines(Grid& grid) {
  grid.rearrange([&](std::size_t row) {
    return row > 0 && grid.rows[row].is_indented && !grid.rows[row].is_after_gap
               ? Grid::Fate::joins
               : Grid::Fate::stays;
  });
}

std::string advice_on(const Grid& grid, const Margin& margin) {
  const std::uint64_t line = grid.rows[margin.row].line;
  const std::string doubt =
      fmt::format("line {} does not fit as a card, and the rest is valid without it", line);
  if (margin.reason == SetAside::Reason::footer)
    return fmt::format("{}: put # before it if it is a remark, or say {} if it is a card", doubt,
                       option_name("strict"));
  return fmt::format("{}: say {} if it is a header, or {} if it is a card", doubt,
                     option_name("header_lines", std::to_string(line)),
                     option_name("header_lines", std::to_string(line - 1)));
}

// The layouts of a grid whose lines are joined as they should be.
std::vector<Layout> layouts_of_rows(const Input& input, const std::shared_ptr<Grid>& grid,
                                    const ReadContext& context) {
  const ReadOptions& options = context.options;
  std::vector<Margin> margins;
  if (!options.strict) margins = margins_of(*grid, !options.header_lines, true);
  std::optional<Layout> rival;
  if (const auto doubtful = std::ranges::find_if(margins, &Margin::is_doubtful);
      doubtful != margins.end()) {
    rival = {.grid = std::make_shared<Grid>(*grid),
             .reading = {.only_if_valid = true, .deciding_advice = advice_on(*grid, *doubtful)}};
    set_margins_aside(*rival->grid, margins);
    std::erase_if(margins, [](const Margin& margin) { return margin.is_doubtful; });
  }
  set_margins_aside(*grid, margins);
  if (grid->rows.empty()) input.fail(0, "is empty but for titles");
  std::vector<Layout> layouts = LayoutGuesser({grid}, context).of_list();
  const bool may_be_numbered = layouts.back().is_transposed && grid->header.empty() &&
                               !options.header_lines && !options.strict && grid->rows.size() > 2 &&
                               longest_run(grid->spelt(0)).size() + 1 >= grid->rows[0].width &&
                               grid->at(0, 1) != grid->at(0, 2);
  if (may_be_numbered) {
    // The numbers of the cards may stand above their columns, among symbols that are numbers too.
    Layout numbered{std::make_shared<Grid>(*grid)};
    set_margins_aside(*numbered.grid, std::vector{Margin{0, SetAside::Reason::header, "a header",
                                                         false, false, true}});
    ReadContext transposed = context;
    transposed.options.transpose = true;
    std::ranges::move(LayoutGuesser(numbered, transposed).of_list(), std::back_inserter(layouts));
  }
  if (rival && !rival->grid->rows.empty())
    std::ranges::move(LayoutGuesser(*rival, context).of_list(), std::back_inserter(layouts));
  return layouts;
}

}  // namespace

bool is_whole_design(const Grid& grid, RowRange range) {
  if (grid.matrix) return range.size() > 2 && is_layer(grid, range);
  std::size_t points = 0;
  const std::size_t size = grid.rows[range.first].width;
  return even_count(grid, range, points) > 0 && size > 1 && points > size &&
         range.size() >= points && range.size() * pairs_among(size) % pairs_among(points) == 0;
}

std::vector<Layout> guess_layouts(const Input& input, const std::shared_ptr<Grid>& grid,
                                  const ReadContext& context) {
  settle_comments(*grid);
  if (grid->rows.empty())
    input.fail(0, grid->leftovers.lines.empty() ? "is empty but for comments and separators"
                                                : "is empty but for titles");
  if (grid->matrix) return LayoutGuesser({grid}, context).of_matrix();
  const std::optional<bool> told = context.options.join_lines;
  const Evidence wrapped = told                     ? (*told ? Evidence::strong : Evidence::none)
                           : context.options.strict ? Evidence::none
                                                    : wrapped_lines(*grid);
  if (wrapped == Evidence::none) return layouts_of_rows(input, grid, context);
  const auto joined = wrapped == Evidence::strong ? grid : std::make_shared<Grid>(*grid);
  join_lines(*joined);
  if (!told) joined->guesses.emplace_back("indented lines continue the one before");
  joined->guesswork.of_layout |= !told;
  std::vector<Layout> layouts;
  if (wrapped != Evidence::strong) layouts = layouts_of_rows(input, grid, context);
  std::ranges::move(layouts_of_rows(input, joined, context), std::back_inserter(layouts));
  return layouts;
}

}  // namespace fano::detail
