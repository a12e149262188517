// The small tests that the guesses share: the commonest of some values, a sample of rows, and the
// numberings and few words by which headers and labels are known.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/guessing.hpp"

namespace fano::detail::tables {
namespace {

bool starts_with_one_of(std::string_view text, std::string_view words) {
  return text::is_among(lower_case(first_word(text)), words);
}

}  // namespace

Mode mode_of(std::vector<std::size_t> values) {
  std::ranges::sort(values);
  Mode mode;
  for (auto first = values.begin(); first != values.end();) {
    const auto last = std::upper_bound(first, values.end(), *first);
    const double share = static_cast<double>(last - first) / static_cast<double>(values.size());
    if (share >= mode.share) mode = {*first, share};
    first = last;
  }
  return mode;
}

std::vector<std::size_t> typical_places(std::size_t count) {
  constexpr std::size_t enough = 24;
  const std::size_t first = count == 2 ? 1 : count / 3;
  std::vector<std::size_t> places(std::min(count - first, enough));
  for (std::size_t i = 0; i < places.size(); ++i)
    places[i] = first + i * (count - first) / places.size();
  return places;
}

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, text::is_letter)};
}

bool names_a_block(std::string_view text) {
  return starts_with_one_of(
      text, "card cards block blocks line lines karte karten carte cartes carta cartas kaart");
}

bool names_a_point(std::string_view text) {
  return starts_with_one_of(text,
                            "symbol symbols picture image item point points variety treatment "
                            "symbole símbolo simbolo symbool bild");
}

std::string stem_of(std::string_view cell) {
  return lower_case(cell.substr(0, cell.find_last_not_of("0123456789") + 1));
}

bool is_next(std::string_view cell, std::string_view next) {
  if (cell.size() == 1 && next.size() == 1 && text::is_letter(cell[0]))
    return next[0] == cell[0] + 1;
  const std::string stem = stem_of(cell);
  const auto number = text::as_number(cell.substr(stem.size()));
  return number && stem_of(next) == stem &&
         text::as_number(next.substr(stem.size())) == *number + 1;
}

std::span<const std::string> longest_run(std::span<const std::string> cells) {
  std::span<const std::string> longest;
  for (std::size_t first = 0, end = 1; end <= cells.size(); ++end) {
    if (end < cells.size() && !cells[end].empty() &&
        (is_next(cells[end - 1], cells[end]) || cells[end] == cells[first]))
      continue;
    if (end - first > std::max<std::size_t>(longest.size(), 1))
      longest = cells.subspan(first, end - first);
    first = end;
  }
  return longest;
}

}  // namespace fano::detail::tables
