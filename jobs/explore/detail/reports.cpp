// The reports that an exploration leaves in its folder.
#include <fmt/ranges.h>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/xml/xml.hpp"
#include "fano/jobs/explore/detail/exploration_folder.hpp"
#include "fano/jobs/explore/explore.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::exploring {
namespace {

std::string exploration_csv(const Exploration& exploration) {
  std::string text =
      fmt::format("{},order,certificate,file\n", fmt::join(exploration_columns, ","));
  for (const ExploredPlane& plane : exploration.classes) {
    for (const std::string& cell : cells_of(plane, exploration))
      text += tables::csv_cell(cell) + ',';
    text += fmt::format("{},{},{}\n", plane.order, plane.certificate, plane.file);
  }
  return text;
}

std::string exploration_html(const Exploration& exploration) {
  // A browser would take long over more.
  constexpr std::size_t most_rows = 5000;
  std::string page = html_start("Planes and their connections");
  page += fmt::format(
      "<p>{}</p>\n{}<h2>The planes</h2>\n<table class=\"planes\"><tr><th>{}</th></tr>\n",
      xml::xml_escaped(headline_of(exploration)), connections_svg(exploration),
      fmt::join(exploration_columns, "</th><th>"));
  const std::span all = exploration.classes;
  for (const ExploredPlane& plane : all.first(std::min(all.size(), most_rows))) {
    const std::vector<std::string> cells = cells_of(plane, exploration);
    page += fmt::format(R"(<tr id="{}"{}><td><a href="{}">{}</a></td>)", plane.certificate,
                        plane.name.empty() ? R"( class="warning")" : "", plane.file,
                        xml::xml_escaped(cells[0]));
    for (const std::string& cell : std::span(cells).subspan(1))
      page += "<td>" + xml::xml_escaped(cell) + "</td>";
    page += "</tr>\n";
  }
  page += "</table>\n";
  if (all.size() > most_rows)
    page += fmt::format("<p>These are the first {}; report.csv has all.</p>\n", most_rows);
  return page + "</html>\n";
}

std::string exploration_plan(const Exploration& exploration) {
  std::vector<std::string_view> steps;
  std::ranges::transform(exploration.by, std::back_inserter(steps), step_key);
  return fmt::format(
      "# Each run of this plan is a round of the exploration.\ntime_limit = 3600\n\n[[job]]\n"
      "files = [\"planes/*.orbits.gz\"]\ntasks = [\"explore\"]\nby = \"{}\"\n",
      fmt::join(steps, ","));
}

}  // namespace

void ExplorationFolder::write_reports(const Exploration& exploration) const {
  make();
  write("report.txt", to_text(exploration) + '\n');
  write("report.csv", exploration_csv(exploration));
  write("report.html", exploration_html(exploration));
  if (!files::is_there(path_ + "/plan.toml")) write("plan.toml", exploration_plan(exploration));
}

}  // namespace fano::detail::exploring
