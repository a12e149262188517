#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/detail/structure.hpp"
#include "fano/jobs/verify.hpp"

namespace fano::detail {

/// The user's own words for the parts of one structure: cards and symbols, or lines and points.
class Terms {
 public:
  Terms(const Structure& structure, Kind kind);

  [[nodiscard]] const Structure& structure() const { return *structure_; }
  [[nodiscard]] std::string_view point_noun() const { return is_deck_ ? "symbol" : "point"; }
  [[nodiscard]] std::string_view block_noun() const { return block_noun_; }
  /// A point is "on" a line or a card, and "in" a block.
  [[nodiscard]] std::string_view on() const { return block_noun_ == "block" ? "in" : "on"; }

  /// `"dog"`, or `7`.
  [[nodiscard]] std::string point(Point index) const;
  /// `"dog" and "cat"`; of `total`, if the list was cut.
  [[nodiscard]] std::string points(std::span<const Point> indices, std::uint64_t total = 0) const;
  /// `card 3`, or `cards 3 and 5 (line 7)`.
  [[nodiscard]] std::string blocks(std::span<const std::uint64_t> indices,
                                   std::uint64_t total = 0) const;
  [[nodiscard]] std::string block(std::uint64_t index) const { return blocks({&index, 1}); }

  /// With the names and lines of the blocks and points filled in.
  [[nodiscard]] Finding finding(std::string_view type, std::string message,
                                std::span<const std::uint64_t> blocks,
                                std::span<const Point> points) const;

 private:
  [[nodiscard]] std::string block_name(std::uint64_t index) const;

  const Structure* structure_;
  bool is_deck_;
  std::string_view block_noun_;
  bool named_by_line_ = false;
};

/// As JSON has it.
[[nodiscard]] std::string_view rule_key(Rule rule);

[[nodiscard]] Finding witness_of(const Terms& terms, Rule rule, const Fault& fault,
                                 const Violation& violation);
[[nodiscard]] std::string summary_of(const Terms& terms, const Verdict& verdict,
                                     const Violation& violation);

/// The verdict's causes, a cut-off end, and names that are nearly another's; by line.
[[nodiscard]] std::vector<Finding> likely_causes(const Terms& terms, const Verdict& verdict);

}  // namespace fano::detail
