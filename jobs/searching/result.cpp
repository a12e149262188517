// The classes that a search has found, as text and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/searching/searching.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

std::string class_line(const Enumeration& result, std::size_t index) {
  const FoundClass& found = result.classes[index];
  return fmt::format("\nclass {}: group of order {}{}{}", index + 1, found.automorphisms,
                     found.name.empty() ? "" : ", ", found.name);
}

Json classes_json(const Enumeration& result) {
  Json classes = Json::array();
  for (const FoundClass& found : result.classes)
    classes.push_back(object({{"automorphisms", found.automorphisms},
                              {"certificate", found.certificate},
                              {"name", if_any(found.name)}}));
  const std::optional<std::uint64_t> solutions = text::as_number(result.solutions);
  Json json = object({{"exhaustive", result.exhaustive},
                      {"undecided", undecided(result.obstacle)},
                      {"summary", searching::headline_of(result)},
                      {"classes", when(!result.is_count, classes)},
                      {"solutions", solutions ? Json(*solutions) : if_any(result.solutions)}});
  if (result.shard.count > 1) json["shard"] = {result.shard.index, result.shard.count};
  return json;
}

}  // namespace

std::string searching::headline_of(const Enumeration& result) {
  const std::string shard =
      result.shard.count > 1
          ? fmt::format(" in shard {}/{}", result.shard.index, result.shard.count)
          : "";
  const std::string noun = to_text(result.noun);
  std::string found = result.classes.empty() ? "no " + noun : counted(result.classes.size(), noun);
  if (result.is_count && result.solutions > "0") found = counted(result.solutions, noun);
  found += (result.qualifier.empty() ? "" : " ") + to_text(result.qualifier) + shard;
  if (!result.classes.empty()) found += ", up to isomorphism";
  if (!result.classes.empty() && !result.solutions.empty())
    found += fmt::format(" ({} in all)", result.solutions);
  if (!result.exhaustive) return fmt::format("undecided: {}; so far, {}", result.reason, found);
  return found +
         (result.reason.empty() ? "; the search was exhaustive" : ": " + to_text(result.reason));
}

std::string to_text(const Enumeration& result) {
  std::string text = searching::headline_of(result);
  for (std::size_t i = 0; i < result.classes.size(); ++i) text += class_line(result, i);
  return text;
}

std::string to_text(const Derivations& result) {
  std::string text = searching::headline_of(result);
  for (std::size_t i = 0; i < result.classes.size(); ++i) {
    text += class_line(result, i) + "\n  " +
            printable(fmt::format("on line {}, at the points {}", result.sets[i].line,
                                  listed(result.sets[i].points)));
  }
  return text;
}

std::string to_json(const Enumeration& result) { return json_line(classes_json(result)); }

std::string to_json(const Derivations& result) {
  Json json = classes_json(result);
  json["rows"] = rows_key(result.rows);
  for (std::size_t i = 0; i < result.sets.size(); ++i)
    json["classes"][i].update(
        object({{"line", result.sets[i].line}, {"points", result.sets[i].points}}));
  return json_line(json);
}

}  // namespace fano
