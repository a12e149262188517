// The state of the search for a repair.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::repairs {

/// A deck under repair. It keeps the pairs of cards that clash, and for each card what has been
/// changed and what has been paid for: a replacement is one change, which buys a removal and an
/// addition.
class EditedDeck {
 public:
  /// Two cards clash if they share the wrong number of symbols.
  struct Clash {
    std::uint32_t other;
    std::int32_t excess;  ///< how many too many they share; negative if too few
  };

  /// One card's changes: those that are paid for but not yet made, and those that are made.
  struct Account {
    std::int32_t removals_left = 0;
    std::int32_t additions_left = 0;
    /// No more changes will be paid for.
    bool is_sealed = false;
    Card removed{};
    Card added{};

    /// Whether the card has a change in hand.
    [[nodiscard]] bool is_open() const { return removals_left > 0 || additions_left > 0; }
  };

  /// Cards are to have `per_card` symbols and share `shared`. Throws Error if too many pairs clash.
  EditedDeck(const Design& deck, std::size_t per_card, std::uint64_t shared, Effort& effort);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(cards_.size()); }
  /// The number of symbols, with those that the repair has made up.
  [[nodiscard]] Point symbols() const { return static_cast<Point>(cards_with_.size()); }
  [[nodiscard]] const Cards& cards() const { return cards_; }
  [[nodiscard]] std::span<const Clash> clashes(std::uint32_t card) const { return clashes_[card]; }
  [[nodiscard]] const Account& account(std::uint32_t card) const { return accounts_[card]; }
  /// The changes paid for, with those that the cards' sizes and repeated symbols force.
  [[nodiscard]] std::uint64_t cost() const { return cost_; }

  [[nodiscard]] bool holds(std::uint32_t card, Point symbol) const;
  /// A card may not lose a symbol that it gained, or gain one that it lost: no smallest repair
  /// would.
  [[nodiscard]] bool may_lose(std::uint32_t card, Point symbol) const;
  [[nodiscard]] bool may_gain(std::uint32_t card, Point symbol) const;

  /// Buys the card so many replacements. With -1, takes one back.
  void pay(std::uint32_t card, std::int32_t changes);
  void seal(std::uint32_t card, bool is_sealed) { accounts_[card].is_sealed = is_sealed; }
  /// Removes the symbol if the card has it, and otherwise adds it; symbols() stands for a new one.
  /// unflip() undoes that, and must take the flips back in reverse order.
  void flip(std::uint32_t card, Point symbol);
  void unflip(std::uint32_t card, Point symbol);

 private:
  void shift(std::uint32_t card, std::uint32_t other, std::int32_t by);
  bool toggle(std::uint32_t card, Point symbol);

  Cards cards_;
  std::vector<std::vector<std::uint32_t>> cards_with_;
  std::vector<std::vector<Clash>> clashes_;
  std::vector<Account> accounts_;
  std::uint64_t typed_symbols_;
  std::uint64_t cost_ = 0;
};

}  // namespace fano::detail::repairs
