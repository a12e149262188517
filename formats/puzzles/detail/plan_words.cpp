// Cuts a line of a plan into words. It is strict about numbers, since a time such as "9:30" or "9½"
// that was read as 9 would give a verdict on a different plan.
#include "fano/formats/puzzles/detail/plan_words.hpp"

#include "fano/core/messages/messages.hpp"

namespace fano::detail::hourglass {
namespace {

bool is_digit_at(std::string_view line, std::size_t i) {
  return i < line.size() && text::is_digit(line[i]);
}

// Where the number at `at` ends, which is `at` if there is none.
std::size_t end_of_number(std::string_view line, std::size_t at) {
  const bool follows_word = at > 0 && text::is_letter(line[at - 1]);
  const bool has_sign =
      (line[at] == '-' || (line[at] == '.' && !follows_word)) && is_digit_at(line, at + 1);
  if (!has_sign && !text::is_digit(line[at])) return at;
  do {
    ++at;
  } while (is_digit_at(line, at) ||
           (is_digit_at(line, at + 1) && text::is_one_of(line[at], "./e")));
  return at;
}

// Whether the number that ends here goes on in a form that we do not read, as "9:30", "9½" and "9'"
// do.
bool goes_on(std::string_view line, std::size_t end) {
  if (end == line.size()) return false;
  return (line[end] & 0x80) != 0 || line[end] == '\'' ||
         (!text::is_space(line[end]) && line[end] != ',' && is_digit_at(line, end + 1));
}

}  // namespace

Words words_of(std::string_view line, const text::Input& text, std::uint64_t line_number) {
  Words words;
  for (std::size_t at = 0, end = 0; at < line.size(); at = std::max(end, at + 1)) {
    const char sign = line[at];
    end = end_of_number(line, at);
    if (end > at) {
      std::string_view rest = line.substr(at);
      if (goes_on(line, end))
        text.fail(line_number, fmt::format("{} cannot be read; {}",
                                           in_quotes(text::take_word(rest)), time_forms));
      words.push_back((sign == '.' ? "0" : "") + std::string(line.substr(at, end - at)));
      if (is_digit_at(line, end + 1) && line[end] == ',') words.emplace_back(",");
    } else if (text::is_letter(sign)) {
      while (end < line.size() && (text::is_letter(line[end]) || text::is_digit(line[end]))) ++end;
      words.emplace_back(line.substr(at, end - at));
    } else if (sign == '#' && !(is_digit_at(line, at + 1) && !words.empty())) {
      break;
    } else if (text::is_one_of(sign, ".:;)!")) {
      words.emplace_back(sign == ':' ? ":" : ".");
    } else if (!text::is_space(sign) && !text::is_one_of(sign, ",(-=*_|&`\"'[]") &&
               !(words.empty() && text::is_one_of(sign, ">+"))) {
      text.fail(line_number,
                fmt::format("the sign {} has no meaning in a plan; start a remark with #",
                            in_quotes(line.substr(at, 1))));
    }
  }
  return words;
}

}  // namespace fano::detail::hourglass
