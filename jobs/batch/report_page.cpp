// A run's report as one HTML page, with no script and nothing to fetch.

#include <cmath>
#include <set>
#include <tuple>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/xml/xml.hpp"
#include "fano/jobs/batch/detail/report.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::batch {
namespace {

// A browser would take long over more, so the rest are folded away.
constexpr std::size_t most_unfolded = 1000;

double number_in(const Row& row, std::string_view column) { return std::atof(row[column].c_str()); }

std::string duration(double seconds) {
  return seconds < 1 ? fmt::format("{:.3g}&nbsp;ms", 1000 * seconds)
                     : fmt::format("{:.{}f}&nbsp;s", seconds, seconds < 100 ? 1 : 0);
}

void write_table(std::string_view titles, std::size_t count,
                 const std::function<std::string(std::size_t)>& cells_of, text::Output& output) {
  for (std::size_t first = 0; first < count; first += most_unfolded) {
    const std::size_t last = std::min(count, first + most_unfolded);
    if (first > 0)
      output.write(fmt::format("<details><summary>{} to {}</summary>", first + 1, last));
    output.write(fmt::format("<table>\n<tr>{}</tr>\n", titles));
    for (std::size_t i = first; i < last; ++i) output.write("<tr>" + cells_of(i) + "</tr>\n");
    output.write(first > 0 ? "</table></details>\n" : "</table>\n");
  }
}

void write_rows(std::string_view heading, const std::vector<const Row*>& rows,
                text::Output& output) {
  if (rows.empty()) return;
  output.write(fmt::format("<h2>{}</h2>\n", heading));
  const auto cells_of = [&](std::size_t i) {
    const Row& row = *rows[i];
    return fmt::format(
        R"(<td>{0}</td><td class="{1}">{1}</td><td class="number">{2}</td><td>{3}{4}</td>)",
        xml::xml_escaped(row.id), xml::xml_escaped(row.record->status),
        row.record->line.empty() ? "" : duration(number_in(row, "seconds")),
        xml::xml_escaped(row.record->summary),
        row.class_number == 0 ? "" : fmt::format("; class {}", row.class_number));
  };
  write_table(R"(<th>item</th><th>status</th><th class="number">time</th><th>result</th>)",
              rows.size(), cells_of, output);
}

void write_classes(const Report& report, text::Output& output) {
  if (report.classes.empty()) return;
  output.write("<h2>Isomorphism classes</h2>\n");
  const auto cells_of = [&](std::size_t i) {
    std::vector<std::string> ids;
    std::string name;
    for (const std::size_t member : report.classes[i]) {
      ids.push_back(report.rows[member].id);
      if (name.empty()) name = report.rows[member]["name"];
    }
    const Row& first = report.rows[report.classes[i][0]];
    if (first["up_to_duality"] == "true")
      name += name.empty() ? "up to duality" : ", up to duality";
    return fmt::format(
        R"(<td>{}</td><td>{}</td><td class="number">{}</td><td class="number">{}</td><td>{}</td>)",
        i + 1, xml::xml_escaped(name), xml::xml_escaped(first["automorphisms"]), ids.size(),
        xml::xml_escaped(listed_briefly(ids)));
  };
  write_table(
      R"(<th>class</th><th>name</th><th class="number">automorphisms</th><th class="number">size</th><th>members</th>)",
      report.classes.size(), cells_of, output);
}

// A logarithmic axis from 10^low to 10^high, laid over the pixels from `start` to `end`. Its range
// is empty until cover() widens it.
struct Axis {
  double start, end;
  int low = 99;
  int high = -99;

  void cover(double value) {
    low = std::min(low, static_cast<int>(std::floor(std::log10(value))));
    high = std::max(high, static_cast<int>(std::floor(std::log10(value))) + 1);
  }
  [[nodiscard]] int place(double exponent) const {
    return static_cast<int>(start + (end - start) * (exponent - low) / (high - low));
  }
};

void write_plot(const Report& report, text::Output& output) {
  std::vector<const Row*> rows;
  Axis across{70, 870};
  Axis up{340, 15};
  for (const Row& row : report.rows) {
    if (!(number_in(row, "size") >= 1 && number_in(row, "seconds") > 0)) continue;
    rows.push_back(&row);
    across.cover(number_in(row, "size"));
    up.cover(number_in(row, "seconds"));
  }
  if (rows.empty()) return;
  output.write(R"(<h2>Time against size</h2>
<svg viewBox="0 0 900 395" role="img" aria-label="Each item's time against its size, on logarithmic axes" fill="#5b6270">
<text x="470" y="388" text-anchor="middle">size: incidences, discs, or the time to measure</text>
)");
  for (int power = across.low; power <= across.high; ++power) {
    output.write(fmt::format(
        R"(<path d="M{0} 15V340" stroke="#e3e6eb"/><text x="{0}" y="362" text-anchor="middle">10<tspan dy="-6" font-size="10">{1}</tspan></text>)",
        across.place(power), power));
  }
  for (int power = up.low; power <= up.high; ++power) {
    output.write(fmt::format(
        R"(<path d="M70 {0}H870" stroke="#e3e6eb"/><text x="62" y="{0}" dy="4" text-anchor="end">{1:g} {2}</text>)",
        up.place(power), std::pow(10, power < 0 ? power + 3 : power), power < 0 ? "ms" : "s"));
  }
  // Only one dot of each status is drawn in a square of this side, which bounds the page's size.
  constexpr int pixels_a_dot = 3;
  std::set<std::tuple<int, int, std::string_view>> drawn;
  for (const Row* row : rows) {
    const int x = across.place(std::log10(number_in(*row, "size")));
    const int y = up.place(std::log10(number_in(*row, "seconds")));
    if (!drawn.emplace(x / pixels_a_dot, y / pixels_a_dot, row->record->status).second) continue;
    output.write(
        fmt::format("<circle class=\"{}\" cx=\"{}\" cy=\"{}\" r=\"4\"><title>{}</title></circle>\n",
                    xml::xml_escaped(row->record->status), x, y, xml::xml_escaped(row->id)));
  }
  output.write("</svg>\n");
}

}  // namespace

void write_page(const Report& report, text::Output& output) {
  const auto with_status = [&](std::initializer_list<std::string_view> wanted) {
    std::vector<const Row*> rows;
    for (const std::string_view status : wanted) {
      for (const Row& row : report.rows) {
        if (row.record->status == status) rows.push_back(&row);
      }
    }
    return rows;
  };
  double seconds = 0;
  for (const Row& row : report.rows) seconds += number_in(row, "seconds");
  output.write(html_start("Batch report"));
  output.write(fmt::format("<ul class=\"tiles\"><li><b>{}</b>items</li>", report.rows.size()));
  for (const std::string_view status : statuses) {
    if (const std::size_t count = with_status({status}).size(); count > 0)
      output.write(fmt::format("<li class=\"{1}\"><b>{0}</b>{1}</li>", count, status));
  }
  if (!report.classes.empty())
    output.write(fmt::format("<li><b>{}</b>classes</li>", report.classes.size()));
  output.write(fmt::format("<li><b>{}</b>of work</li></ul>\n", duration(seconds)));
  for (const Message& warning : report.warnings)
    output.write("<p class=\"warning\">" + xml::xml_escaped(to_text(warning)) + "</p>\n");
  write_rows("Failures", with_status({"error", "limit"}), output);
  write_rows("Invalid, impossible or undecided", with_status({"no", "undecided"}), output);
  write_plot(report, output);
  write_classes(report, output);
  write_rows("Not yet run", with_status({"pending"}), output);
  write_rows("Done", with_status({"ok"}), output);
  output.write("</html>\n");
}

}  // namespace fano::detail::batch
