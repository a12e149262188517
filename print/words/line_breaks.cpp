// Breaks a phrase into lines. A squarer block can be printed with larger letters in the same room.
//
// Lines may break at a space, and between the characters of Japanese and Chinese, but not so that a
// part which cannot stand alone is cut off. The parts are filled greedily into lines of each width
// in turn, and the most compact block wins.
#include <algorithm>
#include <cmath>

#include "fano/print/words/words.hpp"

namespace fano::detail::words {
namespace {

constexpr std::string_view articles =
    " the a an to der die das den dem des ein eine einen le la les un une du el los las una unos "
    "unas "
    "il lo gli i uno de het een o os as um uma ";
// The characters that may not start a line in Japanese or Chinese, and those that may not end one.
constexpr std::string_view never_first =
    "、。，．！？）」』】〉》・：；ー〜々ゝゞぁぃぅぇぉっゃゅょゎんァィゥェォッャュョヮン\u3099"
    "\u309a";
constexpr std::string_view never_last = "（「『【〈《";

// From U+3000 to U+9FFF, or the wide forms from U+FF00.
bool is_ideographic(std::string_view character) {
  return character.size() == 3 &&
         ((character >= "\u3000" && character <= "\u9fff") || character >= "\uff00");
}

// A rough test: ASCII letters, and all from À on but ×, ÷ and the signs from U+2000 to U+2FFF. Text
// in UTF-8 compares in the order of its code points.
bool has_letters(std::string_view word) {
  return std::ranges::any_of(code_points(word), [](std::string_view one) {
    return one.size() == 1
               ? (one[0] | 0x20) >= 'a' && (one[0] | 0x20) <= 'z'
               : one >= "À" && one != "×" && one != "÷" && (one < "\u2000" || one >= "\u3000");
  });
}

bool may_break_between(std::string_view before, std::string_view after) {
  return is_ideographic(before) && is_ideographic(after) &&
         never_first.find(after) == std::string_view::npos &&
         never_last.find(before) == std::string_view::npos;
}

// An article stays with its noun. An initial, a number or a sign stays with what is before it.
bool may_break_at_space(std::string_view before, std::string_view after) {
  return articles.find(' ' + lower_case(before) + ' ') == std::string_view::npos &&
         has_letters(after) && !(after.ends_with('.') && code_points(after).size() == 2);
}

// The parts that no line break may cut, each with the space after it.
std::vector<std::string> unbreakable_parts(std::string_view text) {
  std::vector<std::string> parts{""};
  std::string_view last_word;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (!last_word.empty() && may_break_at_space(last_word, word)) parts.emplace_back();
    std::string_view last;
    for (const std::string_view character : code_points(word)) {
      if (may_break_between(last, character)) parts.emplace_back();
      parts.back() += character;
      last = character;
    }
    parts.back() += ' ';
    last_word = word;
  }
  return parts;
}

}  // namespace

std::vector<std::string> broken_into_lines(
    const std::string& text, double short_line,
    const std::function<double(std::string_view)>& width_of) {
  constexpr double space = 0.3;
  constexpr double line_height = 1.15;
  constexpr std::size_t most_lines = 4;
  constexpr double cost_of_line = 1.3;
  const std::vector<std::string> parts = unbreakable_parts(text);
  if (parts.size() == 1 || width_of(text) <= short_line) return {text};
  std::vector<double> widths;
  for (const std::string& part : parts)
    widths.push_back(part.ends_with(' ') ? width_of(part) + space : std::max(width_of(part), 1.0));
  std::vector<std::string> best;
  double least_cost = 0;
  // Try widths that grow by half the size of the type, until all fits on one line. A block costs
  // its diagonal, times a factor for each line, so that a break is made only if it gains enough.
  for (int halves = 2;; ++halves) {
    std::vector<std::string> lines{""};
    double width = 0;
    double widest = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (width > 0 && width + widths[i] > halves / 2.0) {
        lines.emplace_back();
        width = 0;
      }
      lines.back() += parts[i];
      width += widths[i];
      widest = std::max(widest, width);
    }
    const auto count = static_cast<double>(lines.size());
    const double cost = std::hypot(widest, line_height * count) * std::pow(cost_of_line, count);
    if (lines.size() <= most_lines && (best.empty() || cost < least_cost)) {
      best = lines;
      least_cost = cost;
    }
    if (lines.size() == 1) break;
  }
  for (std::string& line : best) line.erase(line.find_last_not_of(' ') + 1);
  return best;
}

}  // namespace fano::detail::words
