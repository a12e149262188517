#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/memory/memory.hpp"

namespace fano::detail {

/// Whole lines of a table, with the numbers of those that hold nothing else already read.
class NumberLines {
 public:
  struct Line {
    std::uint32_t start;
    std::uint32_t length;
    /// How many of numbers() are its; 0 if it needs the general splitter.
    std::uint32_t numbers;
  };

  /// To be filled with lines; only the last of a file may lack its line break.
  [[nodiscard]] Buffer<char>& text() noexcept { return text_; }

  /// Finds the lines, and reads those made of plain numbers below 10^7 with `separators` between.
  /// With no separators, none is read.
  void parse(std::string_view separators);

  [[nodiscard]] const std::vector<Line>& lines() const noexcept { return lines_; }
  [[nodiscard]] std::string_view text_of(Line line) const {
    return {text_.data() + line.start, line.length};
  }
  [[nodiscard]] std::span<Point> numbers() noexcept { return numbers_; }
  [[nodiscard]] bool ends_mid_line() const noexcept { return ends_mid_line_; }

 private:
  Buffer<char> text_;
  Buffer<Point> numbers_;
  std::vector<Line> lines_;
  bool ends_mid_line_ = false;
};

}  // namespace fano::detail
