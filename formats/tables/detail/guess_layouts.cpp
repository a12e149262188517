// Which cells of a grid make which blocks: labels, columns or rows, Latin squares, and where one
// design ends. The questions are asked in turn. Where the grid's shape settles one, every layout so
// far is changed. Where it does not, each gets a rival with the other answer, and jobs/reading
// chooses among them with the verifier's help.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {
namespace {

Evidence strong_if(bool holds) { return holds ? Evidence::strong : Evidence::none; }
Evidence fair_if(bool holds) { return holds ? Evidence::fair : Evidence::none; }

// Whether ignoring case could merge symbols: two spellings differ only in case, or one is a number
// with zeros that another may lack.
bool case_varies(const Grid& grid) {
  std::unordered_map<std::string, std::string_view> spellings;
  return std::ranges::any_of(grid.spellings(), [&](const std::string& spelling) {
    const auto [entry, is_new] =
        spellings.try_emplace(design_formats::loose_key(spelling), spelling);
    return text::is_digits(entry->first) ||
           (!is_new && text::name_key(entry->second, false) != text::name_key(spelling, false));
  });
}

// Whether the row repeats cells more than one slip would explain. Such a row is no card, but may be
// a row of a table whose columns are cards, or of squares side by side.
bool repeats_symbols(const Grid& grid, std::size_t row) {
  return grid.symbol_count({row, row + 1}) + 1 < grid.rows[row].width;
}

// Gives a rival that has the same cells the advice to show if it cannot be told from the first.
void ask(Layout& layout, const Message& doubt, const std::string& one, const std::string& other) {
  if (!layout.reading.deciding_advice.empty()) return;
  layout.reading.deciding_advice =
      clauses({doubt, if_offered({"say {option} or {other_option}", one, other})}, ": ");
  layout.reading.uses_same_cells = true;
}

auto gaps_mean(BlankLines meaning) {
  return [meaning](Layout& layout) {
    if (!layout.is_transposed) layout.blank_lines = meaning;
  };
}

class LayoutGuesser {
 public:
  LayoutGuesser(Layout first, const design_formats::ReadContext& context)
      : grid_(first.grid.get()),
        context_(&context),
        options_(&context.options),
        groups_(grid_->groups()),
        layouts_{std::move(first)} {}

  std::vector<Layout> of_matrix() {
    const MatrixStyle& style = *grid_->matrix;
    Layout& first = layouts_[0];
    if (!options_->strict) first.rows = rows_by_labels(*grid_);
    if (first.rows == Rows::blocks && !options_->rows)
      first.reading.guesses.emplace_back("its rows are blocks, not points");
    first.stacked_rows = style.declared_rows;
    if (style.declared_rows > 0 || (style.is_sparse && !options_->blank_lines))
      return std::move(layouts_);
    settle_gaps(false);
    grid_->guesswork.of_extent = groups_.size() == 1 && grid_->labels.empty();
    if (grid_->guesswork.of_extent) offer_stack();
    // A stack of planes can also be read the other way round, as one design with a larger λ. Few
    // mean that, so the stack goes first.
    if (layouts_.back().stacked_rows > 0 && options_->rows != Rows::blocks)
      std::ranges::reverse(layouts_);
    return std::move(layouts_);
  }

  std::vector<Layout> of_list() {
    const Grid& grid = *grid_;
    const auto counted = longest_run(grid.header);
    const bool are_columns_cards =
        options_->transpose.value_or(!counted.empty() && names_a_block(counted[0]));
    const bool do_rows_repeat =
        grid.rows.size() > 1 && share_of(typical_places(grid.rows.size()), [&](std::size_t row) {
                                  return repeats_symbols(grid, row);
                                }) >= 0.5;
    settle_columns(are_columns_cards || do_rows_repeat);
    if (decide(context_->expect_squares ? std::optional(true) : std::nullopt,
               strong_if(!are_columns_cards &&
                         has_squares(grid, layouts_[0].label_column, do_rows_repeat)),
               "the rows make Latin squares", [](Layout& layout) { layout.has_squares = true; }))
      return std::move(layouts_);
    if (settle_transposition(are_columns_cards || do_rows_repeat)) {
      decide(told_that(BlankLines::separate_designs),
             fair_if(groups_.size() > 1 && groups_[0].size() > 1), "blank lines separate designs",
             [](Layout& layout) { layout.blank_lines = BlankLines::separate_designs; });
      if (groups_.size() == 1) offer_stack();
    } else if (!decide(told_that(BlankLines::parallel_classes),
                       strong_if(has_parallel_classes(grid)),
                       "blank lines separate parallel classes",
                       gaps_mean(BlankLines::parallel_classes))) {
      settle_gaps(groups_.size() > 1 &&
                  could_be_one_deck(grid, layouts_[0].label_column.has_value()));
    }
    decide(options_->ignore_case, fair_if(case_varies(grid)), {},
           [](Layout& layout) { layout.ignores_case = true; });
    return std::move(layouts_);
  }

 private:
  // Answers one question, for all layouts so far. `told` is the user's answer, which overrides the
  // evidence. Strong evidence applies `change` to every layout; weaker evidence adds a changed copy
  // of each as a rival. `guess` tells the user of it. Returns true if the change was made outright.
  bool decide(std::optional<bool> told, Evidence evidence, const Message& guess,
              const std::function<void(Layout&)>& change) {
    if (told || options_->strict) evidence = strong_if(told == true);
    if (evidence == Evidence::none) return false;
    std::vector<Layout> changed = layouts_;
    for (Layout& layout : changed) {
      change(layout);
      layout.reading.only_if_valid |= evidence == Evidence::faint;
      if (told || guess.empty()) continue;
      layout.reading.guesses.push_back(guess);
      layout.is_guessed = true;
    }
    if (evidence == Evidence::strong) layouts_.clear();
    std::ranges::move(changed, std::back_inserter(layouts_));
    return evidence == Evidence::strong;
  }

  [[nodiscard]] std::optional<bool> told_that(BlankLines meaning) const {
    return options_->blank_lines ? std::optional(options_->blank_lines == meaning) : std::nullopt;
  }

  void offer_stack() {
    const std::size_t rows = stacked_rows(*grid_);
    decide({}, fair_if(rows > 0), {"each design has {count} rows", rows},
           [&](Layout& layout) { layout.stacked_rows = rows; });
  }

  void settle_columns(bool are_columns_cards) {
    if (grid_->rows[typical_places(grid_->rows.size())[0]].is_labelled ||
        !options_->columns.empty())
      return;
    const std::size_t first = grid_->first_column();
    ColumnRoles roles = guess_columns(*grid_, are_columns_cards);
    if (options_->label_column == true) {
      roles.labels = first;
      std::erase(roles.remarks, first);
    }
    layouts_[0].remark_columns = roles.remarks;
    decide(options_->label_column, roles.evidence,
           roles.labels == first ? Message("the first column names the rows")
                                 : Message("column {column} names the rows", roles.labels + 1),
           [&](Layout& layout) { layout.label_column = roles.labels; });
  }

  // Decides whether the columns are the cards, and returns true if that is settled. A full deck in
  // columns is wider than it is tall. A few cards may not be, but then their shared symbol often
  // shows as a repeat in the first row.
  bool settle_transposition(bool is_sure) {
    const std::size_t rows = grid_->rows.size();
    const std::size_t width = grid_->usual_width();
    const bool is_possible =
        rows > 2 && (width > rows || (4 * width > rows && repeats_symbols(*grid_, 0)));
    return decide(options_->transpose, is_sure ? Evidence::strong : fair_if(is_possible),
                  "each column is a card", [&](Layout& layout) {
                    layout.is_transposed = true;
                    if (!is_sure)
                      ask(layout, "it is broken if each row is a card, and valid if each column is",
                          option_name("no_transpose"), option_name("transpose"));
                  });
  }

  // Decides whether blank lines separate designs. They do, unless all rows together could be one
  // deck. The other answer is kept as a rival, except where the first two groups are whole designs.
  void settle_gaps(bool could_be_one) {
    const auto separate = gaps_mean(BlankLines::separate_designs);
    decide(told_that(BlankLines::separate_designs), Evidence::none, {}, separate);
    // A table that is double-spaced has a gap above most rows.
    if (options_->blank_lines || groups_.size() == 1 || 2 * groups_.size() > grid_->rows.size())
      return;
    if (!could_be_one) {
      decide({}, Evidence::strong, {}, separate);
      if (!is_whole_design(*grid_, groups_[0]) || !is_whole_design(*grid_, groups_[1]))
        decide({}, Evidence::faint, "blank lines mean nothing", gaps_mean(BlankLines::nothing));
      return;
    }
    decide({}, Evidence::faint, "blank lines separate designs", [&](Layout& layout) {
      separate(layout);
      ask(layout, "it is broken as one deck, and valid as several",
          option_name("blank_lines", "nothing"), option_name("blank_lines", "designs"));
    });
    for (Layout& layout : layouts_) {
      if (layout.blank_lines == BlankLines::nothing && !options_->strict)
        layout.reading.guesses.emplace_back("blank lines mean nothing");
    }
  }

  Grid* grid_;
  const design_formats::ReadContext* context_;
  const ReadOptions* options_;
  std::vector<RowRange> groups_;
  std::vector<Layout> layouts_;
};

}  // namespace

void add_layouts(Layout first, const design_formats::ReadContext& context,
                 std::vector<Layout>& layouts) {
  if (first.grid->rows.empty()) return;
  const bool is_matrix = first.grid->matrix.has_value();
  LayoutGuesser guesser(std::move(first), context);
  std::ranges::move(is_matrix ? guesser.of_matrix() : guesser.of_list(),
                    std::back_inserter(layouts));
}

}  // namespace fano::detail::tables
