// The text of cards and draw.

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/draw.hpp"

namespace fano {

using namespace detail;

std::string to_text(const CardsResult& result) {
  if (result.status != Status::yes) return result.reason;
  std::string text = detail::printable(result.files.front());
  if (result.files.size() > 1)
    text += fmt::format(" and {}", counted(result.files.size() - 1, "more file"));
  if (result.placements.empty())
    return text + ": a test page. Print both sides at 100% (actual size).";
  text += fmt::format(": {} with {} symbols each", counted(result.placements.size(), "card"),
                      result.per_card);
  if (!result.paper.empty())
    text += fmt::format(", on {} of {}", counted(result.pages, "page"), result.paper);
  text += fmt::format(". Every two cards share exactly {}.\n",
                      result.shared == 1 ? "one symbol" : counted(result.shared, "symbol"));
  if (!result.reason.empty()) text += result.reason + ".\n";
  if (!result.left_out.empty()) {
    text +=
        fmt::format("It takes {} symbols. Left out: {}. {}\n", result.symbols,
                    detail::printable(detail::listed_briefly(result.left_out)), result.next_size);
  }
  if (!result.topped_up.empty()) {
    text += fmt::format(
        "It takes {} symbols, so {} built in: {}.\n", result.symbols,
        result.topped_up.size() == 1 ? "one is" : fmt::format("{} are", result.topped_up.size()),
        detail::listed_briefly(result.topped_up, 6));
  }
  text += fmt::format("Print at 100% (actual size), for cards {:.4g} mm wide", result.card_mm);
  if (result.duplex)
    text += fmt::format(", on both sides, turning on the {} edge",
                        result.duplex == Duplex::long_edge ? "long" : "short");
  return text + ".";
}

std::string to_text(const DrawResult& result) {
  return located(result.output, 0, "in the " + result.layout + " layout: " + result.summary);
}

}  // namespace fano
