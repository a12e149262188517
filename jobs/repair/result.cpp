// The result of repair as text and as JSON.
#include <fmt/ranges.h>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/repair/repair.hpp"

namespace fano {

using namespace detail;

namespace {

Json changes_json(const std::vector<Change>& changes) {
  Json list = Json::array();
  for (const Change& change : changes) {
    list.push_back(object({{"type", repairing::action_key(change.action)},
                           {"line", when(change.line > 0, change.line)},
                           {"card", change.card},
                           {"from", if_any(change.from)},
                           {"to", if_any(change.to)},
                           {"blocks", change.block_names},
                           {"cards", change.cards},
                           {"message", change.message}}));
  }
  return list;
}

}  // namespace

std::string to_text(const RepairResult& result) {
  std::string text = located(result.name, 0, to_text(result.summary));
  if (!result.changes || result.changes->empty()) return text;
  for (const Change& change : *result.changes)
    text += '\n' + located(result.name, change.line, to_text(change.message));
  for (const std::vector<Change>& other : result.alternatives) {
    std::vector<Message> differences;
    for (const Change& change : other) {
      if (std::ranges::count(*result.changes, change.message, &Change::message) == 0)
        differences.push_back(change.message);
    }
    text += fmt::format("\nAnother repair has instead: {}", fmt::join(differences, "; "));
  }
  return text + "\nCheck these lines against the real cards: the file shows only what would fit.";
}

std::string to_json(const RepairResult& result) {
  Json alternatives = Json::array();
  for (const auto& changes : result.alternatives) alternatives.push_back(changes_json(changes));
  return json_line(
      object({{"file", result.file},
              {"undecided", undecided(result.obstacle)},
              {"changes", result.changes ? changes_json(*result.changes) : Json()},
              {"proved_fewest", when(result.changes.has_value(), result.proved_fewest)},
              {"unique", result.unique},
              {"alternatives", alternatives},
              {"summary", result.summary},
              {"notes", as_json(result.notes)}}));
}

}  // namespace fano
