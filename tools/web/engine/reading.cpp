// What the page says of how to read a list or table, and what it is told of how that was read.
#include "engine.hpp"

namespace fano::web {

ReadOptions read_options_of(const Json& reading) {
  ReadOptions options{.separator = reading.value("separator", ""),
                      .encoding = reading.value("encoding", ""),
                      .strict = reading.value("strict", false),
                      .columns = reading.value("columns", "")};
  take_if_given(reading, "rows", options.rows);
  take_if_given(reading, "header_lines", options.header_lines);
  take_if_given(reading, "label_column", options.label_column);
  take_if_given(reading, "transpose", options.transpose);
  take_if_given(reading, "join_lines", options.join_lines);
  take_if_given(reading, "ignore_case", options.ignore_case);
  take_if_given(reading, "blank_lines", options.blank_lines);
  return options;
}

Json table_json(const FirstRows& first) {
  if (first.rows.empty()) return nullptr;
  Json rows = Json::array();
  for (const auto& [line, label, cells, is_used] : first.rows)
    rows.push_back(
        object({{"line", line}, {"label", label}, {"cells", cells}, {"is_used", is_used}}));
  constexpr std::array roles{"symbols", "labels", "unused"};
  Json columns = Json::array();
  for (const FirstRows::Column role : first.columns)
    columns.push_back(roles.at(static_cast<std::size_t>(role)));
  return object({{"rows", rows}, {"columns", columns}});
}

Json problem_json(const Error& error) {
  return object({{"message", error.what()}, {"line", error.line()}});
}

}  // namespace fano::web
