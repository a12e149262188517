// A table with a row for each incidence, as a database gives it. Its header names one column of
// cards and one of symbols. Such words can be symbols too, so the columns must bear the header out:
// the cards' names come again, and no word is in two columns.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {
namespace {

using Row = std::vector<std::string>;

bool has_separators(std::string_view line) { return line.find_first_of("\t;,|") != text::npos; }

Row cells_under(std::string_view header, std::string_view text) {
  const Spaces spaces = has_separators(header) ? Spaces::are_text : Spaces::separate;
  return split(text, {.separators = "\t;,|", .spaces = spaces, .hash_is_text = true}).cells;
}

// The index of the header among the first few lines.
std::optional<std::size_t> header_among(std::span<const FilledLine> lines) {
  constexpr std::size_t most_titles = 4;
  for (std::size_t top = 0; top < lines.size() && top <= most_titles; ++top) {
    const std::string_view text = lines[top].text;
    const Row header = std::ranges::any_of(text, text::is_letter) ? cells_under(text, text) : Row();
    if (std::ranges::count_if(header, names_a_block) != 1 ||
        std::ranges::count_if(header, names_a_point) != 1)
      continue;
    // A line that is cut as the header is, is no title above it.
    const bool follows_row = top > 0 && has_separators(text) &&
                             cells_under(text, lines[top - 1].text).size() == header.size();
    return follows_row ? std::nullopt : std::optional(top);
  }
  return std::nullopt;
}

// Whether no word stands in two columns. The header's own words count as standing in
// `column_of_header`.
bool is_each_word_in_one_column(const Row& header, std::size_t column_of_header,
                                const std::vector<Row>& rows) {
  std::unordered_map<std::string_view, std::size_t> column_of;
  for (const std::string& heading : header) column_of.emplace(heading, column_of_header);
  return std::ranges::all_of(rows, [&](const Row& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (!row[i].empty() && !text::is_digits(row[i]) &&
          column_of.emplace(row[i], i).first->second != i)
        return false;
    }
    return true;
  });
}

}  // namespace

bool rewrite_incidences(std::string_view text, PlainTable& table) {
  std::vector<FilledLine> lines = filled_lines(text, table);
  std::erase_if(lines, [](const FilledLine& line) {
    return line_type(line.text, true) != LineType::content;
  });
  const std::optional<std::size_t> top = header_among(lines);
  if (!top) return false;
  const FilledLine& head = lines[*top];
  const auto body = std::span(lines).subspan(*top + 1);
  const Row header = cells_under(head.text, head.text);
  const std::size_t card = std::ranges::find_if(header, names_a_block) - header.begin();
  const std::size_t symbol = std::ranges::find_if(header, names_a_point) - header.begin();
  std::vector<Row> rows;
  for (const FilledLine& line : body) rows.push_back(cells_under(head.text, line.text));
  // Only where nothing else would be set aside may a word of the header be a symbol too.
  if (!is_each_word_in_one_column(header, top == 0U && header.size() == 2 ? symbol : text::npos,
                                  rows))
    return false;

  std::vector<std::pair<std::uint64_t, Row>> cards;
  std::unordered_map<std::string, std::size_t> places;
  std::optional<std::uint64_t> first_uneven;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    Row& row = rows[i];
    if (row.size() <= std::max(card, symbol) || row.size() > header.size() || row[card].empty() ||
        row[symbol].empty()) {
      first_uneven = first_uneven.value_or(body[i].number);
      continue;
    }
    const auto [place, is_new] = places.try_emplace(row[card], cards.size());
    if (is_new) cards.emplace_back(body[i].number, Row{row[card]});
    cards[place->second].second.push_back(std::exchange(row[symbol], ""));
    for (const std::string& cell : row) table.dropped += cell;
  }
  // The cards must have more than one and a half rows each, on average.
  if (cards.size() < 2 || 2 * rows.size() < 3 * cards.size() + 2) return false;
  if (first_uneven)
    table.input->fail(*first_uneven,
                      "expected a card and one of its symbols, as the header has them");

  for (const auto& [line, cells] : cards) table.add_row(line, cells);
  for (const FilledLine& title : std::span(lines).first(*top)) {
    table.pass_over(SetAside::Reason::title, title.number, title.text);
    table.titles.push_back(
        {.line = title.number, .cells = {std::string(title.text)}, .is_apart = true});
  }
  table.pass_over(SetAside::Reason::header, head.number, head.text);
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (i != card && i != symbol && !header[i].empty())
      table.pass_over(SetAside::Reason::remark, head.number, header[i]);
  }
  table.guess = "each row puts one symbol on one card";
  table.has_only_rows();
  table.context.options.label_column = true;
  table.context.options.columns = "2-";
  return true;
}

}  // namespace fano::detail::tables
