// Which lines of a grid are its rows. Comments and margins are taken out, and wrapped lines are
// joined. Where that is in doubt, the other answer gets a copy of the grid, with layouts of its
// own.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail::tables {
namespace {

// Comments such as "# design 2" stand between designs. Others, such as "# orbit 2", stand inside
// one, and then the rows between them are no whole design.
void make_gaps_of_comments(Grid& grid) {
  std::vector<std::size_t> starts{0};
  for (const SetAside& part : grid.set_aside) {
    const auto below = std::ranges::lower_bound(grid.rows, part.line, {}, &GridRow::line);
    if (part.reason == SetAside::Reason::comment && below != grid.rows.end() &&
        below->line != part.line)
      starts.push_back(below - grid.rows.begin());
  }
  starts.push_back(grid.rows.size());
  std::ranges::sort(starts);
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  if (starts.size() < 3 ||
      (!is_whole_design(grid, {0, starts[1]}) && !is_whole_design(grid, {starts[1], starts[2]})))
    return;
  for (const std::size_t row : std::span(starts).subspan(1, starts.size() - 2))
    grid.rows[row].is_after_gap = true;
}

bool continues_row(const Grid& grid, std::size_t row) {
  return row > 0 && grid.rows[row].is_indented && !grid.rows[row].is_after_gap;
}

// Whether indented lines continue the one before: that must make the rows equal in length.
Evidence wrapped_lines(const Grid& grid) {
  if (grid.rows[0].is_indented || std::ranges::none_of(grid.rows, &GridRow::is_indented))
    return Evidence::none;
  std::vector<std::size_t> apart;
  std::vector<std::size_t> joined;
  for (std::size_t row = 0; row < grid.rows.size(); ++row) {
    apart.push_back(grid.rows[row].width);
    if (!continues_row(grid, row)) joined.push_back(0);
    joined.back() += grid.rows[row].width;
  }
  joined.pop_back();  // The last row may be cut off.
  constexpr double nearly_all = 0.8;
  const Mode before = mode_of(apart);
  const Mode after = mode_of(joined);
  if (after.share < nearly_all) return Evidence::none;
  if (before.share < nearly_all) return Evidence::strong;
  // Every row wraps into equal parts, or only a few long rows wrap.
  return after.value != before.value || after.share > before.share ? Evidence::fair
                                                                   : Evidence::none;
}

Message advice_on(const Grid& grid, const Margin& margin) {
  const std::uint64_t line = grid.rows[margin.row].line;
  const Message doubt("line {line} does not fit as a card, and the rest is valid without it", line);
  const Message remedy =
      margin.reason == SetAside::Reason::footer
          ? if_offered({"put # before it if it is a remark, or say {option} if it is a card",
                        option_name("strict")},
                       "put # before it if it is a remark")
          : if_offered({"say {option} if it is a header, or {other_option} if it is a card",
                        option_name("header_lines", std::to_string(line)),
                        option_name("header_lines", std::to_string(line - 1))});
  return clauses({doubt, remedy}, ": ");
}

std::shared_ptr<Grid> copy_without(const Grid& grid, std::span<const Margin> margins) {
  auto copy = std::make_shared<Grid>(grid);
  set_margins_aside(*copy, margins);
  return copy;
}

// For a grid whose lines are joined as they should be.
void add_layouts_without_margins(const text::Input& input, const std::shared_ptr<Grid>& grid,
                                 const design_formats::ReadContext& context,
                                 std::vector<Layout>& layouts) {
  const bool may_have_header = !context.options.strict && !context.options.header_lines;
  std::vector<Margin> margins;
  if (!context.options.strict) margins = margins_of(*grid, may_have_header);
  // The layouts without the doubtful lines never win. They show whether the verdict hangs on those.
  Layout without_doubtful;
  if (const auto doubtful = std::ranges::find_if(margins, &Margin::is_doubtful);
      doubtful != margins.end()) {
    without_doubtful = {
        .grid = copy_without(*grid, margins),
        .reading = {.only_if_valid = true, .deciding_advice = advice_on(*grid, *doubtful)}};
    std::erase_if(margins, [](const Margin& margin) { return margin.is_doubtful; });
    grid->guesswork.of_layout = true;
  }
  // What looks like a line of sizes may be part of a card, in a deck that is small enough to type.
  constexpr std::size_t most_typed_rows = 200;
  std::shared_ptr<Grid> with_sizes;
  if (!margins.empty() && margins[0].may_be_symbols && grid->rows.size() <= most_typed_rows) {
    std::vector<Margin> others = margins;
    std::erase_if(others, [](const Margin& margin) { return margin.may_be_symbols; });
    with_sizes = copy_without(*grid, others);
  }
  set_margins_aside(*grid, margins);
  if (grid->rows.empty()) input.fail(0, "is empty but for titles");
  add_layouts({grid}, context, layouts);

  // The numbers of cards may stand above their columns, among symbols that are numbers too.
  if (may_have_header && layouts.back().is_transposed && grid->header.empty() &&
      grid->rows.size() > 2 && longest_run(grid->spelt(0)).size() + 1 >= grid->rows[0].width &&
      grid->at(0, 1) != grid->at(0, 2)) {
    design_formats::ReadContext in_columns = context;
    in_columns.options.transpose = true;
    const Margin header{.reason = SetAside::Reason::header, .is_header = true};
    add_layouts({copy_without(*grid, {&header, 1})}, in_columns, layouts);
  }
  if (with_sizes) add_layouts({with_sizes}, context, layouts);
  if (without_doubtful.grid) add_layouts(without_doubtful, context, layouts);
}

}  // namespace

std::vector<Layout> guess_layouts(const text::Input& input, const std::shared_ptr<Grid>& grid,
                                  const design_formats::ReadContext& context) {
  const ReadOptions& options = context.options;
  settle_comments(*grid);
  if (grid->rows.empty()) input.fail(0, "is empty but for comments and titles");
  if (!options.strict) make_gaps_of_comments(*grid);
  std::vector<Layout> layouts;
  if (grid->matrix) {
    add_layouts({grid}, context, layouts);
    return layouts;
  }
  Evidence wrapped = options.join_lines == true ? Evidence::strong : Evidence::none;
  if (!options.join_lines && !options.strict) wrapped = wrapped_lines(*grid);
  const auto joined = wrapped == Evidence::fair ? std::make_shared<Grid>(*grid) : grid;
  if (wrapped != Evidence::strong) add_layouts_without_margins(input, grid, context, layouts);
  if (wrapped == Evidence::none) return layouts;
  joined->rearrange([&](std::size_t row) {
    return continues_row(*joined, row) ? Grid::Fate::joins : Grid::Fate::stays;
  });
  if (!options.join_lines) joined->guesses.emplace_back("indented lines continue the one before");
  add_layouts_without_margins(input, joined, context, layouts);
  return layouts;
}

}  // namespace fano::detail::tables
