#include <array>
#include <cmath>

#include "fano/print/symbols/symbols.hpp"

namespace fano::detail {
namespace {

// Hues a golden angle apart, each darkened to a contrast of at least 4.5 to 1 with white.
Colour word_colour(std::size_t number) {
  const double hue = 6 * std::fmod(0.381966 * static_cast<double>(number), 1.0);
  const double brightest = number / 8 % 2 == 0 ? 0.17 : 0.08;
  std::array<double, 3> colour{};
  for (std::size_t i = 0; i < 3; ++i) {
    const double turn = std::fmod(hue + 5 - 2 * static_cast<double>(i), 6.0);
    colour[i] = 0.9 - 0.85 * std::clamp(std::min(turn, 4 - turn), 0.0, 1.0);
  }
  const double luminance = 0.2126 * std::pow(colour[0], 2.2) + 0.7152 * std::pow(colour[1], 2.2) +
                           0.0722 * std::pow(colour[2], 2.2);
  const double dimming = std::min(std::pow(brightest / luminance, 1 / 2.2), 1.0);
  return {dimming * colour[0], dimming * colour[1], dimming * colour[2]};
}

// 6 and 9, 68 and 89, b and q: turned, it would be another symbol.
bool needs_underline(std::string_view word) {
  const bool is_turnable_number = word.find_first_not_of("01689") == std::string_view::npos &&
                                  word.find_first_of("69") != std::string_view::npos;
  return is_turnable_number || word == "18" || word == "81" ||
         (word.size() == 1 && std::string_view("bdpqnuMWNZ").find(word) != std::string_view::npos);
}

// Broken at the space nearest its middle: a squarer shape gets larger letters.
std::string on_two_lines(std::string word) {
  const std::size_t middle = word.size() / 2;
  const std::size_t before = word.rfind(' ', middle);
  const std::size_t after = word.find(' ', middle);
  const std::size_t space = before == std::string::npos ||
                                    (after != std::string::npos && after - middle < middle - before)
                                ? after
                                : before;
  if (space != std::string::npos && word.size() > 7) word[space] = '\n';
  return word;
}

}  // namespace

WordStyle style_of_word(const std::string& word, std::size_t colour) {
  return {on_two_lines(word), word_colour(colour), needs_underline(word)};
}

}  // namespace fano::detail
