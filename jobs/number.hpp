// Greatest common divisors of numbers of any size, and the school puzzles that rest on them.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fano/jobs/status.hpp"

namespace fano {

struct NumberRequest {
  /// gcd, lcm, bezout, inverse, reduce, tile, coincide or same-remainder.
  std::string operation{};
  /// Whole numbers of any size and sign; reduce takes a fraction too. "-" stands for those on
  /// standard input.
  std::vector<std::string> numbers{};
  /// For coincide: both ends of the range. An empty `from` is 1.
  std::string from{}, to{};
  /// For gcd.
  bool steps = false;
};

struct NumberResult {
  /// No, for a number with no inverse.
  Status status = Status::yes;
  /// In decimal; empty with no.
  std::string result{};
  /// By their JSON keys: x and y, tiles, period and first, remainder, or gcd.
  std::vector<std::pair<std::string, std::string>> extras{};
  /// Euclid's divisions.
  std::vector<std::string> steps{};
  /// A sentence, where the result alone would not do.
  Message summary{};
};

/// At most quadratic in the digits of the numbers. Throws Error.
[[nodiscard]] NumberResult calculate(const NumberRequest& request);

[[nodiscard]] std::string to_text(const NumberResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const NumberResult& result);

}  // namespace fano
