// The words and numberings that headers and labels use, in a few languages.

#include <fmt/core.h>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

constexpr std::string_view block_words =
    "card cards block blocks line lines karte karten carte cartes carta cartas kaart";
constexpr std::string_view point_words =
    "symbol symbols picture image item point points variety treatment symbole símbolo simbolo "
    "symbool bild";
constexpr std::string_view number_words = "no nr num number id index row";
constexpr std::string_view other_words =
    "title deck dobble spot column first second third fourth plane order design total sum count "
    "note "
    "notes source end exported generated printed";

// Whether some run of letters in `text` is one of the space-separated `words`.
bool mentions(std::string_view text, std::string_view words, bool first_word_only) {
  std::string letters = lower_case(text);
  std::ranges::replace_if(letters, [](char letter) { return !is_letter(letter); }, ' ');
  const std::string padded = fmt::format(" {} ", words);
  std::string_view rest = letters;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (padded.find(fmt::format(" {} ", word)) != npos) return true;
    if (first_word_only) break;
  }
  return false;
}

}  // namespace

bool names_a_block(std::string_view text) { return mentions(text, block_words, true); }

bool names_a_point(std::string_view text) { return mentions(text, point_words, true); }

bool names_a_card(std::string_view text) {
  return text == "#" || names_a_block(text) || mentions(text, number_words, true);
}

bool speaks_of_tables(std::string_view text) {
  return mentions(text, block_words, false) || mentions(text, point_words, false) ||
         mentions(text, other_words, false);
}

std::string stem_of(std::string_view cell) {
  return lower_case(cell.substr(0, cell.find_last_not_of("0123456789") + 1));
}

bool counts_up(std::span<const std::string> cells) {
  if (cells.empty()) return false;
  const std::string stem = stem_of(cells[0]);
  const auto first = as_number(std::string_view(cells[0]).substr(stem.size()));
  for (std::size_t i = 0; first && i < cells.size(); ++i) {
    if (stem_of(cells[i]) != stem) return false;
    if (as_number(std::string_view(cells[i]).substr(stem.size())) != *first + i) return false;
  }
  return first.has_value();
}

std::span<const std::string> longest_run(std::span<const std::string> cells) {
  std::span<const std::string> longest;
  for (std::size_t first = 0, i = 1; i <= cells.size(); ++i) {
    const bool goes_on =
        i < cells.size() && (counts_up(cells.subspan(i - 1, 2)) ||
                             (lower_case(cells[first]) == "a" && cells[i].size() == 1 &&
                              cells[i][0] == cells[i - 1][0] + 1) ||
                             (cells[i] == cells[first] && speaks_of_tables(cells[i])));
    if (goes_on) continue;
    if (i - first > longest.size()) longest = cells.subspan(first, i - first);
    first = i;
  }
  return longest;
}

}  // namespace fano::detail
