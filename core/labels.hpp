#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fano {

/// What a file calls its points, or its blocks, and where they stand in it.
struct Names {
  /// One for each, as typed; empty if they are just numbered in order from `first_number`.
  std::vector<std::string> typed{};
  std::uint64_t first_number = 1;
  /// The numbers are the user's choice, and not the positions that a format counts by.
  bool numbers_are_typed = false;
  /// The line of the file on which each starts; empty if they have none.
  std::vector<std::uint64_t> lines{};
  /// Of blocks that run down the columns of a file: the line of each incidence, in their order.
  std::vector<std::uint64_t> incidence_lines{};

  [[nodiscard]] std::string operator[](std::uint64_t index) const {
    return typed.empty() ? std::to_string(first_number + index) : typed[index];
  }
};

/// Sits beside a Design, so that no kernel touches a string.
struct Labels {
  Names points{};
  Names blocks{};
};

}  // namespace fano
