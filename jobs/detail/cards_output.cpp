#include <fmt/core.h>

#include <cmath>

#include "fano/core/detail/wording.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/detail/json_object.hpp"

namespace fano {

std::string to_text(const CardsResult& result) {
  if (result.status != Status::yes) return result.reason;
  std::string text = fmt::format(
      "{}: {} cards with {} symbols each, on {} of {}. Every two cards share exactly one symbol.\n"
      "Print at 100% (actual size) for cards {} mm across.",
      detail::printable(result.output), result.placements.size(), result.per_card,
      detail::counted(result.placements.back().page, "sheet"), result.paper,
      std::lround(result.card_mm));
  if (result.left_out.empty()) return text;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min<std::size_t>(result.left_out.size(), 12); ++i)
    names.push_back(detail::printable(result.left_out[i]));
  return text + fmt::format("\nThe deck takes {} pictures. Left out: {}.", result.symbols,
                            detail::listed(names, "and", result.left_out.size()));
}

std::string to_json(const CardsResult& result) {
  const auto to_microns = [](double mm) { return std::round(1000 * mm) / 1000; };
  std::vector<detail::JsonObject> placements;
  for (const CardPlacement& card : result.placements) {
    placements.emplace_back()
        .add("page", card.page)
        .add("x_mm", to_microns(card.x_mm))
        .add("y_mm", to_microns(card.y_mm))
        .add("symbols", card.symbols);
  }
  const auto if_made = [&](auto value) {
    return result.status == Status::yes ? std::optional(value) : std::nullopt;
  };
  return detail::JsonObject()
      .add("cards", if_made(result.placements.size()))
      .add("symbols", if_made(result.symbols))
      .add("per_card", result.per_card)
      .add("card_mm", if_made(result.card_mm))
      .add("paper", result.paper)
      .add("left_out", result.left_out)
      .add("undecided", result.status == Status::undecided ? std::optional("open") : std::nullopt)
      .add("reason", result.reason.empty() ? std::nullopt : std::optional(result.reason))
      .add("placements", placements)
      .text();
}

}  // namespace fano
