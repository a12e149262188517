// The search for the repairs of a deck with a given number of changes.
#pragma once

#include "fano/generators/repair/detail/lower_bound.hpp"

namespace fano::detail::repairs {

/// Finds the valid decks that a given number of changes can reach.
class EditSearch {
 public:
  EditSearch(const Design& deck, std::size_t per_card, std::uint64_t shared, Effort& effort)
      : deck_(deck, per_card, shared, effort), bound_(deck_, effort) {}
  EditSearch(const EditSearch&) = delete;
  EditSearch& operator=(const EditSearch&) = delete;
  ~EditSearch() = default;

  /// A lower bound on the changes of any repair.
  [[nodiscard]] std::uint64_t least() { return deck_.cost() + bound_.changes(); }

  /// Visits every repair with `changes`, given that there is none with fewer; some more than once.
  /// The visitor returns whether to go on. New symbols follow the deck's own.
  void each(std::uint64_t changes, std::function<bool(const Cards&)> visit);

 private:
  bool search();
  bool mend(std::uint32_t suspect, EditedDeck::Clash clash);
  bool mend_by_addition(std::uint32_t suspect, std::uint32_t witness);
  bool after_flip(std::uint32_t card, Point symbol);
  bool finish();

  EditedDeck deck_;
  LowerBound bound_;
  std::uint64_t budget_ = 0;
  std::function<bool(const Cards&)> visit_;
};

}  // namespace fano::detail::repairs
