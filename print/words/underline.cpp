// Decides which texts need a line under them. A card lies any way up, so a 6 could be a 9.
//
// A text is at risk only if every one of its characters, turned, is a character again; any other
// character shows which way is up. It is underlined if the whole then reads as another number, or
// as another word of the deck. Single characters have some further rules.
#include <algorithm>
#include <array>

#include "fano/print/words/words.hpp"

namespace fano::detail::words {
namespace {

// Pairs that half a turn exchanges, and characters that it keeps.
constexpr std::string_view exchanged = "69٧٨۷۸()[]<>bqdpnumwMW";
constexpr std::string_view kept = "018٠١۰۱ +-−–×x*·÷:=/⁄%.,osxzlHINOSXZ";
constexpr std::string_view ambiguous_digits = "69٧٨۷۸";
// Alone, each is misread whatever else the deck has.
constexpr std::string_view ambiguous_letters = "bdpqnuMWNZくへヘ";
constexpr std::string_view turning_signs = "<>←↑→↓∧∨∩∪⊂⊃";
// A character that stands alone looks like the others of its group after some turn.
constexpr std::array<std::string_view, 15> turned_alike{
    "Pd",  "+×xX十", "CUcu", "EMWm3w", "HI工エ",   "-–−|lI1一ー", "=二ニ", "8∞",
    "LV7", "いこ",   "しつ", "ㄱㄴ",   "ㅏㅓㅗㅜ", "ㅑㅕㅛㅠ",    "ㅡㅣ"};

bool is_among(std::string_view character, std::string_view characters) {
  return characters.find(character) != std::string_view::npos;
}

// What the text reads as after half a turn. Empty if one of its characters then reads as nothing.
std::string upside_down(std::string_view text) {
  const std::vector<std::string_view> pairs = code_points(exchanged);
  std::string turned;
  for (const std::string_view character : code_points(text)) {
    const auto place =
        static_cast<std::size_t>(std::ranges::find(pairs, character) - pairs.begin());
    if (place == pairs.size() && !is_among(character, kept)) return "";
    // The two of a pair are neighbours in `exchanged`, so flipping the low bit gives the other.
    turned.insert(0, place < pairs.size() ? pairs[place ^ 1] : character);
  }
  return turned;
}

bool has_twin(const std::string& character, const std::set<std::string>& deck) {
  return std::ranges::any_of(turned_alike, [&](std::string_view group) {
    return is_among(character, group) &&
           std::ranges::any_of(code_points(group), [&](std::string_view other) {
             return other != character && deck.contains(std::string(other));
           });
  });
}

}  // namespace

std::vector<std::string_view> code_points(std::string_view text) {
  std::vector<std::string_view> points;
  for (std::size_t first = 0, end = 1; first < text.size(); first = end++) {
    // A byte 10xxxxxx continues a character.
    while (end < text.size() && (text[end] & 0xc0) == 0x80) ++end;
    points.push_back(text.substr(first, end - first));
  }
  return points;
}

bool changes_when_turned(std::string_view text) {
  if (code_points(text).size() != 1) return false;
  return is_among(text, turning_signs) || (text >= "🕐" && text <= "🕧");
}

bool needs_underline(const std::string& text, const std::set<std::string>& deck) {
  const std::vector<std::string_view> characters = code_points(text);
  if (changes_when_turned(text)) return true;
  if (characters.size() == 1 && (is_among(text, ambiguous_letters) || has_twin(text, deck)))
    return true;
  const std::string turned = upside_down(text);
  if (turned.empty()) return false;
  if (std::ranges::any_of(characters, [](auto one) { return is_among(one, ambiguous_digits); }))
    return true;
  // 18 is 81, but nobody takes 10 for 01.
  const bool is_number = text.find_first_of("018") != std::string::npos && turned[0] != '0';
  return turned != text && (is_number || deck.contains(turned));
}

}  // namespace fano::detail::words
