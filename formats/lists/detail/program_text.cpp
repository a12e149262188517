// Languages agree on brackets and commas, and differ in comments, prompts and matrices. This file
// removes the differences without knowing the language.
#include "fano/formats/lists/detail/program_text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "fano/formats/text/text.hpp"

namespace fano::detail {
namespace {

using SpacedRows = std::vector<std::vector<std::string_view>>;

// The rows of "1 2 4; 2 3 5", or none if it is anything else. Only numbers and strings are taken,
// unless `any_word`, since a name may have a space in it.
SpacedRows spaced_rows(std::string_view text, bool lines_are_rows, bool any_word) {
  SpacedRows rows(1);
  bool after_comma = false;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == ',' && (after_comma || rows.back().empty())) return {};
    if (letter == ',' || letter == ';' || is_space(letter)) {
      const bool ends_row = letter == ';' || (letter == '\n' && lines_are_rows && !after_comma);
      if (ends_row && !rows.back().empty()) rows.emplace_back();
      after_comma = letter == ',' || (after_comma && letter != ';');
      ++at;
      continue;
    }
    const bool is_quoted = letter == '"' || letter == '\'';
    const std::size_t end = is_quoted ? end_of_string(text, at)
                                      : std::min(text.find_first_of(" \t\r\n,;", at), text.size());
    if (end == npos) return {};
    const std::string_view item = text.substr(at, end - at);
    if (!is_quoted && !any_word && !is_digits(item)) return {};
    rows.back().push_back(item);
    after_comma = false;
    at = end;
  }
  if (rows.back().empty()) rows.pop_back();
  return std::ranges::any_of(rows, [](const auto& row) { return row.size() > 1; }) ? rows
                                                                                   : SpacedRows{};
}

// `text` again, with commas between its items, and with its rows in brackets if there are several.
std::string with_commas(std::string_view text, const SpacedRows& rows, bool in_quotes) {
  std::string spelt;
  const char* done = text.data();
  const auto keep_lines = [&](const char* until) {
    spelt.append(static_cast<std::size_t>(std::count(done, until, '\n')), '\n');
  };
  const std::string_view quote = in_quotes ? "\"" : "";
  for (const auto& row : rows) {
    for (const std::string_view& item : row) {
      keep_lines(item.data());
      if (rows.size() > 1 && &item == row.data()) spelt += '[';
      spelt.append(quote).append(item).append(quote) += ',';
      done = item.data() + item.size();
    }
    if (rows.size() > 1) spelt += "],";
  }
  keep_lines(text.data() + text.size());
  return spelt;
}

// Ruby's %w[owl bus] and %i[owl bus].
bool starts_word_list(std::string_view text) {
  return text.size() > 2 && text[0] == '%' && is_letter(text[1]) &&
         (text[2] == '[' || text[2] == '(');
}

// Just past the string that starts at `next`, or null if it is not closed on its line.
const char* past_plain_string(const char* next, const char* end) {
  for (++next; next < end && *next != '\n'; ++next) {
    if (*next == '"') return next + 1;
    if (*next == '\\' && next + 1 < end) ++next;
  }
  return nullptr;
}

// Whole numbers, words and strings in lists and objects, with all their commas, need no respelling.
bool is_plain_json(std::string_view text) {
  const char* const end = text.data() + text.size();
  bool after_value = false;
  int depth = 0;
  for (const char* next = text.data(); next < end;) {
    const char letter = *next;
    if (letter == ',' || letter == ':') {
      after_value = false;
    } else if (letter == ']' || letter == '}') {
      after_value = --depth > 0;
    } else if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t') {
      ++next;
      continue;
    } else if (after_value) {
      return false;
    } else if (letter == '[' || letter == '{') {
      ++depth;
    } else {
      const char* const first = next;
      while (next < end && (is_digit(*next) || is_letter(*next))) ++next;
      if (letter == '"') next = past_plain_string(next, end);
      if (next == first || next == nullptr) return false;
      after_value = true;
      continue;
    }
    ++next;
  }
  return true;
}

class Respeller {
 public:
  explicit Respeller(std::string_view source) : source_(source) { text_.reserve(source.size()); }

  ProgramText run(std::uint64_t header_lines) && {
    while (line_ <= header_lines && at_ < source_.size())
      take_out(end_of_line() + 1, SetAside::Reason::header);
    start_line();
    while (at_ < source_.size()) step();
    list_doubtful_comments();
    out_.respelt = std::move(text_);
    return std::move(out_);
  }

 private:
  struct Open {
    std::size_t at;  // in the result
    std::uint64_t line;
    bool has_comma = false;
    bool has_spacing = false;  // a semicolon, a line break, or a space that follows no comma
    bool has_lists = false;
    bool has_comma_lists = false;
    bool after_spaced_list = false;
  };

  // A matrix without commas shows MATLAB, "local" shows Lua, and a signature shows Haskell.
  void list_doubtful_comments() {
    const std::string& code = text_;
    const bool has_dashes =
        code.starts_with("local ") || code.find("\nlocal ") != npos || code.find(" :: ") != npos;
    for (const SetAside& part : out_.set_aside) {
      if (part.reason == SetAside::Reason::comment &&
          ((part.text.starts_with('%') && !has_matrix_) ||
           (part.text.starts_with("--") && !has_dashes)))
        out_.doubtful.push_back(part);
    }
  }

  void step() {
    const char letter = source_[at_];
    if (is_digit(letter) || is_letter(letter)) {
      take_words();
    } else if (letter == ',' || letter == ';' || is_space(letter)) {
      take_separator(letter);
    } else if (const std::size_t end = end_of_comment(); end != npos) {
      take_out(end, SetAside::Reason::comment);
    } else if (letter == '"' || letter == '\'') {
      take_quote();
    } else if (letter == '[' || letter == '(' || letter == '{') {
      open();
    } else if (letter == ']' || letter == ')' || letter == '}') {
      close();
    } else if (letter == '#' || here("//")) {
      text_ += ';';  // an operator, which Brackets would take for a comment
      ++at_;
    } else {
      copy(at_ + 1);
    }
  }

  void copy(std::size_t end) {
    text_.append(source_, at_, end - at_);
    last_ = source_[end - 1];
    at_ = end;
  }

  // With the commas between them, since most of a large file is "1, 2, 3".
  void take_words() {
    const char* const first = source_.data();
    const char* const end = first + source_.size();
    const char* next = first + at_;
    for (; next < end; ++next) {
      if (*next == ',' && !open_.empty()) {
        open_.back().has_comma = true;
        open_.back().after_spaced_list = false;
      } else if (!is_digit(*next) && !is_letter(*next) && (*next != ' ' || next[-1] != ',')) {
        break;
      }
    }
    if (next[-1] == ' ') --next;
    copy(static_cast<std::size_t>(next - first));
  }

  void take_separator(char letter) {
    if (!open_.empty()) {
      open_.back().has_comma |= letter == ',';
      open_.back().has_spacing |= letter != ',' && last_ != ',';
      if (letter == ',') open_.back().after_spaced_list = false;
    }
    text_ += letter;
    ++at_;
    if (!is_space(letter) || letter == '\n') last_ = letter;
    if (letter != '\n') return;
    ++line_;
    start_line();
  }

  // Dots continue a line only after a prompt: elsewhere they stand for cards that are left out.
  void start_line() {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> prompts{
        {{">>> ", "... "},
         {"sage: ", "....: "},
         {"In [", "   ...: "},
         {"gap> ", "> "},
         {"> ", "+ "},
         {"> ", "... "}}};
    marks_are_operators_ = false;
    if (open_.empty()) prompted_ = source_.substr(at_);
    for (const auto& [first, later] : prompts) {
      if (!open_.empty() && prompted_.starts_with(first) && here(later)) at_ += later.size();
    }
  }

  [[nodiscard]] bool here(std::string_view text) const {
    return source_.substr(at_).starts_with(text);
  }
  [[nodiscard]] std::size_t end_of_line() const {
    return std::min(source_.find('\n', at_), source_.size());
  }

  [[nodiscard]] std::size_t end_of_comment() {
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 5> enclosing{
        {{"/*", "*/"}, {"(* ", "*)"}, {"{- ", "-}"}, {R"(""")", R"(""")"}, {"'''", "'''"}}};
    for (const auto& [first, last] : enclosing) {
      if (source_[at_] != first[0] || !here(first)) continue;
      const std::size_t end = source_.find(last, at_ + first.size());
      return end == npos ? source_.size() : end + last.size();
    }
    const bool stands_apart = at_ == 0 || is_space(source_[at_ - 1]) || last_ == ';';
    const bool is_mark =
        source_[at_] == '#' || here("//") ||
        (stands_apart && (here("--") || (here("%") && !starts_word_list(source_.substr(at_)))));
    if (!is_mark || marks_are_operators_) return npos;
    marks_are_operators_ = is_operator();
    return marks_are_operators_ ? npos : end_of_line();
  }

  // In "f(n // 2)" and "if n % 2 {", a comment would hide a bracket that has its partner outside.
  [[nodiscard]] bool is_operator() const {
    if (last_ == '\n' || last_ == ',' || last_ == ';') return false;
    const std::string_view rest = trimmed(source_.substr(at_, end_of_line() - at_));
    std::int64_t depth = 0;
    for (const char letter : rest) {
      if (letter == '[' || letter == '(' || letter == '{') ++depth;
      if ((letter == ']' || letter == ')' || letter == '}') && --depth < 0)
        return !open_.empty() && open_.back().line == line_;
    }
    return rest.ends_with('{');
  }

  void take_out(std::size_t end, SetAside::Reason reason) {
    const std::string_view part = source_.substr(at_, end - at_);
    out_.set_aside.push_back(set_aside_as(reason, line_, part));
    const auto breaks = static_cast<std::size_t>(std::ranges::count(part, '\n'));
    text_.append(1, ' ').append(breaks, '\n');
    line_ += breaks;
    at_ += part.size();
  }

  void take_quote() {
    if (const std::size_t end = end_of_string(source_, at_); end != npos) {
      line_ += static_cast<std::uint64_t>(std::ranges::count(source_.substr(at_, end - at_), '\n'));
      copy(end);
    } else if (source_[at_] == '"' && !open_.empty()) {
      copy(end_of_line());  // for Brackets to report
    } else {
      text_ += "’";  // a letter to Brackets, so it opens nothing
      ++at_;
    }
  }

  void open() {
    if (!open_.empty()) {
      if (std::exchange(open_.back().after_spaced_list, false) && is_space(source_[at_ - 1]))
        text_ += ',';
      open_.back().has_lists = true;
    }
    // Brackets refuses text that nests deeper.
    if (open_.size() <= limits::bracket_depth) open_.push_back({text_.size(), line_});
    copy(at_ + 1);
  }

  void close() {
    if (open_.empty() && source_[at_] == ')') {  // as in the label "1)"
      text_ += ':';
      ++at_;
      return;
    }
    if (!open_.empty()) {
      const Open list = open_.back();
      open_.pop_back();
      // Among lists with commas, a list without is a slip.
      const bool is_spaced = list.has_spacing && !list.has_lists &&
                             (open_.empty() || !open_.back().has_comma_lists) && add_commas(list);
      if (!open_.empty()) {
        open_.back().after_spaced_list = is_spaced && !list.has_comma;
        open_.back().has_comma_lists |= list.has_comma && !is_spaced;
      }
    }
    copy(at_ + 1);
  }

  bool add_commas(const Open& list) {
    const std::string_view so_far = text_;
    const bool of_words = list.at >= 2 && starts_word_list(so_far.substr(list.at - 2));
    if (so_far[list.at] != '[' && !of_words) return false;
    const bool is_row = of_words || (!open_.empty() && so_far[open_.back().at] == '[');
    const std::string_view inside = so_far.substr(list.at + 1);
    const SpacedRows rows = spaced_rows(inside, !is_row, of_words);
    if (rows.empty() || (rows.size() == 1 && list.has_comma)) return false;
    has_matrix_ = has_matrix_ || rows.size() > 1;
    text_.replace(list.at + 1, inside.size(), with_commas(inside, rows, of_words));
    return true;
  }

  std::string_view source_;
  std::size_t at_ = 0;
  std::uint64_t line_ = 1;
  char last_ = '\n';           // spaces aside
  std::string_view prompted_;  // from the last line that began outside all brackets
  bool marks_are_operators_ = false;
  bool has_matrix_ = false;
  std::vector<Open> open_;
  std::string text_;
  ProgramText out_;
};

}  // namespace

std::size_t end_of_string(std::string_view source, std::size_t quote) {
  if (source[quote] == '\'' && quote > 0) {
    // "it's", a transpose, or a lifetime in Rust; but u'owl' is a string.
    const char before = source[quote - 1];
    const bool is_prefix = before == 'u' && (quote == 1 || !is_letter(source[quote - 2]));
    if ((is_letter(before) && !is_prefix) || is_digit(before) ||
        std::string_view("&<])").find(before) != npos)
      return npos;
  }
  std::size_t end = quote + 1;
  while (end < source.size() && source[end] != source[quote] && source[end] != '\n')
    end += source[end] == '\\' ? 2 : 1;
  return end < source.size() && source[end] == source[quote] ? end + 1 : npos;
}

ProgramText program_text(std::string_view source, std::uint64_t header_lines) {
  if (header_lines == 0 && is_plain_json(source)) return {};
  return Respeller(source).run(header_lines);
}

}  // namespace fano::detail
