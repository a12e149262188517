// The results of all of a run's shards, gathered into one table.
#pragma once

#include "fano/jobs/batch/detail/results.hpp"

namespace fano::detail::batch {

struct Row {
  std::string id;
  const Record* record = nullptr;
  /// From 1; 0 for none.
  std::uint64_t class_number = 0;

  /// The value in the column of that name. It is empty if the record has none.
  [[nodiscard]] const std::string& operator[](std::string_view column) const;
};

struct Report {
  /// In the order of the plan.
  std::vector<Row> rows{};
  /// For each class, its rows.
  std::vector<std::vector<std::size_t>> classes{};
  std::vector<Message> warnings{};
};

/// Writes a row for each item to `path`, as a product of the call, and returns warnings. The format
/// has the `name` table, csv, json, gap or html; if it is empty, that of the extension, or else
/// table. It holds all results. Throws Error.
std::vector<Message> write_report(const std::string& folder, const std::string& name,
                                  const std::string& path, Call& call);

void write_page(const Report& report, text::Output& output);

}  // namespace fano::detail::batch
