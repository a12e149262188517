#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fano/core/detail/flat_blocks.hpp"
#include "fano/core/execution.hpp"
#include "fano/formats/detail/structure.hpp"

namespace fano::detail {

/// The spelling that all forms of a name share when case is ignored: "Dog" is "dog", and "07" and
/// "7.0" are "7".
[[nodiscard]] std::string loose_key(std::string_view name);

/// Stores `typed` in `names`, as a mere first number if they count up by one.
void set_names(Names& names, std::vector<std::string> typed);

/// Gives the points of a structure these names, if there is one for each and no two are alike.
void set_distinct_names(Structure& structure, std::vector<std::string> typed);

/// Numbers the points of a file 0, 1, ... in the order in which it first names them.
class PointNamer {
 public:
  /// Numbers below this are looked up in a table, and the rest like any other name.
  static constexpr std::uint32_t small_number = 10'000'000;

  explicit PointNamer(bool ignore_case = false) : ignore_case_(ignore_case) {}

  [[nodiscard]] std::uint64_t size() const noexcept { return numbers_.size(); }

  /// Whether a name spelt just so has been seen.
  [[nodiscard]] bool knows(std::string_view name) const;

  [[nodiscard]] std::string name_of(Point point) const;

  /// Turns numbers below small_number into their points.
  void convert(std::span<Point> numbers);
  /// `name` is UTF-8 or Windows-1252.
  Point of_name(std::string_view name);

  /// Hands over the names, and starts afresh. If all are numbers, `flat` is renumbered to follow
  /// their order.
  void finish(FlatBlocks& flat, Names& names, const Execution& execution);
  /// The same, where the blocks have gone and cannot be renumbered.
  void finish(Names& names);

  /// A sentence on the spellings that ignoring case has merged, or nothing. Forgets them.
  std::string take_merge_warning();

 private:
  Point add(std::uint32_t number, std::string_view spelling);
  [[nodiscard]] std::vector<Point> in_numeric_order() const;
  void hand_over(Names& names, const std::vector<Point>& order);

  bool ignore_case_;
  std::vector<Point> by_number_;  // the point plus 1, or 0
  std::unordered_map<std::string, Point> by_key_;
  std::unordered_map<std::string, Point> by_spelling_;
  std::vector<std::uint32_t> numbers_;  // for each point; small_number if it has none
  std::unordered_map<Point, std::string> spellings_;
  std::vector<std::string> merges_;
};

}  // namespace fano::detail
