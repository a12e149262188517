// The names that a file gives to its points and blocks. The library works with numbers from 0
// alone. These values let a message or an output file use the user's own names and line numbers.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fano {

/// What a file calls its points, or its blocks, and where they stand in it.
struct Names {
  /// The name of each item, as typed. Empty if the items are just numbered in order from
  /// `first_number`.
  std::vector<std::string> typed{};
  std::uint64_t first_number = 1;
  /// True if the user chose the numbers, and false if they are only positions, as in a matrix.
  bool numbers_are_typed = false;
  /// The line of the file on which each item starts; empty if the items have no lines.
  std::vector<std::uint64_t> lines{};
  /// Only where blocks run down the columns of a file, and so span many lines: the line of each
  /// incidence, block after block.
  std::vector<std::uint64_t> incidence_lines{};

  /// The name of an item. `index` is not checked.
  [[nodiscard]] std::string operator[](std::uint64_t index) const {
    return typed.empty() ? std::to_string(first_number + index) : typed[index];
  }
};

/// The names that go with a Design. They are kept apart from it, so that no inner loop touches a
/// string.
struct Labels {
  Names points{};
  Names blocks{};
};

}  // namespace fano
