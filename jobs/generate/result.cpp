// The results of generate as text and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/generate.hpp"
#include "fano/jobs/generate_deck.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

std::string to_text(const GenerateResult& result) {
  if (result.status == Status::yes) {
    if (result.kind == Kind::mols)
      return fmt::format("{}: {}", result.title, counted(result.blocks, "square"));
    if (result.blocks == 1 && !result.difference_set.empty())
      return fmt::format("a difference set modulo {}, for the {}", result.points, result.title);
    return fmt::format("{}: {} points and {}", result.title, result.points,
                       counted(result.blocks, result.kind == Kind::design ? "block" : "line"));
  }
  if (result.nearest_orders.empty()) return to_text(result.reason);
  std::vector<std::string> orders;
  for (const std::uint64_t order : result.nearest_orders) orders.push_back(std::to_string(order));
  return fmt::format("{}. The nearest orders that work are {}.", result.reason, listed(orders));
}

std::string to_text(const DeckResult& result) {
  if (result.status != Status::yes) return to_text(result.reason);
  return fmt::format("{} with {} symbols each, {} in all.{}", counted(result.cards, "card"),
                     result.per_card, result.symbols,
                     result.reason.empty() ? "" : fmt::format(" {}.", result.reason));
}

std::string to_json(const GenerateResult& result) {
  const bool made = result.status == Status::yes;
  const bool is_undecided = result.status == Status::undecided;
  return json_line(
      object({{"kind", kind_key(result.kind)},
              {"order", result.order},
              {"exists", when(!is_undecided, made)},
              {"undecided", undecided(result.obstacle)},
              {"reason", result.reason},
              {"nearest_orders", when(!result.nearest_orders.empty(), result.nearest_orders)},
              {"points", when(made, result.points)},
              {"blocks", when(made, result.blocks)},
              {"construction", if_any(result.construction)},
              {"note", result.note},
              {"difference_set", when(!result.difference_set.empty(), result.difference_set)}}));
}

std::string to_json(const ConstructionRow& row) {
  return json_line(object({{"kind", row.kind}, {"construction", row.name}, {"takes", row.takes}}));
}

std::string to_json(const DeckResult& result) {
  const bool made = result.status == Status::yes;
  return json_line(object({{"kind", "deck"},
                           {"exists", when(result.status != Status::undecided, made)},
                           {"undecided", undecided(result.obstacle)},
                           {"cards", when(made, result.cards)},
                           {"symbols", when(made, result.symbols)},
                           {"per_card", result.per_card},
                           {"shared", result.shared},
                           {"proved_largest", result.proved_largest},
                           {"reason", result.reason},
                           {"warning", result.warning}}));
}

}  // namespace fano
