// Cuts one line of a table into cells, in the way that a Splitting says. The choice of that way is
// made in detail/guess_splitting.cpp.
//
// split() works from the outside in. It makes the punctuation plain, takes off the label at the
// start and the comment at the end, and removes brackets. Then it cuts at the separators, and
// respects quotes as CSV does. The label, the comment and a conjunction are returned beside the
// cells, so that the audit can check that no word of the line was lost.
#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/guessing.hpp"

namespace fano::detail::tables {
namespace {

// Word processors and Asian keyboards have their own spaces, commas and quotes.
std::string with_plain_punctuation(std::string_view line) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> plain{{
      {"\u00a0", " "},
      {"\u2009", " "},
      {"\u202f", " "},
      {"\u3000", " "},
      {"\ufeff", ""},
      {"，", ","},
      {"、", ","},
      {"،", ","},
      {"；", ";"},
      {"“", "\""},
      {"”", "\""},
  }};

  std::string text;
  bool quoted = false;
  for (std::string_view rest = line; !rest.empty();) {
    const auto found = std::ranges::find_if(
        plain, [&](const auto& entry) { return rest.starts_with(entry.first); });
    const bool replaced = found != plain.end() && !quoted;
    quoted = quoted != (rest[0] == '"');
    text += replaced ? found->second : rest.substr(0, 1);
    rest.remove_prefix(replaced ? found->first.size() : 1);
  }
  return text;
}

// The line without a comment at its end. After numbers, any # starts one. Among words it must have
// a space on each side, since a name may have one. After a separator it is a cell.
std::string_view without_comment(std::string_view line, const Splitting& splitting) {
  const std::size_t hash = line.find('#', 1);
  if (hash == text::npos || splitting.hash_is_text) return line;
  const std::string_view before = text::trimmed(line.substr(0, hash));
  const std::string_view after = line.substr(hash + 1);
  if (before.empty() || std::ranges::count(before, '"') % 2 == 1) return line;
  const bool after_numbers = before.find_first_not_of("0123456789 \t,;[]") == text::npos;
  const bool alone = text::is_space(line[hash - 1]) && after.size() > 2 && text::is_space(after[0]);
  const bool follows_cell = !text::is_one_of(before.back(), splitting.separators);
  return (after_numbers || alone) && follows_cell ? before : line;
}

// Cuts a line at its separators.
class Cutter {
 public:
  Cutter(std::string_view line, const Splitting& splitting) : rest_(line), splitting_(&splitting) {}

  std::vector<std::string> cut() {
    std::vector<std::string> cells;
    while (true) {
      skip_padding();
      if (rest_.empty()) break;
      cells.push_back(take_cell());
      skip_padding();
      if (!rest_.empty() && is_separator(rest_[0])) rest_.remove_prefix(1);
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
  }

 private:
  [[nodiscard]] bool is_separator(char letter) const {
    return text::is_one_of(letter, splitting_->separators);
  }
  [[nodiscard]] bool is_padding(char letter) const {
    return (text::is_space(letter) || (letter == '"' && !splitting_->quotes)) &&
           !is_separator(letter);
  }
  void skip_padding() {
    while (!rest_.empty() && is_padding(rest_[0])) rest_.remove_prefix(1);
  }

  [[nodiscard]] bool ends_cell(std::size_t at) const {
    if (at == rest_.size() || is_separator(rest_[at])) return true;
    if (!is_padding(rest_[at]) || splitting_->spaces == Spaces::are_text) return false;
    return splitting_->spaces == Spaces::separate || rest_[at] == '\t' ||
           (at + 1 < rest_.size() && text::is_space(rest_[at + 1]));
  }

  // Takes a cell in quotes, in which a doubled quote stands for one. Returns nothing if the quote
  // does not close at the end of a cell: then it is part of the name.
  std::optional<std::string> take_quoted() {
    const char quote = rest_[0];
    std::string cell;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] != quote) {
        if (rest_[at] != '\r') cell += rest_[at] == break_in_cell ? '\n' : rest_[at];
      } else if (at + 1 < rest_.size() && rest_[at + 1] == quote) {
        cell += rest_[++at];
      } else {
        std::size_t end = at + 1;
        while (!ends_cell(end) && is_padding(rest_[end])) ++end;
        if (!ends_cell(end)) break;
        rest_.remove_prefix(end);
        return std::string(text::trimmed(cell));
      }
    }
    return std::nullopt;
  }

  std::string take_cell() {
    // An apostrophe before =, +, - or @ only keeps a spreadsheet from running the cell.
    const bool guarded = rest_[0] == '\'' && looks_like_formula(rest_);
    const bool quoted =
        splitting_->quotes &&
        (rest_[0] == '"' || (rest_[0] == '\'' && !guarded && splitting_->single_quotes));
    std::optional<std::string> cell = quoted ? take_quoted() : std::nullopt;
    if (!cell) {
      std::size_t end = 0;
      while (!ends_cell(end)) ++end;
      std::string_view text = rest_.substr(0, end);
      while (!text.empty() && is_padding(text.back())) text.remove_suffix(1);
      rest_.remove_prefix(end);
      cell = text;
    }
    if (cell->starts_with('\'') && looks_like_formula(*cell)) cell->erase(0, 1);
    return *std::move(cell);
  }

  std::string_view rest_;
  const Splitting* splitting_;
};

// Among numbers every bracket becomes a space, in `storage`. Otherwise only those around the whole
// line are taken off.
std::string_view without_brackets(std::string_view line, std::string& storage) {
  if (line.find_first_not_of("0123456789. \t,;[](){}") == text::npos) {
    storage = line;
    std::ranges::replace_if(
        storage, [](char letter) { return text::is_one_of(letter, "[](){}"); }, ' ');
    return storage;
  }
  for (const std::string_view pair : {"[]", "()", "{}"}) {
    if (!line.starts_with(pair[0])) continue;
    const std::size_t first = line.find_first_not_of(pair[0]);
    const std::size_t last = line.find_last_not_of(std::string(",; ") + pair[1]);
    return first == text::npos || last < first ? "" : line.substr(first, last + 1 - first);
  }
  return line;
}

// Separates the last two cells of "a, b and c" or "a, b, and c", in a few languages. Returns the
// word that it took out.
std::string split_at_conjunction(std::vector<std::string>& cells, Spaces spaces) {
  for (const std::string word : {"and", "&", "und", "et", "y", "e", "en"}) {
    if (cells.size() > 2 && cells[cells.size() - 2] == word) {
      cells.erase(cells.end() - 2);
      return word;
    }
    const std::size_t at = cells.empty() ? text::npos : (' ' + cells.back()).find(' ' + word + ' ');
    if (at == text::npos || spaces == Spaces::separate) continue;
    std::string last(text::trimmed(std::string_view(cells.back()).substr(at + word.size())));
    cells.back() = std::string(text::trimmed(std::string_view(cells.back()).substr(0, at)));
    if (cells.back().empty()) cells.pop_back();
    cells.push_back(std::move(last));
    return word;
  }
  return "";
}

}  // namespace

std::size_t Cells::width() const { return cells.size() - std::ranges::count(cells, ""); }

LineType line_type(std::string_view line, bool hash_is_text) {
  line = text::trimmed(line);
  const auto is_filler = [](char letter) {
    return text::is_space(letter) || text::is_one_of(letter, ",;|\"");
  };
  if (std::ranges::all_of(line, is_filler) || line == "\u00a0") return LineType::blank;
  if (line[0] == '#' || line.starts_with("//") || line.starts_with("% "))
    return hash_is_text ? LineType::content : LineType::comment;
  const bool is_ruled = line.find_first_not_of("-=_+|:*~ \t") == text::npos &&
                        (line.find("--") != text::npos || line.find("===") != text::npos ||
                         line.find("___") != text::npos || line.find("|:-") != text::npos ||
                         line.find("|-|") != text::npos);
  return is_ruled || line.starts_with("```") || line == "[" || line == "]" ? LineType::comment
                                                                           : LineType::content;
}

std::size_t bullet_length(std::string_view line) {
  for (const std::string_view bullet : {"-", "*", "+", "•", "◦", "▪", "–"}) {
    if (!line.starts_with(bullet)) continue;
    const std::size_t end = line.find_first_not_of(" \t", bullet.size());
    if (end != text::npos && end > bullet.size()) return end;
  }
  return 0;
}

std::string without_emphasis(std::string_view text) {
  std::string plain(text);
  const auto is_in_word = [&](std::size_t at) {
    return at < plain.size() && (text::is_digit(plain[at]) ||
                                 (text::is_letter(plain[at]) && text::is_ascii({&plain[at], 1})));
  };
  for (const std::string_view mark : {"`", "**", "__", "*", "_"}) {
    for (std::size_t open = 0; (open = plain.find(mark, open)) != text::npos; ++open) {
      const std::size_t inside = open + mark.size();
      const std::size_t close = plain.find(mark, inside);
      if (close == text::npos) break;
      if (close == inside || text::is_space(plain[inside]) || text::is_space(plain[close - 1]) ||
          text::is_one_of(plain[inside], ",;|") || (open > 0 && is_in_word(open - 1)) ||
          is_in_word(close + mark.size()))
        continue;
      plain.erase(close, mark.size()).erase(open, mark.size());
    }
  }
  return plain;
}

// The forms are tried in turn: a bullet, anything short before a colon, a letter as in "a) ", and a
// number as in "7. ", "Card 7 - " or "#7 ".
std::size_t label_length(std::string_view line) {
  // The commonest line has only numbers, and is spared all that follows.
  if (std::ranges::all_of(line,
                          [](char letter) { return text::is_digit(letter) || letter == ' '; }))
    return 0;
  // In a row of marks, such as "- x - x", the first is no bullet.
  if (const std::size_t bullet = bullet_length(line);
      bullet > 0 && line.find_first_not_of("-+*•xX01. \t") != text::npos)
    return bullet + label_length(line.substr(bullet));
  if (line.find_first_not_of("01. []") == text::npos)
    return 0;  // a row of a matrix, as NumPy prints it
  constexpr std::size_t longest = 40;
  const std::size_t colon = line.substr(0, longest).find_first_of(":,;|\t\"");
  if (colon != text::npos && colon > 0 && line[colon] == ':' &&
      (colon + 1 == line.size() || text::is_one_of(line[colon + 1], " \t,;"))) {
    return colon + 1;
  }
  constexpr std::string_view wide_colon = "：";
  if (const std::size_t wide = line.substr(0, std::min(colon, longest)).find(wide_colon);
      wide != text::npos)
    return wide + wide_colon.size();
  if (line.size() > 3 && text::is_letter(line[0]) && line.substr(1, 2) == ") ") return 3;
  // Otherwise it is a number, perhaps after a word, and then a sign that it is over.
  const auto word_end = std::ranges::find_if_not(line, text::is_letter);
  const auto digits = std::find_if_not(word_end, line.end(),
                                       [](char letter) { return text::is_one_of(letter, " #(["); });
  const auto end = std::find_if_not(digits, line.end(), text::is_digit);
  if (digits == end || end - line.begin() > static_cast<std::ptrdiff_t>(longest)) return 0;
  const std::string_view after(end, line.end());
  const std::size_t length = end - line.begin();
  const bool has_word = word_end != line.begin();
  for (const std::string_view sign : {" - ", " – ", " = ", " -> ", ".)", ") ", "] "}) {
    if (after.starts_with(sign) && after.find(sign, 1) == text::npos) return length + sign.size();
  }
  if (after.size() > 1 && text::is_one_of(after[0], ".:)") &&
      (!text::is_digit(after[1]) || has_word) &&
      (!has_word || after[0] != '.' || text::is_space(after[1]))) {
    return length + 1;
  }
  // A number and the line's only tab, before cells that have other separators.
  if (after.starts_with('\t') && after.find('\t', 1) == text::npos &&
      after.find_first_of(",;") != text::npos)
    return length;
  const bool is_named = names_a_block(line) || line[0] == '#';
  const bool is_set_off =
      after.starts_with(' ') || (after.starts_with('\t') && after.find('\t', 1) == text::npos);
  return is_named && is_set_off ? length : 0;
}

Cells split(std::string_view line, const Splitting& splitting) {
  std::string plain;
  if (splitting.wide_punctuation && !text::is_ascii(line))
    line = plain = with_plain_punctuation(line);
  if (splitting.emphasis) line = plain = without_emphasis(line);
  Cells row;
  if (splitting.label_prefix) {
    line = text::trimmed(line);
    const std::string_view label = line.substr(0, label_length(line));
    line.remove_prefix(label.size());
    row.is_labelled = !label.empty();
    // The label's name is what is left without its bullet, and the signs around it.
    std::string_view name = label.substr(bullet_length(std::string(label) + "."));
    name = name.substr(0, std::min(name.rfind("："), name.rfind(" –")));
    const std::size_t last = name.find_last_not_of(" \t:.)]=->");
    const std::size_t first = name.find_first_not_of(" \t([");
    if (last != text::npos && first <= last) row.label = name.substr(first, last + 1 - first);
  }
  const std::string_view uncommented = without_comment(line, splitting);
  if (uncommented.size() < line.size()) row.comment = line.substr(line.find('#', 1));
  line = uncommented;
  if (splitting.full_stop && text::trimmed(line).ends_with('.'))
    line = line.substr(0, line.rfind('.'));
  std::string with_commas;
  if (splitting.spaced_sign != 0) {
    with_commas = line;
    const std::string sign{' ', splitting.spaced_sign, ' '};
    for (std::size_t at = 0; (at = with_commas.find(sign, at)) != text::npos;)
      with_commas[++at] = ',';
    line = with_commas;
  }
  std::string unbracketed;
  if (splitting.brackets) line = without_brackets(text::trimmed(line), unbracketed);
  row.cells = Cutter(line, splitting).cut();
  if (splitting.conjunction) row.conjunction = split_at_conjunction(row.cells, splitting.spaces);
  if (splitting.characters) {
    std::vector<std::string> characters;
    for (const std::string& cell : row.cells) {
      std::ranges::move(text::graphemes(cell), std::back_inserter(characters));
    }
    row.cells = std::move(characters);
  }
  return row;
}

std::optional<bool> as_mark(std::string_view cell) {
  if (cell.empty()) return false;
  if (cell[0] == '0' || cell[0] == '1') {
    // Also as numerical programs print them: 1.0, or 1.000000e+00.
    const bool whole = cell.size() == 1 || (text::is_one_of(cell[1], ".,eE") &&
                                            cell.find_first_not_of("0eE+", 2) == text::npos &&
                                            !text::is_letter(cell.back()));
    return whole ? std::optional(cell[0] == '1') : std::nullopt;
  }
  if (text::is_digit(cell[0]) || cell.size() > 10) return std::nullopt;
  const std::string key = text::name_key(cell, true);
  for (const char* const yes : {"x", "×", "✓", "✔", "✗", "✅", "•", "●", "*", "true", "yes", "y",
                                "\\times", "\\bullet", "\\checkmark"}) {
    if (key == yes) return true;
  }
  for (const char* const no : {".", "-", "·", "_", "false", "no", "n"}) {
    if (key == no) return false;
  }
  return std::nullopt;
}

bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != text::npos && text::is_one_of(text[first], "=+-@");
}

std::string quoted_cell(std::string_view text) {
  std::string cell = text::with_replaced(text, "\"", "\"\"");
  std::erase(cell, '\r');
  std::ranges::replace(cell, '\n', break_in_cell);
  return '"' + cell + '"';
}

}  // namespace fano::detail::tables
