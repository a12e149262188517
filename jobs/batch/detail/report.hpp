#pragma once

#include "fano/jobs/batch/detail/results.hpp"

namespace fano::detail::batch {

struct Row {
  std::string id;
  const Record* record = nullptr;
  /// From 1; 0 for none.
  std::uint64_t class_number = 0;
};

struct Report {
  /// In the order of the plan.
  std::vector<Row> rows{};
  /// For each class, its rows.
  std::vector<std::vector<std::size_t>> classes{};
  std::vector<std::string> warnings{};
};

void write_page(const Report& report, text::Output& output);

}  // namespace fano::detail::batch
