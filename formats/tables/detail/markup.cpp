// Rewrites tables as LaTeX sets them, and as R prints them, into plain tables.
//
// Neither language is really parsed. In LaTeX, & ends a cell and \\ a row, and a short list of
// commands for rules and fonts is dropped. Any other command stays as part of its cell, since it
// may be a symbol, as \alpha is. In R's output the indices in brackets show where each row belongs.

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {
namespace {

// Takes `open`, what follows and its `close` off the start of `text`, and returns the inside.
std::string_view take_group(std::string_view& text, char open, char close) {
  if (!text.starts_with(open)) return {};
  std::size_t end = 0;
  for (int depth = 0; end < text.size(); ++end) {
    depth += int{text[end] == open} - int{text[end] == close};
    if (depth == 0) break;
  }
  const std::string_view inside = text.substr(1, end - 1);
  text.remove_prefix(std::min(end + 1, text.size()));
  return inside;
}

class LatexTable {
 public:
  explicit LatexTable(PlainTable& table) : table_(&table) {}

  void add(std::string_view text, std::uint64_t line) {
    const std::string_view whole = text;
    const bool was_open = is_open_;
    // A row that has strayed outside is a row all the same.
    const bool has_cells = text.find('&') != text::npos;
    line_ = line;
    while (!text.empty()) {
      const char letter = text[0];
      text.remove_prefix(1);
      if (letter == '%') {
        table_->pass_over(SetAside::Reason::comment, line, text);
        break;
      }
      if (letter == '\\') {
        const char* const command = text.data();
        take_command(text, has_cells);
        table_->dropped.append(command, text.data());
      } else if (is_open_ || has_cells) {
        add_letter(letter);
      } else if (was_open) {
        table_->dropped += letter;
      }
    }
    if (!is_open_) end_row();
    if (is_open_ && !was_open) table_->dropped += whole.substr(0, whole.find("\\begin"));
    cells_.back() += ' ';
    if (!was_open && !is_open_ && !has_cells && !text::trimmed(whole).empty() &&
        text::trimmed(whole)[0] != '%')
      table_->pass_over(SetAside::Reason::code, line, whole);
  }

  [[nodiscard]] bool is_open() const { return is_open_; }

 private:
  void add_letter(char letter) {
    if (row_line_ == 0 && !text::is_space(letter)) row_line_ = line_;
    if (letter == '&') {
      cells_.emplace_back();
    } else if (letter != '$' && letter != '{' && letter != '}') {
      cells_.back() += letter == '~' ? ' ' : letter;
    }
  }

  void take_command(std::string_view& text, bool has_cells) {
    const std::size_t letters = first_word(text).size();
    const std::string_view name = text.substr(0, std::max<std::size_t>(letters, 1));
    text.remove_prefix(name.size());
    if (name == "begin" || name == "end") {
      const std::string_view kind = take_group(text, '{', '}');
      const bool has_columns =
          kind.starts_with("tabular") || text::is_among(kind, "array longtable");
      if (!has_columns && !kind.ends_with("matrix")) return;
      end_row();
      is_open_ = name == "begin";
      if (is_open_ && !table_->lines.empty()) table_->add_line(line_, "");
      if (is_open_ && has_columns) take_group(text, '[', ']');
      while (is_open_ && has_columns && text.starts_with('{')) take_group(text, '{', '}');
    } else if (name == "\\" || name == "cr") {
      take_group(text, '[', ']');
      end_row();
    } else if (text::is_among(name, "cline cmidrule")) {
      take_group(text, '(', ')');
      take_group(text, '{', '}');
    } else if ((is_open_ || has_cells) &&
               !text::is_among(
                   name,
                   "hline toprule midrule bottomrule text textbf textit texttt emph mathbf "
                   "mathrm bf it left right [ ] ( ) , ;")) {
      if (letters > 0) add_letter('\\');
      cells_.back() += name;
    }
  }

  void end_row() {
    for (std::string& cell : cells_) cell = std::string(text::trimmed(cell));
    if (cells_.size() > 1 || !cells_[0].empty())
      table_->add_row(row_line_ > 0 ? row_line_ : line_, cells_);
    cells_ = {""};
    row_line_ = 0;
  }

  PlainTable* table_;
  std::vector<std::string> cells_{""};
  std::uint64_t line_ = 0;
  std::uint64_t row_line_ = 0;
  bool is_open_ = false;
};

// The number in "[7,]", "[,7]", "[7]" or "[[7]]".
std::optional<std::uint64_t> r_index(std::string_view word, std::string_view open,
                                     std::string_view close) {
  if (!word.starts_with(open) || !word.ends_with(close) ||
      word.size() <= open.size() + close.size())
    return std::nullopt;
  return text::as_number(word.substr(open.size(), word.size() - open.size() - close.size()));
}

// Collects the rows that R has printed. A wide matrix comes in panels, each with some columns of
// all the rows, which are joined again here. A list comes as numbered vectors.
class RPrintout {
 public:
  explicit RPrintout(PlainTable& table) : table_(&table) {}

  void add(std::string_view text, std::uint64_t line) {
    if (text.starts_with("## ") || text.starts_with("#> ")) text.remove_prefix(3);
    std::string_view rest = text;
    const std::string_view word = text::take_word(rest);
    if (word.empty() || word == "##" || word == "#>") return;
    if (text.find("reached getOption") != text::npos || text.find("reached 'max'") != text::npos)
      table_->input->fail(line, "the file is cut off: R printed only the first rows");
    if (word == ">" || word[0] == '#') {
      table_->pass_over(word == ">" ? SetAside::Reason::code : SetAside::Reason::comment, line,
                        text);
    } else if (const auto column = r_index(word, "[,", "]")) {
      if (column == 1U) finish();
      next_ = 0;
      has_labels_ = true;
      table_->pass_over(SetAside::Reason::header, line, text);
    } else if (r_index(word, "[[", "]]")) {
      next_ = rows_.size();
      rows_.push_back({line, {}});
      table_->dropped += word;
    } else if (r_index(word, "[", "]") && next_ < rows_.size()) {
      table_->dropped += word;
      extend(rows_[next_], rest);
    } else {
      const bool is_labelled = has_labels_ || r_index(word, "[", ",]");
      if (is_labelled) table_->dropped += word;
      if (next_ == rows_.size()) rows_.push_back({line, {}});
      extend(rows_[next_++], is_labelled ? rest : text);
    }
  }

  void finish() {
    if (!rows_.empty() && !table_->lines.empty()) table_->add_line(rows_[0].line, "");
    for (const Row& row : std::exchange(rows_, {})) {
      if (row.cells.empty()) table_->input->fail(row.line, "this row is empty");
      table_->add_row(row.line, row.cells);
    }
  }

 private:
  struct Row {
    std::uint64_t line;
    std::vector<std::string> cells;
  };

  void extend(Row& row, std::string_view text) {
    for (std::string& cell : split(text, {.hash_is_text = true}).cells) {
      if (cell == "NA") {
        table_->dropped += cell;
      } else {
        row.cells.push_back(std::move(cell));
      }
    }
  }

  PlainTable* table_;
  std::vector<Row> rows_;
  std::size_t next_ = 0;
  bool has_labels_ = false;
};

}  // namespace

std::string unmarked(std::string_view line) {
  line = text::trimmed(line);
  line.remove_prefix(std::min(line.find_first_not_of("#> "), line.size()));
  line.remove_prefix(line.starts_with("- ") || line.starts_with("* ") || line.starts_with("•")
                         ? bullet_length(line)
                         : 0);
  if (line.find('"') != text::npos) return std::string(line);
  std::string plain = without_emphasis(line);
  for (const char* mark : {"\\[", "\\]", "\\(", "\\)", "\\\\", "\\quad", "$"})
    plain = text::with_replaced(plain, mark, " ");
  return std::string(
      text::trimmed(text::with_replaced(text::with_replaced(plain, "\\{", "{"), "\\}", "}")));
}

bool rewrite_latex(std::string_view text, PlainTable& table) {
  const bool ends_rows = text.find("\\\\\n") != text::npos || text.find("\\\\\r") != text::npos;
  if (text.find('&') == text::npos || (text.find("\\begin{") == text::npos && !ends_rows))
    return false;
  LatexTable latex(table);
  std::uint64_t line = 0;
  while (!text.empty()) latex.add(text::take_line(text), ++line);
  if (latex.is_open()) table.input->fail(line, "the file is cut off: its LaTeX table has no \\end");
  table.guess = "it is a LaTeX table";
  return true;
}

// "$L_{7} = \{1, 2, 4\}$" becomes "L7: 1, 2, 4". Other lines stay as they are.
bool rewrite_latex_sets(std::string_view text, PlainTable& table) {
  if (text.find("\\{") == text::npos) return false;
  const std::vector<FilledLine> lines = filled_lines(text, table);
  std::size_t sets = 0;
  for (const auto& [number, line, is_after_gap] : lines) {
    const std::size_t open = line.find("\\{");
    const std::size_t close = line.find("\\}");
    const bool is_set = close != text::npos && open < close && line.find('=') < open &&
                        line.find_first_not_of("\\$),. \r", close + 2) == text::npos;
    std::string label(line.substr(0, open));
    std::erase_if(label,
                  [](char letter) { return !text::is_letter(letter) && !text::is_digit(letter); });
    table.add_line(
        number,
        is_set ? fmt::format("{}: {}", label, line.substr(open + 2, close - open - 2)) : line);
    sets += is_set ? 1 : 0;
  }
  table.guess = "its marks are no part of names";
  return sets > 1 && 2 * sets > lines.size();
}

bool rewrite_r_output(std::string_view text, PlainTable& table) {
  const auto has = [&](std::string_view sign) { return text.find(sign) != text::npos; };
  if (!has(" [,1]") && !(has("[1,] ") && has("[2,] ")) && !(has("[[1]]") && has("[1] ")))
    return false;
  RPrintout printout(table);
  for (std::uint64_t line = 1; !text.empty(); ++line) printout.add(text::take_line(text), line);
  printout.finish();
  table.guess = "it was printed by R";
  table.context.options.label_column = table.context.options.label_column.value_or(false);
  return true;
}

}  // namespace fano::detail::tables
