// An exploration as a table and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {

using namespace detail;

namespace {

std::string origin_of(const ExploredPlane& plane, const Exploration& exploration) {
  if (!plane.start.empty() || !plane.reached) return printable(plane.start);
  const auto& [step, from, detail] = *plane.reached;
  const std::string& label = exploration.classes[from].label;
  return step == PlaneStep::dual ? "dual of " + label
         : step == PlaneStep::derive
             ? fmt::format("derived from {} on {}", label, printable(detail))
             : fmt::format("lifted from {} by {}", label, printable(detail));
}

Json link_json(const ExploredPlane::Link& link) {
  return object({{"step", exploring::step_key(link.step)},
                 {"class", link.plane + 1},
                 {"detail", if_any(link.detail)}});
}

}  // namespace

std::string exploring::headline_of(const Exploration& result) {
  std::vector<std::string> steps;
  for (const PlaneStep step : result.by)
    steps.emplace_back(
        std::array{"duality", "derivation", "lifting"}.at(static_cast<std::size_t>(step)));
  std::string text = counted(result.classes.size(), "plane");
  if (result.exhaustive) {
    text += ", closed under " + listed(steps);
  } else if (result.obstacle == Obstacle::none && !result.reason.empty()) {
    text = fmt::format("undecided: {}; {} so far", result.reason, text);
  } else {
    text = fmt::format(
        "undecided: {}{}{} so far, with steps still to take from {}; run it again to go on",
        result.reason, result.reason.empty() ? "" : "; ", text,
        std::ranges::count(result.classes, false, &ExploredPlane::is_explored));
  }
  const auto unnamed = std::ranges::count(result.classes, "", &ExploredPlane::name);
  if (unnamed == 0) return text;
  return fmt::format("{}. Our catalogue lacks {} of them, which does not show that any is new",
                     text, unnamed);
}

std::vector<std::string> exploring::cells_of(const ExploredPlane& plane,
                                             const Exploration& exploration) {
  std::array<std::string, step_keys.size()> neighbours;
  for (const ExploredPlane::Link& link : plane.neighbours) {
    std::string& labels = neighbours.at(static_cast<std::size_t>(link.step));
    labels += (labels.empty() ? "" : " ") + exploration.classes[link.plane].label;
  }
  return {plane.label,
          plane.name.empty() ? "in no catalogue of ours" : plane.name,
          printable(plane.automorphisms),
          as_sum(plane.point_orbits),
          as_sum(plane.line_orbits),
          std::to_string(plane.p_rank),
          neighbours[0],
          neighbours[1],
          neighbours[2],
          origin_of(plane, exploration)};
}

std::string to_text(const Exploration& result) {
  // A rare long cell pushes its row along, so that the rest stay narrow.
  constexpr std::size_t widest = 36;
  std::vector<std::vector<std::string>> rows{
      {exploring::exploration_columns.begin(), exploring::exploration_columns.end()}};
  for (const ExploredPlane& plane : result.classes)
    rows.push_back(exploring::cells_of(plane, result));
  std::array<std::size_t, exploring::exploration_columns.size()> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths.at(i) = std::clamp(row[i].size(), widths.at(i), widest);
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i)
      text += fmt::format("{:{}}  ", row[i], widths.at(i));
    text += row.back() + '\n';
  }
  if (!result.unreached.empty())
    text += fmt::format("catalogued, but not reached: {}\n", listed_briefly(result.unreached, 40));
  return text + exploring::headline_of(result);
}

std::string to_json(const Exploration& result) {
  Json classes = Json::array();
  for (const ExploredPlane& plane : result.classes) {
    Json neighbours = Json::array();
    for (const auto& link : plane.neighbours) neighbours.push_back(link_json(link));
    classes.push_back(object({{"automorphisms", plane.automorphisms},
                              {"certificate", plane.certificate},
                              {"name", if_any(plane.name)},
                              {"label", plane.label},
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
  return json_line(object({{"exhaustive", result.exhaustive},
                           {"undecided", undecided(result.obstacle)},
                           {"summary", exploring::headline_of(result)},
                           {"classes", classes},
                           {"unreached", result.unreached}}));
}

}  // namespace fano
