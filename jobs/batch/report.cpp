// Gathers a run's results into rows, and writes them as a table, CSV, JSON or GAP. Items with equal
// certificates are put into one isomorphism class, so designs that different shards classified are
// compared without reading them again.
#include "fano/jobs/batch/detail/report.hpp"

#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/batch/detail/item_list.hpp"
#include "fano/jobs/equivalence/equivalence.hpp"
#include "fano/jobs/json/json.hpp"

namespace fano::detail::batch {
namespace {

// A certificate starts with its method and version, so those of two versions are never equal, even
// for one design. The report warns if a method occurs in two versions, or if designs of the same
// size and order of group have different methods.
Report report_of(const ItemList& list, const Results& results) {
  Report report;
  if (list.left_out > 0) report.warnings.push_back(left_out_of(list));
  std::unordered_map<std::string, std::uint64_t> numbers;
  std::map<std::string, std::set<std::string>> versions;
  for (const ItemSource& source : list.sources) {
    for (std::uint64_t index = 0; index < source.count; ++index)
      report.rows.push_back({source.id_of(index), &results.of(source, index)});
  }
  // As in classify, resolutions count only if every design has one.
  const auto has_resolution = [](const Row& row) { return !row["blocks_certificate"].empty(); };
  // Older records do not say what was compared, and are all of designs.
  const auto is_old = [](const Row& row) {
    return !row["certificate"].empty() && row["compared"].empty();
  };
  const auto lacks_resolution = [&](const Row& row) {
    return row["compared"] == "blocks" || (is_old(row) && !has_resolution(row));
  };
  // A Hadamard matrix was read with its rows as points.
  if (std::ranges::any_of(report.rows,
                          [&](const Row& row) { return is_old(row) && row["rows"] == "points"; }))
    report.warnings.emplace_back(
        "an earlier fano stored these classes, and took any Hadamard matrix for its 2-design; run "
        "the plan again");
  const bool is_mixed = std::ranges::any_of(report.rows, has_resolution) &&
                        std::ranges::any_of(report.rows, lacks_resolution);
  if (is_mixed) report.warnings.push_back(equivalence::note_on_lack("some design").message);
  for (std::size_t place = 0; place < report.rows.size(); ++place) {
    Row& row = report.rows[place];
    const std::string& certificate =
        row[is_mixed && has_resolution(row) ? "blocks_certificate" : "certificate"];
    if (certificate.empty()) continue;
    const std::string method = certificate.substr(0, certificate.find(':'));
    versions[method.substr(0, method.find_first_of("0123456789"))].insert(method);
    // Another release may have taken the same design by another method.
    if (has_resolution(row) || lacks_resolution(row))
      versions[row["size"] + ' ' + row["automorphisms"]].insert(method);
    row.class_number =
        numbers.try_emplace(certificate + row["up_to_duality"], numbers.size() + 1).first->second;
    report.classes.resize(numbers.size());
    report.classes[row.class_number - 1].push_back(place);
  }
  std::set<std::set<std::string>> warned;
  for (const auto& [key, all] : versions) {
    if (all.size() < 2 || !warned.insert(all).second) continue;
    report.warnings.push_back(
        {"certificates of {versions} cannot be compared, so one class may be listed as several; "
         "classify again in a new folder",
         printable(listed(std::vector(all.begin(), all.end())))});
  }
  return report;
}

std::string class_of(const Row& row) {
  return row.class_number == 0 ? "" : std::to_string(row.class_number);
}

void write_plain(const Report& report, text::Output& output) {
  constexpr std::size_t widest = 48;
  std::size_t width = 2;
  for (const Row& row : report.rows) width = std::clamp(row.id.size(), width, widest);
  const auto write = [&](const std::string& id, const std::string& status,
                         const std::string& number, const std::string& summary) {
    const std::string line =
        fmt::format("{:{}}  {:9}  {:{}}{}", printable(id), width, status, number,
                    report.classes.empty() ? 0 : 7, printable(summary));
    output.write(line.substr(0, line.find_last_not_of(' ') + 1) + '\n');
  };
  write("id", "status", report.classes.empty() ? "" : "class", "summary");
  for (const Row& row : report.rows)
    write(row.id, row.record->status, class_of(row), row.record->summary);
}

void write_csv(const Report& report, text::Output& output) {
  // Only the columns that some row has are written.
  std::vector<std::string_view> names;
  for (const Column& column : columns) {
    const auto has_it = [&](const Row& row) { return !row[column.name].empty(); };
    if (std::ranges::any_of(report.rows, has_it)) names.push_back(column.name);
  }
  std::string line = "id,status,class";
  for (const std::string_view name : names) (line += ',') += name;
  output.write(line + ",summary\n");
  for (const Row& row : report.rows) {
    line = fmt::format("{},{},{}", tables::csv_cell(row.id), tables::csv_cell(row.record->status),
                       class_of(row));
    for (const std::string_view name : names) line += ',' + tables::csv_cell(row[name]);
    output.write(line + ',' + tables::csv_cell(row.record->summary) + '\n');
  }
}

void write_json(const Report& report, text::Output& output) {
  for (const Row& row : report.rows) {
    Json result = row.record->line.empty() ? Json() : Json::parse(row.record->line);
    result["format"] = format_version;
    // The id is today's: it may have been another when the result was stored.
    result["id"] = row.id;
    result["status"] = row.record->status;
    result["class"] = when(row.class_number != 0, row.class_number);
    output.write(json_line(result) + '\n');
  }
}

// GAP has no \u escapes, so every unusual byte is in octal.
std::string gap_string(const std::string& text) {
  std::string literal = "\"";
  for (const unsigned char byte : text)
    literal += byte < ' ' || byte > '~' || byte == '"' || byte == '\\'
                   ? fmt::format("\\{:03o}", byte)
                   : std::string(1, static_cast<char>(byte));
  return literal + '"';
}

void write_gap(const Report& report, text::Output& output) {
  output.write("return [");
  std::string_view separator = "\n";
  for (const Row& row : report.rows) {
    std::string line =
        fmt::format("{}  rec( id := {}, status := {}", std::exchange(separator, ",\n"),
                    gap_string(row.id), gap_string(row.record->status));
    if (row.class_number != 0) line += ", class := " + class_of(row);
    for (const Column& column : columns) {
      const std::string& value = row[column.name];
      if (value.empty()) continue;
      if (column.name == "seconds") {
        line += fmt::format(", seconds := {:.6f}", std::atof(value.c_str()));
      } else {
        line += fmt::format(", {} := {}", column.name,
                            text::is_digits(value) || value == "true" || value == "false"
                                ? value
                                : gap_string(value));
      }
    }
    output.write(line + ", summary := " + gap_string(row.record->summary) + " )");
  }
  output.write("\n];\n");
}

struct ReportFormat {
  std::string_view name;
  std::array<std::string_view, 2> extensions;
  void (*write)(const Report&, text::Output&);
};

constexpr std::array formats{
    ReportFormat{"table", {".txt", ".text"}, write_plain},
    ReportFormat{"csv", {".csv", ".csv"}, write_csv},
    ReportFormat{"json", {".json", ".jsonl"}, write_json},
    ReportFormat{"gap", {".g", ".gap"}, write_gap},
    ReportFormat{"html", {".html", ".htm"}, write_page},
};

const ReportFormat& format_for(const std::string& name, const std::string& output) {
  const std::string path = lower_case(text::unpacked_name(output));
  std::vector<std::string> names;
  for (const ReportFormat& format : formats) {
    names.emplace_back(format.name);
    if (name.empty() &&
        (path.ends_with(format.extensions[0]) || path.ends_with(format.extensions[1])))
      return format;
  }
  if (name.empty() && path.find('.', path.rfind('/') + 1) == path.npos) return formats[0];
  const auto found = std::ranges::find(names, name == "jsonl" ? "json" : lower_case(name));
  if (found != names.end()) return formats.at(found - names.begin());
  refuse_usage(fmt::format("expected the format {}, found {}", listed(names, "or"),
                           in_quotes(name.empty() ? output : name)));
}

}  // namespace

const std::string& Row::operator[](std::string_view column) const {
  static const std::string nothing;
  const auto place = std::ranges::find(columns, column, &Column::name) - columns.begin();
  return record->values.empty() ? nothing : record->values.at(place);
}

std::vector<Message> write_report(const std::string& folder, const std::string& name,
                                  const std::string& path, Call& call) {
  const ReportFormat& format = format_for(name, path);
  const ItemList list = read_item_list(folder);
  if (list.generation == 0)
    refuse_input(folder, 0, "holds no run; " + verb_name("batch run") + " makes one");
  if (!list.is_whole)
    refuse_input(folder, 0,
                 "its list of items is damaged; " + verb_name("batch run") +
                     " makes it again, and keeps the results");
  const Results results(folder, true);
  const Report report = report_of(list, results);
  format.write(report, call.open(path));
  call.commit(path);
  return report.warnings;
}

}  // namespace fano::detail::batch
