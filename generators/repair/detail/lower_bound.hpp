// The bound that prunes the search for a repair. lower_bound.cpp explains why it holds.
#pragma once

#include "fano/generators/repair/detail/edited_deck.hpp"

namespace fano::detail::repairs {

/// Bounds from below the changes that a deck still needs, beyond those paid for.
class LowerBound {
 public:
  static constexpr std::uint64_t impossible = std::uint64_t{1} << 40;

  LowerBound(const EditedDeck& deck, Effort& effort) : deck_(&deck), effort_(&effort) {}

  /// The bound, or `impossible` if sealed cards rule out any repair. It stops counting once it
  /// passes `enough`.
  std::uint64_t changes(std::uint64_t enough = impossible);

  /// After changes(): cards that between them are in every clash. Those with a change in hand come
  /// first, and then those with the most clashes.
  [[nodiscard]] const std::vector<std::uint32_t>& suspects() const { return suspects_; }
  /// How many suspects clash with a card that is none itself; 0 for a suspect.
  [[nodiscard]] std::uint32_t accusations(std::uint32_t card) const { return accusations_[card]; }

 private:
  void find_suspects();
  std::vector<std::uint64_t> unmended(std::uint32_t suspect, bool by_removal);
  std::uint64_t share_of(std::uint32_t suspect);

  const EditedDeck* deck_;
  Effort* effort_;
  std::vector<std::uint32_t> suspects_;
  std::vector<std::uint32_t> accusations_;
  std::vector<std::uint64_t> weight_on_;  // for each symbol; scratch, like the next
  std::vector<Point> touched_;
};

}  // namespace fano::detail::repairs
