// The classes that a search has found, as text and as JSON.
#include <iomanip>
#include <sstream>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/searching/searching.hpp"

namespace fano {

using namespace detail;

namespace {

// The names as draw --mark takes them.
std::string with_commas(const std::vector<std::string>& names) {
  std::ostringstream list;
  for (const std::string& name : names) {
    if (&name != names.data()) list << ',';
    name.find_first_of(",\"") == name.npos ? list << name : list << std::quoted(name, '"', '"');
  }
  return printable(list.str());
}

std::string class_line(const Enumeration& result, std::size_t index, bool has_several = false) {
  const FoundClass& found = result.classes[index];
  std::string line = fmt::format("\nclass {}: group of order {}", index + 1, found.automorphisms);
  if (!found.name.empty()) line += ", " + found.name;
  if (has_several) line += fmt::format(", of design no. {}", found.design);
  if (found.is_complete == true) line += ", complete";
  if (found.points.empty()) return line;
  return fmt::format("{}, {}: {}", line, counted(found.points.size(), "point"),
                     with_commas(found.points));
}

std::string table_of(const std::vector<ArcCount>& sizes) {
  if (sizes.empty()) return "";
  std::string text = "\nsize   classes  complete  arcs in all";
  for (const ArcCount& row : sizes)
    text +=
        fmt::format("\n{:>4}{:>10}{:>10}  {}", row.size, row.classes, row.complete, row.solutions);
  return text;
}

std::string account_lines(const SearchAccount& account) {
  std::string text;
  if (!account.group_order.empty())
    text += fmt::format("\ngroup: order {}, with orbits {} on the points", account.group_order,
                        as_sum(account.point_orbits));
  if (account.equations > 0) {
    text += fmt::format("\nsystem: {} in {}, searched up to a group of order {}",
                        counted(account.equations, "equation"),
                        counted(account.unknowns, "unknown"), account.symmetries);
  } else if (!account.symmetries.empty()) {
    text += "\nsearched up to a group of order " + account.symmetries;
  }
  if (!account.solver.empty()) text += "\nsolver: " + account.solver;
  if (!account.counted_twice.empty())
    text += fmt::format("\ncheck: two counts of {} agree", account.counted_twice);
  if (account.share_done)
    text += fmt::format(
        "\ndone: about {:.2g}% of the work, by a sample of the rest, which tends to be too hopeful",
        100 * *account.share_done);
  return text;
}

// A number, or a string if it passes 64 bits.
Json count_json(const std::string& digits) {
  const std::optional<std::uint64_t> number = text::as_number(digits);
  return number ? Json(*number) : if_any(digits);
}

Json account_json(const SearchAccount& account) {
  return object({{"group_order", count_json(account.group_order)},
                 {"point_orbits", when(!account.point_orbits.empty(), account.point_orbits)},
                 {"solver", if_any(account.solver)},
                 {"equations", when(account.equations > 0, account.equations)},
                 {"unknowns", when(account.equations > 0, account.unknowns)},
                 {"symmetries", count_json(account.symmetries)},
                 {"counted_twice", account.counted_twice},
                 {"share_done", account.share_done}});
}

Json classes_json(const Enumeration& result) {
  Json classes = Json::array();
  for (const FoundClass& found : result.classes) {
    classes.push_back(object({{"automorphisms", found.automorphisms},
                              {"certificate", found.certificate},
                              {"name", if_any(found.name)}}));
    if (found.design > 0) classes.back()["index"] = found.design;
    if (!found.points.empty()) classes.back()["points"] = found.points;
    if (found.is_complete) classes.back()["complete"] = *found.is_complete;
  }
  Json json = object({{"exhaustive", result.exhaustive},
                      {"undecided", undecided(result.obstacle)},
                      {"summary", searching::headline_of(result)},
                      {"classes", when(!result.is_count, std::move(classes))},
                      {"solutions", count_json(result.solutions)}});
  if (result.is_of_plane) json["rows"] = rows_key(result.rows);
  if (result.shard.count > 1) json["shard"] = {result.shard.index, result.shard.count};
  return json;
}

}  // namespace

std::string searching::headline_of(const Enumeration& result) {
  const std::string shard = result.shard.count > 1
                                ? fmt::format("{} in shard {}/{}", result.is_of_plane ? "," : "",
                                              result.shard.index, result.shard.count)
                                : "";
  const std::string noun = to_text(result.noun);
  std::string found = result.classes.empty() ? "no " + noun : counted(result.classes.size(), noun);
  if (result.is_count && result.solutions > "0") found = counted(result.solutions, noun);
  found += (result.qualifier.empty() ? "" : " ") + to_text(result.qualifier) + shard;
  if (!result.classes.empty()) found += ", up to " + to_text(result.equivalence);
  if (!result.classes.empty() && !result.solutions.empty())
    found += fmt::format(" ({} in all)", result.solutions);
  if (!result.exhaustive) return fmt::format("undecided: {}; so far, {}", result.reason, found);
  return found +
         (result.reason.empty() ? "; the search was exhaustive" : ": " + to_text(result.reason));
}

std::string to_text(const Enumeration& result) {
  std::string text = searching::headline_of(result);
  const bool has_several =
      std::ranges::any_of(result.classes, [](const FoundClass& found) { return found.design > 1; });
  for (std::size_t i = 0; i < result.classes.size(); ++i)
    text += class_line(result, i, has_several);
  return text + (result.sizes ? table_of(*result.sizes) : "") + account_lines(result.account);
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

std::string to_json(const Enumeration& result) {
  Json json = classes_json(result);
  json.update(account_json(result.account));
  if (result.sizes) {
    Json& sizes = json["sizes"] = Json::array();
    for (const ArcCount& row : *result.sizes)
      sizes.push_back(object({{"size", row.size},
                              {"classes", row.classes},
                              {"complete", row.complete},
                              {"solutions", count_json(row.solutions)}}));
  }
  return json_line(json);
}

std::string to_json(const Derivations& result) {
  Json json = classes_json(result);
  for (std::size_t i = 0; i < result.sets.size(); ++i)
    json["classes"][i].update(
        object({{"line", result.sets[i].line}, {"points", result.sets[i].points}}));
  return json_line(json);
}

}  // namespace fano
