// The JSON of enumerate, derive and explore.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

template <typename Class>
Json class_json(const Class& found) {
  return object({{"automorphisms", found.automorphisms},
                 {"certificate", found.certificate},
                 {"name", if_any(found.name)}});
}

template <typename Result>
Json search_json(const Result& result, Json classes) {
  return object({{"exhaustive", result.exhaustive},
                 {"undecided", if_any(result.undecided)},
                 {"summary", headline_of(result)},
                 {"classes", std::move(classes)}});
}

Json link_json(const ExploredPlane::Link& link) {
  return object(
      {{"step", step_key(link.step)}, {"class", link.plane + 1}, {"detail", if_any(link.detail)}});
}

}  // namespace

Json detail::as_json(const Enumeration& result) {
  Json classes = Json::array();
  for (const FoundClass& found : result.classes) classes.push_back(class_json(found));
  Json json = search_json(result, std::move(classes));
  if (result.is_count) json["classes"] = nullptr;
  if (const auto number = text::as_number(result.solutions)) {
    json["solutions"] = *number;
  } else {
    json["solutions"] = if_any(result.solutions);
  }
  if (result.shard.count > 1) json["shard"] = {result.shard.index, result.shard.count};
  return json;
}

std::string to_json(const Enumeration& result) { return json_line(as_json(result)); }

std::string to_json(const Derivations& result) {
  Json json = as_json(result);
  json["rows"] = rows_key(result.rows);
  for (std::size_t i = 0; i < result.sets.size(); ++i)
    json["classes"][i].update(
        object({{"line", result.sets[i].line}, {"points", result.sets[i].points}}));
  return json_line(json);
}

std::string to_json(const Exploration& result) {
  Json classes = Json::array();
  for (const ExploredPlane& plane : result.classes) {
    Json neighbours = Json::array();
    for (const auto& link : plane.neighbours) neighbours.push_back(link_json(link));
    classes.emplace_back(class_json(plane))
        .update(object({{"label", plane.label},
                        {"file", plane.file},
                        {"order", plane.order},
                        {"p_rank", plane.p_rank},
                        {"point_orbits", plane.point_orbits},
                        {"block_orbits", plane.line_orbits},
                        {"start", if_any(plane.start)},
                        {"reached", plane.reached ? link_json(*plane.reached) : Json()},
                        {"neighbours", neighbours},
                        {"explored", plane.is_explored}}));
  }
  return json_line(search_json(result, std::move(classes)));
}

}  // namespace fano
