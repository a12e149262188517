// Cutting text into lines, words and numbers, for the formats that are read whole. Everything works
// on views of the text, and copies none of it.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::text {

bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t at = 0; !word.empty() && (at = words.find(word, at)) != npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
      return true;
  }
  return false;
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<std::uint64_t> as_number(std::string_view text) {
  const auto number = take_integer<std::uint64_t>(text, 10);
  return text.empty() ? number : std::nullopt;
}

std::optional<std::uint64_t> as_plain_number(std::string_view text) {
  return text.size() > 1 && text[0] == '0' ? std::nullopt : as_number(text);
}

std::string with_replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string changed;
  for (std::size_t at = 0; (at = text.find(from)) != npos; text.remove_prefix(at + from.size()))
    changed.append(text.substr(0, at)).append(to);
  return changed.append(text);
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view take_word(std::string_view& text) {
  const auto first = std::ranges::find_if_not(text, is_space);
  const auto last = std::find_if(first, text.end(), is_space);
  text = {last, text.end()};
  return {first, last};
}

std::vector<std::vector<std::uint64_t>> leading_numbers(std::string_view text, std::size_t count) {
  std::vector<std::vector<std::uint64_t>> lines;
  while (lines.size() < count && !text.empty()) {
    std::string_view line = trimmed(take_line(text));
    std::vector<std::uint64_t> numbers;
    for (auto word = take_word(line); !word.empty() && word[0] != '#'; word = take_word(line)) {
      const auto number = as_number(word);
      if (!number) return lines;
      numbers.push_back(*number);
    }
    if (!numbers.empty()) lines.push_back(std::move(numbers));
  }
  return lines;
}

Message cut_off_if(bool is_cut_off, const Message& complaint) {
  return is_cut_off ? Message("the file is cut off: {complaint}", complaint) : complaint;
}

void check_declared(const Input& input, std::uint64_t line, const Message& what,
                    std::uint64_t declared, std::uint64_t entries) {
  if (declared <= entries + limits::unlisted_items) return;
  input.fail(line,
             Message("declares {count} {things}, far more than it lists; the limit is {most} more",
                     declared, what, limits::unlisted_items),
             Error::Cause::limit);
}

Scanner::Scanner(Input& input, std::string_view comment_marks)
    : input_(&input), text_(input.whole()), comment_marks_(comment_marks) {}

bool Scanner::at_end_of_line() {
  while (!text_.empty() && text_[0] != '\n' && is_space(text_[0])) text_.remove_prefix(1);
  if (!text_.empty() && is_one_of(text_[0], comment_marks_)) rest_of_line();
  return text_.empty() || text_[0] == '\n';
}

bool Scanner::at_end() {
  // Lines are counted only if a word follows, so that "cut off" points at the last that has one.
  std::uint64_t passed = 0;
  for (; at_end_of_line() && !text_.empty(); ++passed) text_.remove_prefix(1);
  if (!text_.empty()) line_ += passed;
  return text_.empty();
}

std::string_view Scanner::word(const Message& what) {
  if (at_end()) fail(Message("the file is cut off before {what}", what));
  return take_word(text_);
}

std::uint64_t Scanner::number(const Message& what) {
  const std::string_view found = word(what);
  if (const auto number = as_number(found)) return *number;
  fail(is_digits(found)
           ? Message("expected {what}, found {found}, which is too large", what, in_quotes(found))
           : Message("expected {what}, found {found}", what, in_quotes(found)));
}

std::uint32_t Scanner::index(const Message& what, std::uint64_t count) {
  const std::uint64_t found = number(what);
  if (found == 0 || found > count) {
    fail(Message("expected {what} from 1 to {most}, found {found}", what, count, found));
  }
  return static_cast<std::uint32_t>(found - 1);
}

std::string_view Scanner::peek_word() {
  if (at_end()) return {};
  std::string_view rest = text_;
  return take_word(rest);
}

std::string_view Scanner::rest_of_line() {
  const std::string_view rest = text_.substr(0, text_.find('\n'));
  text_.remove_prefix(rest.size());
  return rest;
}

}  // namespace fano::detail::text
