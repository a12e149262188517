// Where the shape of a table settles a question, the layout is changed. Where it does not, every
// layout so far gets a rival with the other answer, and the verifier picks among them later.

#include <map>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

enum class Evidence : std::uint8_t { none, faint, fair, strong };

// "# 3 designs", which we write where the shape might not show it.
bool announces_designs(std::string_view start) {
  start = take_line(start);
  return take_word(start) == "#" && is_digits(take_word(start)) && trimmed(start) == "designs";
}

// The fewest rows in which each column of a matrix, or each symbol of a list, occurs equally often,
// if they divide the table into several.
std::size_t stacked_rows(const Sample& sample, const Layout& layout) {
  if (!sample.whole || sample.groups().size() > 1 || layout.declared_rows > 0 ||
      layout.label_column || layout.sparse)
    return 0;
  std::map<std::string, std::size_t> counts;
  for (std::size_t rows = 1; 2 * rows <= sample.rows.size(); ++rows) {
    const auto& cells = sample.rows[rows - 1].cells.cells;
    const std::size_t width = layout.packed && !cells.empty() ? cells.back().size() : cells.size();
    for (std::size_t i = 0; i < width; ++i) {
      if (layout.shape == Layout::Shape::lists) {
        ++counts[cells[i]];
      } else if (as_mark(layout.packed ? cells.back().substr(i, 1) : cells[i]) == true) {
        ++counts[std::to_string(i)];
      }
    }
    const auto is_other = [&](const auto& entry) { return entry.second != counts.begin()->second; };
    if (rows > 2 && sample.rows.size() % rows == 0 && !counts.empty() &&
        counts.begin()->second > 1 && std::ranges::none_of(counts, is_other))
      return rows;
  }
  return 0;
}

std::size_t cell_count(std::span<const SampleRow> rows) {
  std::size_t cells = 0;
  for (const SampleRow& row : rows) cells += row.cells.width();
  return cells;
}

// "Card" or an empty corner beside "Symbol 1", "Symbol 2"; or, as R has it, no corner at all.
bool is_headed_as_labels(std::vector<std::string> header, std::size_t place, std::size_t width) {
  if (header.size() + 1 == width) return counts_up(header);
  if (place >= header.size()) return false;
  const std::string corner = std::exchange(header[place], "");
  std::erase(header, "");
  return (corner.empty() || names_a_card(corner)) && std::ranges::none_of(header, names_a_block) &&
         (header.size() == 1 || longest_run(header).size() > 1);
}

// 1, 2, 3 or A, B, C, with room for a row that was entered twice.
bool counts_rows(const std::vector<std::string>& column) {
  if (column.size() < 3 || (is_digits(column[0]) && as_number(column[0]) > 1)) return false;
  std::size_t steps = 0;
  for (std::size_t i = 1; i < column.size(); ++i) {
    const bool next_letter = column[0] == "A" && column[i].size() == 1 &&
                             column[i - 1].size() == 1 && column[i][0] == column[i - 1][0] + 1;
    steps += next_letter || counts_up(std::span(column).subspan(i - 1, 2)) ? 1 : 0;
  }
  return steps + (column.size() > 6 ? 3 : 1) >= column.size();
}

class Guesses {
 public:
  Guesses(Sample sample, std::vector<Layout> layouts, const ReadContext& context)
      : sample_(std::move(sample)),
        layouts_(std::move(layouts)),
        context_(&context),
        options_(&context.options) {}

  std::vector<Layout> for_matrix() {
    const bool is_typed = layouts_[0].sparse;
    settle_blank_lines(is_typed ? Evidence::strong : Evidence::faint);
    offer_stacks();
    return std::move(layouts_);
  }

  std::vector<Layout> for_lists() {
    if (decide(options_->join_lines, wrapped_lines(), "indented lines continue the one before",
               [](Layout& layout) { layout.join_lines = true; })) {
      sample_.rows = joined_rows();
    }
    for (Layout& layout : layouts_) layout.width = usual_width(sample_.rows).value;
    if (!layouts_[0].splitting.label_prefix) settle_label_column();
    settle_remarks();
    if (decide(context_->expect_squares ? std::optional(true) : std::nullopt, squares(),
               "the rows make Latin squares",
               [](Layout& layout) { layout.shape = Layout::Shape::squares; })) {
      return std::move(layouts_);
    }
    settle_transposition();
    if (!options_->blank_lines &&
        decide({}, parallel_classes(), "blank lines separate parallel classes",
               [](Layout& layout) { layout.blank_lines = BlankLines::parallel_classes; })) {
      return std::move(layouts_);
    }
    if (layouts_[0].transposed) offer_stacks();
    if (!options_->blank_lines && could_be_one_deck()) {
      settle_blank_lines(Evidence::strong);
      decide({}, Evidence::faint, "blank lines separate designs", [](Layout& layout) {
        layout.blank_lines = BlankLines::separate_designs;
        ask(layout, fmt::format("it is broken as one deck, and valid as several: say {} or {}",
                                option_name("blank_lines", "nothing"),
                                option_name("blank_lines", "designs")));
      });
    } else {
      settle_blank_lines(Evidence::faint);
    }
    decide(options_->ignore_case, case_varies(), "",
           [](Layout& layout) { layout.ignore_case = true; });
    return std::move(layouts_);
  }

 private:
  // For a rival with the same cells, which only a whole design settles.
  static void ask(Layout& layout, std::string advice) {
    if (!layout.deciding_advice.empty()) return;
    layout.deciding_advice = std::move(advice);
    layout.uses_same_cells = true;
  }

  void offer_stacks() {
    const std::size_t rows = options_->strict ? 0 : stacked_rows(sample_, layouts_[0]);
    decide({}, rows > 0 ? Evidence::faint : Evidence::none,
           fmt::format("each design has {} rows", rows), [&](Layout& layout) {
             layout.stacked_rows = rows;
             ask(layout,
                 "it is broken as one design, and valid as several: put blank lines between them");
           });
  }

  // Beside "Symbol 1" to "Symbol 8", a named column in which most cells are no symbols.
  void settle_remarks() {
    const auto& header = layouts_[0].column_names;
    const auto run = longest_run(header);
    if (run.size() < 2 || names_a_block(run[0])) return;
    const auto first = static_cast<std::size_t>(run.data() - header.data());
    Symbols symbols;
    for (const SampleRow& row : sample_.rows) {
      for (std::size_t i = first; i < std::min(first + run.size(), row.cells.cells.size()); ++i)
        symbols.insert(row.cells.cells[i]);
    }
    std::vector<std::size_t> columns;
    for (std::size_t i = 0; i < header.size(); ++i) {
      if ((i >= first && i < first + run.size()) || header[i].empty() || names_a_card(header[i]) ||
          names_a_point(header[i]) || i == layouts_[0].label_column)
        continue;
      const auto has_symbol = [&](const SampleRow& row) {
        return i < row.cells.cells.size() && !row.cells.cells[i].empty() &&
               symbols.contains(row.cells.cells[i]);
      };
      if (share_of(sample_.rows, has_symbol) >= 0.5) continue;
      columns.push_back(i);
      for (SampleRow& row : sample_.rows) {
        if (i < row.cells.cells.size()) row.cells.cells[i].clear();
      }
    }
    for (Layout& layout : layouts_) layout.remark_columns = columns;
  }

  // True if the change is made outright, and not just offered.
  bool decide(std::optional<bool> told, Evidence evidence, std::string_view guess,
              const std::function<void(Layout&)>& change) {
    if (options_->strict) evidence = Evidence::none;
    if (told) evidence = *told ? Evidence::strong : Evidence::none;
    if (evidence == Evidence::none) return false;
    std::vector<Layout> changed = layouts_;
    for (Layout& layout : changed) {
      change(layout);
      if (!told && !guess.empty()) layout.guesses.emplace_back(guess);
      layout.only_if_valid |= evidence == Evidence::faint;
    }
    if (evidence == Evidence::strong) layouts_.clear();
    std::ranges::move(changed, std::back_inserter(layouts_));
    return evidence == Evidence::strong;
  }

  [[nodiscard]] std::vector<SampleRow> joined_rows() const {
    std::vector<SampleRow> joined;
    for (const SampleRow& row : sample_.rows) {
      if (joined.empty() || row.after_blank || !is_space(row.text[0])) {
        joined.push_back(row);
      } else {
        std::ranges::copy(row.cells.cells, std::back_inserter(joined.back().cells.cells));
      }
    }
    return joined;
  }

  [[nodiscard]] Evidence wrapped_lines() const {
    const double indented =
        share_of(sample_.rows, [](const SampleRow& row) { return is_space(row.text[0]); });
    if (indented == 0 || is_space(sample_.rows[0].text[0])) return Evidence::none;
    std::vector<SampleRow> joined = joined_rows();
    if (joined.size() < 2) return Evidence::none;
    joined.pop_back();  // it may be cut off
    const Usual apart = usual_width(sample_.rows);
    const Usual together = usual_width(joined);
    if (together.share < 0.8) return Evidence::none;
    if (apart.share < 0.8) return Evidence::strong;
    // A few long rows wrap, or every row wraps into equal parts.
    if (together.value == apart.value)
      return together.share == 1 && apart.share < 1 ? Evidence::fair : Evidence::none;
    return Evidence::fair;
  }

  void settle_label_column() {
    std::vector<std::size_t> places;
    for (const SampleRow& row : sample_.rows) {
      const auto& cells = row.cells.cells;
      places.push_back(std::ranges::find_if(cells, [](const auto& cell) { return !cell.empty(); }) -
                       cells.begin());
    }
    const auto& header = layouts_[0].column_names;
    const bool one_is_named =
        std::ranges::count_if(header, names_a_card) == 1 && header.size() >= layouts_[0].width;
    const std::size_t place = one_is_named
                                  ? std::ranges::find_if(header, names_a_card) - header.begin()
                                  : usual_of(places).value;
    const auto use_it = [&](Layout& layout) {
      layout.label_column = place;
      if (layout.column_names.size() >= place + layout.width) layout.column_names[place].clear();
    };
    if (!decide(options_->label_column, label_column(place), "the first column names the rows",
                use_it))
      return;
    for (SampleRow& row : sample_.rows) {
      if (place < row.cells.cells.size()) row.cells.cells[place].clear();
    }
  }

  [[nodiscard]] Evidence label_column(std::size_t place) const {
    const Layout& layout = layouts_[0];
    if (layout.width < 2 || layout.splitting.characters) return Evidence::none;
    const auto& header = layout.column_names;
    std::vector<std::string> column;
    for (const SampleRow& row : sample_.rows) {
      column.push_back(place < row.cells.cells.size() ? row.cells.cells[place] : "");
    }
    const Symbols labels(column.begin(), column.end());
    // A card entered twice may bring its number along.
    if (10 * labels.size() < 8 * column.size()) return Evidence::none;
    if (is_headed_as_labels(header, place, layout.width)) return Evidence::strong;

    std::size_t recurring = 0;
    std::size_t numbers = 0;
    for (const SampleRow& row : sample_.rows) {
      for (std::size_t i = place + 1; i < row.cells.cells.size(); ++i) {
        recurring += labels.count(row.cells.cells[i]);
        numbers += is_digits(row.cells.cells[i]) ? 1 : 0;
      }
    }
    const bool stands_out = std::ranges::all_of(column, is_digits)
                                ? 4 * numbers < column.size() * (layout.width - 1)
                                : std::ranges::all_of(column, names_a_card);
    if (stands_out && (column.size() > 1 || !is_digits(column[0]))) {
      return recurring == 0 ? Evidence::strong : Evidence::fair;
    }
    const bool counts = counts_rows(column);
    // The first lines of a large plane count their rows too, in points that come again much later.
    const auto is_like_a_label = [&](std::string_view cell) {
      return stem_of(cell) == stem_of(column[0]);
    };
    if (counts && recurring == 0 &&
        (sample_.whole || !is_like_a_label(sample_.rows[0].cells.cells.back())))
      return Evidence::strong;
    if (counts) return Evidence::fair;
    const auto by_value = [](const std::string& cell) { return as_number(cell); };
    const bool rises = std::ranges::all_of(column, is_digits) && labels.size() == column.size() &&
                       std::ranges::is_sorted(column, {}, by_value) && column.size() > layout.width;
    return rises ? Evidence::faint : Evidence::none;
  }

  [[nodiscard]] Evidence squares() const {
    const auto group = sample_.groups().front();
    const std::size_t width = usual_width(group).value;
    // Rows that each order the same symbols differently, even if one is missing.
    const auto are_equal = [](const SampleRow& a, const SampleRow& b) {
      return a.cells.cells == b.cells.cells;
    };
    // A sample may end long before the first square does, and any row of it may have a slip.
    const std::size_t slips = sample_.whole ? 0 : group.size();
    if (group.size() > 2 && width > group.size() && symbols_of(group).size() >= width &&
        symbols_of(group).size() <= width + slips && (width < 2 * group.size() || !sample_.whole) &&
        std::ranges::adjacent_find(group, are_equal) == group.end()) {
      return Evidence::strong;
    }
    const std::size_t order = std::min(width, group.size());
    if (order < 3 || (width % order != 0) || (group.size() % order != 0 && sample_.whole))
      return Evidence::none;
    const std::size_t symbols = symbols_of(group.first(order)).size();
    // With as many rows, a design has more points than a block holds.
    const std::size_t slack = group.size() == order ? order / 3 : 0;
    const bool fits = symbols_of(group).size() <= order + slack && symbols + 1 >= order;
    return fits ? Evidence::strong : Evidence::none;
  }

  void settle_transposition() {
    const auto& rows = sample_.rows;
    const auto& header = layouts_[0].column_names;
    const bool columns_are_cards =
        header.size() > 2 && names_a_card(header.back()) && names_a_card(header[header.size() - 2]);
    const bool is_wide = sample_.whole && rows.size() > 2 && usual_width(rows).value > rows.size();
    // No card has many of its symbols twice.
    const bool rows_repeat =
        is_wide && share_of(rows, [](const SampleRow& row) {
                     return symbols_of({&row, 1}).size() + 1 < row.cells.width();
                   }) >= 0.5;
    const Evidence evidence = columns_are_cards || rows_repeat ? Evidence::strong
                              : is_wide                        ? Evidence::fair
                                                               : Evidence::none;
    const bool may_be_numbered =
        counts_up(rows[0].cells.cells) && !options_->header_lines && layouts_[0].numeric;
    const bool outright =
        decide(options_->transpose, evidence, "each column is a card", [&](Layout& layout) {
          if (evidence == Evidence::fair && !options_->transpose)
            ask(layout,
                fmt::format(
                    "it is broken if each row is a card, and valid if each column is: say {} or {}",
                    option_name("no_transpose"), option_name("transpose")));
          layout.transposed = true;
          layout.blank_lines = BlankLines::nothing;
        });
    if (!may_be_numbered || (!outright && evidence == Evidence::none)) return;
    for (std::size_t i = 0, known = layouts_.size(); i < known; ++i) {
      if (!layouts_[i].transposed) continue;
      Layout numbered = layouts_[i];
      skip_row(rows[0], numbered, SetAside::Reason::header, "a header");
      layouts_.push_back(std::move(numbered));
    }
  }

  // In most groups the blocks are disjoint, and cover all points.
  [[nodiscard]] Evidence parallel_classes() const {
    const auto groups = sample_.groups();
    if (groups.size() < 2 || groups[0].size() < 2) return Evidence::none;
    const std::size_t points = symbols_of(groups[0]).size();
    const double partitions = share_of(groups, [&](std::span<const SampleRow> group) {
      const std::size_t cells = cell_count(group);
      return group.size() > 1 && cells == cell_count(groups[0]) &&
             10 * symbols_of(group).size() >= 9 * cells;
    });
    return partitions >= 0.5 && 2 * symbols_of(sample_.rows).size() < 3 * points ? Evidence::strong
                                                                                 : Evidence::none;
  }

  // The groups have cards of one size, and together not many more than one deck has.
  [[nodiscard]] bool could_be_one_deck() const {
    const auto groups = sample_.groups();
    const std::size_t width = usual_width(sample_.rows).value;
    const auto has_other_cards = [&](std::span<const SampleRow> group) {
      return group.size() > 2 && usual_width(group).value != width;
    };
    return groups.size() > 1 && 2 * groups.size() <= sample_.rows.size() && width > 1 &&
           !layouts_[0].transposed && 2 * sample_.rows.size() <= 3 * plane_size(width - 1) &&
           std::ranges::none_of(groups, has_other_cards);
  }

  void settle_blank_lines(Evidence one_structure) {
    const auto groups = sample_.groups();
    const bool between_all = 2 * groups.size() > sample_.rows.size();
    for (Layout& layout : layouts_) {
      if (layout.transposed) continue;
      layout.blank_lines_told = options_->blank_lines.has_value();
      layout.blank_lines_unseen = !options_->blank_lines && groups.size() == 1;
      layout.blank_lines = options_->blank_lines.value_or(
          between_all && groups.size() > 1 ? BlankLines::nothing : BlankLines::separate_designs);
    }
    if (options_->blank_lines || between_all || groups.size() == 1 || layouts_[0].declared_rows > 0)
      return;
    decide({}, one_structure, "blank lines mean nothing",
           [](Layout& layout) { layout.blank_lines = BlankLines::nothing; });
  }

  [[nodiscard]] Evidence case_varies() const {
    const auto is_plain_number = [](const std::string& cell) {
      return cell.empty() || (is_digits(cell) && (cell[0] != '0' || cell.size() == 1));
    };
    if (std::ranges::all_of(sample_.rows, [&](const SampleRow& row) {
          return std::ranges::all_of(row.cells.cells, is_plain_number);
        })) {
      return Evidence::none;
    }
    std::set<std::string> strict;
    std::set<std::string> loose;
    for (const std::string_view symbol : symbols_of(sample_.rows)) {
      strict.insert(name_key(symbol, false));
      loose.insert(loose_key(symbol));
    }
    return loose.size() < strict.size() ? Evidence::fair : Evidence::none;
  }

  Sample sample_;
  std::vector<Layout> layouts_;
  const ReadContext* context_;
  const ReadOptions* options_;
};

}  // namespace

std::vector<Layout> guess_layouts(const Input& input, std::string_view start, bool whole,
                                  const ReadContext& given,
                                  std::span<const std::uint64_t> source_lines) {
  ReadContext context = given;
  ReadOptions& options = context.options;
  if (!options.blank_lines && (options.strict || announces_designs(start)))
    options.blank_lines = options.strict ? BlankLines::nothing : BlankLines::separate_designs;
  const std::string extension = extension_of(unpacked_name(input.name()));
  if (options.strict && options.format.empty() && (extension == ".csv" || extension == ".matrix"))
    options.format = extension.substr(1);
  Layout layout{.source_lines = source_lines};
  Sample sample = take_sample(start, whole, context, layout);
  if (sample.rows.empty()) {
    if (!whole) return {layout};
    input.fail(0, trimmed(start).empty() ? "is empty" : "is empty but for comments and separators");
  }
  if (!context.expect_squares && guess_matrix(sample, context.options, layout)) {
    return Guesses(std::move(sample), {layout}, context).for_matrix();
  }
  std::optional<Layout> rival = guess_margins(input, sample, options, layout);
  if (!options.strict && options.separator.empty() && !context.is_sheet)
    refuse_syntax(input, sample);
  std::vector<Layout> layouts{std::move(layout)};
  if (rival) layouts.push_back(*std::move(rival));
  return Guesses(std::move(sample), std::move(layouts), context).for_lists();
}

}  // namespace fano::detail
