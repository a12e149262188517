// Cuts a program into tokens and matches its brackets. Languages agree on brackets, commas and
// strings, and differ in their comments and prompts. So where the language is not known, the marks
// of all the common ones are accepted, and the comments are kept for the reader to account for.
#include <array>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail::brackets {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;

// Joins each line that ends in a backslash to the next. The line breaks that are taken out go back
// in after the joined line, so later lines keep their numbers.
std::string with_lines_joined(std::string_view text) {
  std::string joined;
  std::size_t owed = 0;
  while (!text.empty()) {
    std::string_view line = text::take_line(text);
    if (line.ends_with('\r')) line.remove_suffix(1);
    ++owed;
    if (line.ends_with('\\')) {
      joined += line.substr(0, line.size() - 1);
    } else {
      joined.append(line).append(std::exchange(owed, 0), '\n');
    }
  }
  return joined;
}

bool is_word_letter(char letter) {
  return text::is_digit(letter) || text::is_letter(letter) || letter == '_';
}

}  // namespace

class Brackets::Lexer {
 public:
  Lexer(Brackets& brackets, Dialect dialect)
      : out_(&brackets), text_(brackets.text_), dialect_(dialect), statement_(text_) {}

  void run() {
    while (line_ <= dialect_.title_lines && at_ < text_.size())
      take_comment(std::min(text_.find('\n', at_), text_.size()) + 1);
    // How many of `openers` and `closers` count. The last, < and >, are brackets only in Magma.
    const std::size_t kinds = dialect_.language == Language::magma ? 4 : 3;
    while (at_ < text_.size()) {
      const char letter = text_[at_];
      if (is_word_letter(letter)) {
        take_word();
      } else if (letter == ',') {
        take_comma();
      } else if (text::is_space(letter)) {
        ++at_;
        if (letter == '\n') start_line();
      } else if (const std::size_t end = end_of_comment(); end != text::npos) {
        take_comment(end);
      } else if (letter == '"' || letter == '\'') {
        take_string();
      } else if (openers.find(letter) < kinds) {
        open();
      } else if (closers.find(letter) < kinds) {
        close();
      } else {
        take_sign();
      }
    }
    // A group that was never closed has all the rest as its contents.
    for (const Open& group : open_) {
      out_->tokens_[group.token].extent = out_->all().last - group.token - 1;
    }
    if (open_.empty() || dialect_.forgives) return;
    out_->fail(out_->all().last,
               Message("the file is cut off: the \"{bracket}\" on line {line} is never closed",
                       out_->text(open_.back().token), out_->line(open_.back().token)));
  }

 private:
  struct Open {
    std::uint32_t token;
    std::size_t index;  // among the groups
  };

  [[nodiscard]] bool here(std::string_view text) const {
    return text_.substr(at_).starts_with(text);
  }

  // A bracket or quote that does not fit is an error, or mere punctuation if the dialect forgives.
  void take_misfit(const Message& message, Error::Cause cause = Error::Cause::input) {
    if (!dialect_.forgives) out_->input_->fail(line_, message, cause);
    add(Type::punctuation, 1);
  }

  void add(Type type, std::size_t size) {
    // A group is no longer flat once it has an inner group, a sign, or two tokens in one item.
    if ((type == Type::group || type == Type::punctuation || !item_is_empty_) && !open_.empty())
      out_->tokens_[open_.back().token].is_flat = false;
    out_->tokens_.push_back({static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(size),
                             line_, type, after_comma_, type == Type::group});
    after_comma_ = false;
    at_ += size;
    item_is_empty_ = type == Type::group;
  }

  // A console puts a second prompt before each further line of a statement. It is dropped only
  // after the first prompt, since dots elsewhere stand for cards that are left out.
  void start_line() {
    static constexpr std::array<TextPair, 7> prompts{{{">>> ", "... "},
                                                      {"sage: ", "....: "},
                                                      {"In [", "   ...: "},
                                                      {"gap> ", "> "},
                                                      {"> ", "> "},
                                                      {"> ", "+ "},
                                                      {"> ", "... "}}};
    ++line_;
    if (open_.empty()) statement_ = text_.substr(at_);
    for (const auto& [first, later] : prompts) {
      if (!open_.empty() && statement_.starts_with(first) && here(later)) at_ += later.size();
    }
  }

  void take_word() {
    const char* const letters = text_.data();
    const std::size_t size = text_.size();
    std::size_t end = at_;
    const auto is_decimal_point = [&] {
      return letters[end] == '.' && end + 1 < size && text::is_digit(letters[end + 1]);
    };
    while (end < size && (is_word_letter(letters[end]) || is_decimal_point())) ++end;
    // Python 2 prints u'owl'.
    if (letters[at_] == 'u' && here("u'")) {
      ++at_;
      take_string(true);
      return;
    }
    add(Type::word, end - at_);
  }

  // A gap between commas, legal in GAP, becomes an item with no text.
  void take_comma() {
    if (item_is_empty_) add(Type::punctuation, 0);
    after_comma_ = item_is_empty_ = true;
    ++at_;
  }

  void take_sign() {
    static constexpr std::array<std::string_view, 7> pairs{
        ":=", "..", "::", "==", "=>", "->", "<-"};
    // The marks in Magma's {@ indexed sets @}, {* multisets *} and [* lists *] belong to brackets.
    const bool is_mark = here("@") || (here("*") && dialect_.language == Language::magma);
    const bool opens = at_ > 0 && (text_[at_ - 1] == '{' || (here("*") && text_[at_ - 1] == '['));
    if (is_mark && (opens || text_.substr(at_ + 1, 1).find_first_of("}]") == 0)) {
      ++at_;
    } else {
      add(Type::punctuation, std::ranges::count(pairs, text_.substr(at_, 2)) > 0 ? 2 : 1);
    }
  }

  void take_string(bool has_prefix = false) {
    const char* const letters = text_.data();
    const std::size_t size = text_.size();
    const char quote = letters[at_];
    // An apostrophe is also found in "it's", in a transpose, and in Rust's &'static.
    const bool is_apostrophe =
        quote == '\'' && !has_prefix && at_ > 0 &&
        (is_word_letter(letters[at_ - 1]) || text::is_one_of(letters[at_ - 1], "&<])"));
    std::size_t end = at_ + 1;
    while (!is_apostrophe && end < size && letters[end] != quote && letters[end] != '\n') {
      end += letters[end] == '\\' ? 2 : 1;
    }
    if (!is_apostrophe && end < size && letters[end] == quote) {
      add(Type::string, end + 1 - at_);
    } else if (quote == '\'' || open_.empty()) {
      add(Type::punctuation, 1);
    } else {
      take_misfit(end < size ? Message("a string is not closed on its line")
                             : Message("the file is cut off inside a string"));
    }
  }

  void open() {
    if (open_.size() == limits::bracket_depth) {
      take_misfit(Message("brackets nest past the limit of {most}", limits::bracket_depth),
                  Error::Cause::limit);
      return;
    }
    add(Type::group, 1);
    open_.push_back({out_->all().last - 1, out_->group_ends_.size()});
    out_->group_ends_.emplace_back(open_.back().token, 0);
  }

  void close() {
    const char found = text_[at_];
    if (open_.empty()) {
      // The label "1)" and the prompt ">" close nothing, and are no fault.
      if (found == ')' || found == '>') return add(Type::punctuation, 1);
      return take_misfit(Message("this \"{bracket}\" closes nothing", found));
    }
    const auto [group, index] = open_.back();
    const char expected = closers[openers.find(out_->text(group)[0])];
    if (found != expected) {
      return take_misfit(
          Message("expected \"{expected}\" for the \"{bracket}\" on line {line}, found \"{found}\"",
                  expected, out_->text(group), out_->line(group), found));
    }
    out_->tokens_[group].extent = out_->all().last - group - 1;
    out_->group_ends_[index].second = static_cast<std::uint32_t>(++at_);
    open_.pop_back();
    after_comma_ = item_is_empty_ = false;
  }

  // Whether a mark that could start a comment is an operator here. In "f(n // 2)" and "if n % 2 {",
  // a comment would hide a bracket that has its partner outside.
  [[nodiscard]] bool is_operator(std::string_view rest_of_line) const {
    if (item_is_empty_ || out_->line(out_->all().last) != line_) return false;
    std::int64_t depth = 0;
    for (const char letter : rest_of_line) {
      if (letter == '[' || letter == '(' || letter == '{') ++depth;
      if ((letter == ']' || letter == ')' || letter == '}') && --depth < 0)
        return !open_.empty() && out_->line(open_.back().token) == line_;
    }
    return text::trimmed(rest_of_line).ends_with('{');
  }

  // Where the comment that starts here ends, or npos if none starts.
  [[nodiscard]] std::size_t end_of_comment() {
    static constexpr std::array<TextPair, 5> enclosing{
        {{"/*", "*/"}, {"(* ", "*)"}, {"{- ", "-}"}, {R"(""")", R"(""")"}, {"'''", "'''"}}};
    for (const auto& [first, last] : enclosing) {
      if (text_[at_] != first[0] || !here(first)) continue;
      return std::min(text_.find(last, at_ + first.size()), text_.size()) + last.size();
    }
    // Neither i-- nor Ruby's %w[owl bus] starts a comment.
    const bool may_be_weak_mark =
        dialect_.language == Language::any && (at_ == 0 || !is_word_letter(text_[at_ - 1]));
    const bool is_mark =
        here("//") || (here("#") && dialect_.language != Language::magma) ||
        (may_be_weak_mark && (here("--") || (here("%") && !here("%w[") && !here("%i["))));
    if (!is_mark || line_ == line_of_operators_) return text::npos;
    const std::size_t end = std::min(text_.find('\n', at_), text_.size());
    if (!is_operator(text_.substr(at_, end - at_))) return end;
    line_of_operators_ = line_;
    return text::npos;
  }

  void take_comment(std::size_t end) {
    const std::string_view comment = text_.substr(at_, end - at_);
    out_->comments_.push_back({line_, comment});
    line_ += static_cast<std::uint32_t>(std::ranges::count(comment, '\n'));
    at_ += comment.size();
  }

  Brackets* out_;
  std::string_view text_;
  Dialect dialect_;
  std::string_view statement_;  // from the last line that began outside all brackets
  std::size_t at_ = 0;
  std::uint32_t line_ = 1;
  // A line on which a mark was found to be an operator. Its later marks are operators too.
  std::uint32_t line_of_operators_ = 0;
  std::vector<Open> open_;
  bool after_comma_ = false;
  bool item_is_empty_ = true;
};

Brackets::Brackets(text::Input& input, Dialect dialect) : input_(&input), text_(input.whole()) {
  if (text_.find("\\\n") != text::npos || text_.find("\\\r\n") != text::npos) {
    joined_ = with_lines_joined(text_);
    text_ = joined_;
  }
  Lexer(*this, dialect).run();
}

}  // namespace fano::detail::brackets
