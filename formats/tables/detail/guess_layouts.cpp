// Where the shape of a table settles a question, the layout is changed. Where it does not, every
// layout so far gets a rival with the other answer, and the verifier picks among them later.

#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

enum class Evidence : std::uint8_t { none, faint, fair, strong };

using Symbols = std::set<std::string_view>;

Symbols symbols_of(std::span<const SampleRow> rows) {
  Symbols symbols;
  for (const SampleRow& row : rows) symbols.insert(row.cells.cells.begin(), row.cells.cells.end());
  symbols.erase("");
  return symbols;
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
  return (corner.empty() || names_a_card(corner)) && std::ranges::none_of(header, names_a_card) &&
         (counts_up(header) ||
          !std::ranges::any_of(header, [&](const auto& name) { return name != header[0]; }));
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
    return std::move(layouts_);
  }

  std::vector<Layout> for_lists() {
    if (decide(options_->join_lines, wrapped_lines(), "indented lines continue the one before",
               [](Layout& layout) { layout.join_lines = true; })) {
      sample_.rows = joined_rows();
    }
    for (Layout& layout : layouts_) layout.width = usual_width(sample_.rows).value;
    if (!layouts_[0].splitting.label_prefix) settle_label_column();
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
    settle_blank_lines(one_deck() ? Evidence::strong : Evidence::faint);
    decide(options_->ignore_case, case_varies(), "",
           [](Layout& layout) { layout.ignore_case = true; });
    return std::move(layouts_);
  }

 private:
  // True if the change is made outright, and not just offered.
  bool decide(std::optional<bool> told, Evidence evidence, std::string_view guess,
              const std::function<void(Layout&)>& change) {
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
    if (counts && recurring == 0 && (sample_.whole || !layout.numeric)) return Evidence::strong;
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
    if (group.size() > 2 && width > group.size() && symbols_of(group).size() == width &&
        width < 2 * group.size() && std::ranges::adjacent_find(group, are_equal) == group.end()) {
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
    const Evidence evidence = columns_are_cards ? Evidence::strong
                              : is_wide         ? Evidence::fair
                                                : Evidence::none;
    const bool may_be_numbered =
        counts_up(rows[0].cells.cells) && !options_->header_lines && layouts_[0].numeric;
    const bool outright =
        decide(options_->transpose, evidence, "each column is a card", [](Layout& layout) {
          layout.transposed = true;
          layout.blank_lines = BlankLines::nothing;
        });
    if (!may_be_numbered || (!outright && evidence == Evidence::none)) return;
    for (std::size_t i = 0, known = layouts_.size(); i < known; ++i) {
      if (!layouts_[i].transposed) continue;
      Layout numbered = layouts_[i];
      Sample first_row{{rows[0]}};
      skip_first_row(first_row, numbered, "a header");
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

  // Cards from different groups share one symbol, as those of different decks would not.
  [[nodiscard]] bool one_deck() const {
    const auto groups = sample_.groups();
    const std::size_t width = usual_width(sample_.rows).value;
    if (groups.size() < 2 || width < 2 || 2 * sample_.rows.size() > 3 * plane_size(width - 1))
      return false;
    std::vector<std::pair<std::size_t, std::set<std::string>>> cards;
    for (std::size_t group = 0; group < groups.size() && cards.size() < 40; ++group) {
      for (const SampleRow& row :
           groups[group].first(std::min<std::size_t>(groups[group].size(), 10))) {
        auto& symbols = cards.emplace_back(group, std::set<std::string>()).second;
        for (const std::string_view symbol : symbols_of({&row, 1}))
          symbols.insert(loose_key(symbol));
      }
    }
    std::vector<std::size_t> shared;
    for (const auto& [group, card] : cards) {
      for (const auto& [other_group, other] : cards) {
        if (other_group >= group) break;
        shared.push_back(std::ranges::count_if(
            card, [&, &in = other](const auto& symbol) { return in.contains(symbol); }));
      }
    }
    return share_of(shared, [](std::size_t count) { return count == 1; }) >= 0.6;
  }

  void settle_blank_lines(Evidence one_structure) {
    const auto groups = sample_.groups();
    const bool between_all = 2 * groups.size() > sample_.rows.size();
    for (Layout& layout : layouts_) {
      if (layout.transposed) continue;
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
                                  const ReadContext& context) {
  Layout layout;
  Sample sample = take_sample(start, whole, context, layout);
  if (sample.rows.empty()) {
    if (!whole) return {layout};
    input.fail(0, trimmed(start).empty() ? "is empty" : "is empty but for comments and separators");
  }
  if (!context.expect_squares && guess_matrix(sample, context.options, layout)) {
    return Guesses(std::move(sample), {layout}, context).for_matrix();
  }
  std::optional<Layout> rival = guess_headers(input, sample, context.options, layout);
  std::vector<Layout> layouts{std::move(layout)};
  if (rival) layouts.push_back(*std::move(rival));
  return Guesses(std::move(sample), std::move(layouts), context).for_lists();
}

}  // namespace fano::detail
