// The text of complete, generate and exists.

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/exists.hpp"
#include "fano/jobs/generate.hpp"
#include "fano/jobs/generate_deck.hpp"

namespace fano {

using namespace detail;

std::string to_text(const CompleteResult& result) {
  std::string text = result.summary;
  const auto& cards = result.missing ? result.missing : result.addable;
  for (std::size_t i = 0, next_common = 0; cards && i < cards->size(); ++i) {
    const bool is_common = result.unique == false && result.common &&
                           next_common < result.common->size() &&
                           (*result.common)[next_common] == (*cards)[i];
    next_common += is_common ? 1 : 0;
    text += is_common ? "\n* " : "\n  ";
    text += printable(fmt::format("{}", fmt::join((*cards)[i], ", ")));
  }
  for (const std::string& remark : result.remarks) text += '\n' + remark;
  if (!result.explanation.empty()) text += "\nWhy:";
  for (const std::string& step : result.explanation) text += "\n- " + step;
  return text;
}

std::string to_text(const GenerateResult& result) {
  if (result.status == Status::yes) {
    if (result.kind == Kind::mols)
      return fmt::format("{}: {}", result.title, counted(result.blocks, "square"));
    if (result.blocks == 1 && !result.difference_set.empty())
      return fmt::format("a difference set modulo {}, for the {}", result.points, result.title);
    return fmt::format("{}: {} points and {}", result.title, result.points,
                       counted(result.blocks, result.kind == Kind::design ? "block" : "line"));
  }
  if (result.nearest_orders.empty()) return result.reason;
  std::vector<std::string> orders;
  for (const std::uint64_t order : result.nearest_orders) orders.push_back(std::to_string(order));
  return fmt::format("{}. The nearest orders that work are {}.", result.reason, listed(orders));
}

std::string to_text(const DeckResult& result) {
  if (result.status != Status::yes) return result.reason;
  return fmt::format("{} with {} symbols each, {} in all.{}", counted(result.cards, "card"),
                     result.per_card, result.symbols,
                     result.reason.empty() ? "" : " " + result.reason + ".");
}

std::string to_text(const ExistsResult& result) {
  // The reason for a plane names it already.
  if (result.status != Status::yes && result.kind != Kind::design)
    return (result.status == Status::no ? "no: " : "undecided: ") + result.reason;
  const std::string answer = result.status == Status::yes  ? "yes, there is"
                             : result.status == Status::no ? "no, there cannot be"
                             : result.is_open              ? "nobody knows whether there is"
                                                           : "we do not know whether there is";
  return fmt::format("{} {}: {}{}", answer, result.subject, result.reason,
                     result.command.empty() ? "" : "\n  " + result.command);
}

}  // namespace fano
