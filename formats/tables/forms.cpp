#include "fano/formats/tables/detail/forms.hpp"

#include <array>
#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

// The lines that are neither blank nor comments, as long as each passes `fits`; else none.
std::vector<SampleRow> rows_that_all(std::string_view text, PlainTable& table,
                                     const std::function<bool(SampleRow&)>& fits) {
  std::vector<SampleRow> rows;
  bool after_blank = false;
  for (std::uint64_t line = 1; !text.empty(); ++line) {
    SampleRow row{line, line, take_line(text), after_blank};
    after_blank = trimmed(row.text).empty();
    if (row.text.starts_with("# ")) {
      table.set_aside.push_back(set_aside_as(SetAside::Reason::comment, line, row.text));
    } else if (!after_blank) {
      if (!fits(row)) return {};
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

// A row of + and -, or of 1 and -1, as + and -; empty if it is anything else.
std::string signs_of(std::string_view text) {
  if (text.find_first_not_of("+-1 \t,;[]\r") != npos || text.find("11") != npos) return {};
  std::string signs;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_signed = i > 0 && (text[i - 1] == '-' || text[i - 1] == '+');
    if (text[i] == '+' || text[i] == '-') signs += text[i];
    if (text[i] == '1' && !is_signed) signs += '+';
  }
  return signs;
}

// Scaled so that the first row and column are all +, the rest is a 2-(n-1, n/2-1, n/4-1) design.
void add_hadamard_design(const Input& input, std::span<const SampleRow> rows, PlainTable& table) {
  const std::size_t order = rows.size();
  const std::string& top = rows[0].cells.label;
  std::vector<std::size_t> in_row(order - 1);
  std::vector<std::size_t> in_column(order - 1);
  for (std::size_t i = 0; i < order; ++i) {
    const std::string& signs = rows[i].cells.label;
    if (signs.size() != order)
      input.fail(rows[i].line,
                 fmt::format("a Hadamard matrix is square, but this has {}, and this row {}",
                             counted(order, "row"), counted(signs.size(), "sign")));
    std::string marks;
    for (std::size_t j = 1; i > 0 && j < order; ++j) {
      const bool is_plus = (signs[j] == top[j]) == (signs[0] == top[0]);
      marks += is_plus ? "1 " : "0 ";
      in_row[i - 1] += is_plus ? 1 : 0;
      in_column[j - 1] += is_plus ? 1 : 0;
    }
    if (i > 0) table.add_line(rows[i].line, marks);
  }
  // It might then be a valid design of other sizes.
  for (const auto& counts : {in_row, in_column}) {
    if (usual_of(counts).share == 1 && 2 * (counts[0] + 1) != order)
      input.fail(rows[0].line,
                 "this is no Hadamard matrix: two rows must agree in half their signs");
  }
}

bool rewrite_signs(const Input& input, std::string_view text, PlainTable& table) {
  const Sample sample{rows_that_all(text, table, [](SampleRow& row) {
    return (row.cells.label = signs_of(row.text)).size() > 3;
  })};
  const auto has_minus = [](const SampleRow& row) { return row.cells.label.find('-') != npos; };
  if (sample.rows.size() < 4 || std::ranges::none_of(sample.rows, has_minus)) return false;
  // Beside 1, a bare dash is rather the 0 of an incidence matrix.
  if (has_minus(sample.rows[0]) && text.find('+') == npos && text.find("-1") == npos) return false;
  for (const auto rows : sample.groups()) {
    if (!table.lines.empty()) table.add_line(rows[0].line, "");
    add_hadamard_design(input, rows, table);
  }
  table.guess = "it is a Hadamard matrix, read as its 2-design";
  table.context.options.format = "matrix";
  table.context.options.blank_lines = BlankLines::separate_designs;
  return true;
}

// One mark and spaces. A column with no mark at all only separates.
bool rewrite_picture(const Input& /*input*/, std::string_view text, PlainTable& table) {
  const std::string_view start = trimmed(text);
  if (start.empty() || std::string_view("*xX").find(start[0]) == npos) return false;
  std::set<std::size_t> columns;
  const auto rows = rows_that_all(text, table, [&](const SampleRow& row) {
    for (std::size_t at = 0; (at = row.text.find(start[0], at)) != npos;) columns.insert(at++);
    return row.text.find_first_not_of(std::string{start[0], ' ', '\r'}) == npos;
  });
  if (rows.size() < 3 || rows.size() * columns.size() > 16 * text.size()) return false;
  for (const SampleRow& row : rows) {
    if (row.after_blank) table.add_line(row.line, "");
    std::string marks;
    for (const std::size_t at : columns)
      marks += at < row.text.size() && row.text[at] == start[0] ? "1 " : "0 ";
    table.add_line(row.line, marks);
  }
  table.guess = "spaces stand for 0";
  table.context.options.format = "matrix";
  return true;
}

// Rows of short words, such as "ABC DEF GHI" or "0-0 1-1 2-2", of which hardly any comes twice.
std::vector<SampleRow> rows_of_compounds(std::string_view text, PlainTable& table) {
  constexpr std::size_t most_words = 1000;
  if (text.size() > 10 * most_words) return {};
  Symbols seen;
  std::size_t words = 0;
  return rows_that_all(text, table, [&](SampleRow& row) {
    std::string_view rest = row.text;
    for (auto word = take_word(rest); !word.empty(); word = take_word(rest), ++words) {
      if (word.ends_with(',')) word.remove_suffix(1);
      row.cells.cells.emplace_back(word);
      seen.insert(word);
    }
    const auto is_long = [](const std::string& word) { return word.size() > 1; };
    return row.cells.width() > 1 && share_of(row.cells.cells, is_long) > 0.6 &&
           10 * (seen.size() + 2) >= 9 * words && words < most_words;
  });
}

// Most lines have every character once.
bool rewrite_packed_classes(const Input& /*input*/, std::string_view text, PlainTable& table) {
  const auto rows = rows_of_compounds(text, table);
  const auto letters_of = [](const SampleRow& row) {
    std::string letters = fmt::format("{}", fmt::join(row.cells.cells, ""));
    std::ranges::sort(letters);
    return letters;
  };
  if (rows.size() < 3) return false;
  std::map<std::string, std::size_t> alphabets;
  for (const SampleRow& row : rows) ++alphabets[letters_of(row)];
  const auto& [alphabet, count] =
      *std::ranges::max_element(alphabets, {}, [](const auto& entry) { return entry.second; });
  if (2 * count <= rows.size() || !is_ascii(alphabet) ||
      std::ranges::adjacent_find(alphabet) != alphabet.end())
    return false;
  for (const SampleRow& row : rows) {
    if (!table.lines.empty()) table.add_line(row.line, "");
    for (const std::string& block : row.cells.cells) table.add_row(row.line, graphemes(block));
  }
  table.guess = "each line is a parallel class, and each character a point";
  table.context.options.blank_lines = BlankLines::parallel_classes;
  table.context.options.header_lines = 0;
  table.context.options.label_column = false;
  return true;
}

// A square of pairs with one sign between, and no more symbols on either side than it has rows.
bool rewrite_superimposed_squares(const Input& /*input*/, std::string_view text,
                                  PlainTable& table) {
  const auto rows = rows_of_compounds(text, table);
  std::array<std::vector<std::vector<std::string>>, 2> squares;
  std::array<std::set<std::string>, 2> symbols;
  for (const SampleRow& row : rows) {
    if (row.cells.width() != rows.size()) return false;
    for (auto& square : squares) square.emplace_back();
    for (const std::string& cell : row.cells.cells) {
      const std::size_t sign = cell.find_first_of("-,/", 1);
      if (sign >= cell.size() - 1) return false;
      for (const std::size_t side : {0, 1}) {
        squares.at(side).back().push_back(side == 0 ? cell.substr(0, sign) : cell.substr(sign + 1));
        symbols.at(side).insert(squares.at(side).back().back());
      }
    }
  }
  if (rows.size() < 3 || std::max(symbols[0].size(), symbols[1].size()) > rows.size()) return false;
  for (const auto& square : squares) {
    for (std::size_t i = 0; i < rows.size(); ++i) table.add_row(rows[i].line, square[i]);
  }
  table.guess = "each cell holds the symbols of two Latin squares";
  table.context.expect_squares = true;
  table.context.options.header_lines = 0;
  table.context.options.label_column = false;
  return true;
}

std::vector<std::string> cells_under(std::string_view header, std::string_view text) {
  const Spaces spaces = header.find_first_of("\t;,|") == npos ? Spaces::separate : Spaces::are_text;
  return split(text, {.separators = "\t;,|", .spaces = spaces, .hash_is_text = true}).cells;
}

bool heads_incidences(std::string_view text) {
  if (text.size() > 200 || std::ranges::none_of(text, is_letter)) return false;
  const std::vector<std::string> header = cells_under(text, text);
  return std::ranges::count_if(header, names_a_block) == 1 &&
         std::ranges::count_if(header, names_a_point) == 1;
}

// The header names one column of cards and one of symbols, and the cards' names come again.
bool rewrite_incidences(const Input& input, std::string_view text, PlainTable& table) {
  constexpr std::uint64_t most_titles = 4;
  const auto pass_over = [&](std::uint64_t line, std::string_view content) {
    const LineType type = line_type(content, false);
    table.set_aside.push_back(set_aside_as(type == LineType::blank     ? SetAside::Reason::blank
                                           : type == LineType::comment ? SetAside::Reason::comment
                                                                       : SetAside::Reason::title,
                                           line, content));
  };
  std::uint64_t header_line = 1;
  std::string_view top = take_line(text);
  for (; !heads_incidences(top); top = take_line(text)) {
    if (header_line > most_titles) return false;
    pass_over(header_line++, top);
  }
  const std::vector<std::string> header = cells_under(top, top);
  const std::size_t card = std::ranges::find_if(header, names_a_block) - header.begin();
  const std::size_t symbol = std::ranges::find_if(header, names_a_point) - header.begin();
  std::vector<SampleRow> cards;
  std::map<std::string, std::size_t> places;
  std::uint64_t incidences = 0;
  std::uint64_t first_uneven = 0;
  for (std::uint64_t line = header_line + 1; !text.empty(); ++line) {
    const std::string_view content = take_line(text);
    const std::vector<std::string> cells = cells_under(top, content);
    if (line_type(content, cells.size() == header.size()) != LineType::content) {
      pass_over(line, content);
      continue;
    }
    if (cells.size() <= std::max(card, symbol) || cells.size() > header.size() ||
        cells[card].empty() || cells[symbol].empty()) {
      if (first_uneven == 0) first_uneven = line;
      continue;
    }
    const auto [place, is_new] = places.try_emplace(cells[card], cards.size());
    if (is_new) cards.push_back({.line = line, .cells = {.label = cells[card]}});
    cards[place->second].cells.cells.push_back(cells[symbol]);
    ++incidences;
  }
  // In a deck that has "card" and "point" among its symbols, the two columns share many.
  const Symbols symbols = symbols_of(cards);
  const auto is_symbol = [&](const SampleRow& row) {
    return !is_digits(row.cells.label) && symbols.contains(row.cells.label);
  };
  if (cards.size() < 2 || 2 * incidences < 3 * cards.size() + 2 ||
      std::ranges::any_of(cards, is_symbol))
    return false;
  if (first_uneven > 0)
    input.fail(first_uneven, "expected a card and one of its symbols, as the header has them");
  for (SampleRow& row : cards) {
    row.cells.cells.insert(row.cells.cells.begin(), row.cells.label);
    table.add_row(row.line, row.cells.cells);
  }
  table.set_aside.push_back(set_aside_as(SetAside::Reason::header, header_line, top));
  for (std::size_t i = 0; i < header.size(); ++i) {
    if (i != card && i != symbol && !header[i].empty())
      table.set_aside.push_back(set_aside_as(SetAside::Reason::remark, header_line, header[i]));
  }
  table.guess = "each row puts one symbol on one card";
  table.context.options.header_lines = 0;
  table.context.options.label_column = true;
  table.context.options.format = "blocks";
  return true;
}

// RFC 4180: the length of the record that starts `text`, in which quoted cells may hold line
// breaks. A quote that no cell's end closes is part of a name.
std::size_t record_length(std::string_view text) {
  constexpr std::size_t longest_cell = 1000;
  const auto borders_cell = [&](std::size_t at) {
    return at >= text.size() || std::string_view(",;\t\r\n").find(text[at]) != npos;
  };
  std::size_t at = 0;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] != '"' || !(borders_cell(at - 1) || text[at - 1] == ' ')) continue;
    const std::string_view near = text.substr(0, at + longest_cell);
    std::size_t close = near.find('"', at + 1);
    while (close != npos && near.substr(close).starts_with("\"\""))
      close = near.find('"', close + 2);
    if (close != npos && (borders_cell(close + 1) || text[close + 1] == ' ') &&
        (close == at + 1 || !borders_cell(close - 1) || borders_cell(close + 1)))
      at = close;
  }
  return at;
}

bool rewrite_broken_cells(std::string_view text, PlainTable& table) {
  if (text.find('"') == npos) return false;
  bool any = false;
  for (std::uint64_t line = 1; !text.empty();) {
    const std::uint64_t first = line;
    table.add_line(first, take_record(text, line));
    any = any || line > first + 1;
  }
  return any;
}

}  // namespace

std::string take_record(std::string_view& text, std::uint64_t& line) {
  std::string record(text.substr(0, record_length(text)));
  text.remove_prefix(std::min(text.size(), record.size() + 1));
  const auto breaks = std::ranges::count(record, '\n');
  if (breaks > 0) std::erase(record, '\r');
  std::ranges::replace(record, '\n', break_in_cell);
  line += 1 + breaks;
  return record;
}

void PlainTable::add_line(std::uint64_t line, std::string_view content) {
  lines.push_back(line);
  text.append(content) += '\n';
}

void PlainTable::add_row(std::uint64_t line, std::span<const std::string> cells) {
  std::string content;
  for (const std::string& cell : cells)
    content += (is_digits(cell) ? cell : quoted_cell(cell)) + (&cell == &cells.back() ? "" : ",");
  add_line(line, content);
}

std::optional<PlainTable> as_plain_table(const Input& input, std::string_view text,
                                         const ReadContext& context) {
  const ReadOptions& options = context.options;
  const bool is_told = options.strict || !options.separator.empty() || options.header_lines;
  for (const auto rewrite :
       {rewrite_latex, rewrite_r_output, rewrite_signs, rewrite_picture, rewrite_packed_classes,
        rewrite_superimposed_squares, rewrite_incidences, rewrite_headed_cards, rewrite_markdown,
        rewrite_one_line}) {
    if (is_told) break;
    PlainTable table{.context = context};
    table.context.is_sheet = true;
    if (rewrite(input, text, table)) return table;
  }
  PlainTable table{.context = context};
  return rewrite_broken_cells(text, table) ? std::optional(std::move(table)) : std::nullopt;
}

}  // namespace fano::detail
