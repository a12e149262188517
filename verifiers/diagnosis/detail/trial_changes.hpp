#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::diagnosis {

/// Tries out changes to a structure in which every two items should share lambda groups. The items
/// are cards and the groups their symbols, or the items are points and the groups their blocks. The
/// original is left alone: this holds only the rows that have changed, and the faulty pairs.
class TrialChanges {
 public:
  struct Flip {
    Point item;
    Point group;
    std::int64_t gain;  ///< by how much it lowers the pairs' total distance from lambda
  };

  /// `faults` must list every faulty pair of items.
  TrialChanges(const Design& groups_of_items, const Design& items_of_groups,
               const axioms::PairFaults& faults, std::uint64_t lambda);

  [[nodiscard]] std::span<const Point> groups_of(Point item) const { return groups_.row(item); }
  [[nodiscard]] std::span<const Point> items_in(Point group) const { return items_.row(group); }

  /// For each item in a faulty pair, its partners and how far above lambda each pair is.
  [[nodiscard]] const std::map<Point, std::map<Point, std::int64_t>>& errors() const {
    return errors_;
  }
  [[nodiscard]] std::int64_t error(Point first, Point second) const;
  [[nodiscard]] std::uint64_t faulty_pairs() const;

  /// Puts the item in the group, or takes it out.
  void flip(Point item, Point group);
  /// Takes the item out of its groups and out of the reckoning.
  void drop_item(Point item);
  /// Counts the items as sharing one group more, or one fewer.
  void shift_pairs(std::span<const Point> items, std::int64_t by);
  void drop_group(Point group);

  /// The flip that gains most, among those of the few items with the most faults. Returns nothing
  /// if no flip gains, or if the allowance of steps is used up.
  [[nodiscard]] std::optional<Flip> best_flip();

 private:
  /// The blocks of a design, each copied when it is first changed.
  class Rows {
   public:
    explicit Rows(const Design& original) : original_(&original) {}
    [[nodiscard]] std::span<const Point> row(Point index) const;
    /// Removes the value from the row if it is there, and otherwise adds it. Returns true if it
    /// added.
    bool toggle(Point index, Point value);

   private:
    const Design* original_;
    std::map<Point, std::vector<Point>> changed_;
  };

  void shift(Point first, Point second, std::int64_t by);
  [[nodiscard]] Flip best_flip_of(Point item);

  Rows groups_;
  Rows items_;
  std::map<Point, std::map<Point, std::int64_t>> errors_;
  // Scratch space of best_flip_of(): for each group, how many of its items share too few groups
  // with the item in question. All 0 between calls.
  std::vector<std::int32_t> short_in_group_;
  std::uint64_t steps_ = 0;
};

}  // namespace fano::detail::diagnosis
