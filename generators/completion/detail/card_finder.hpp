#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/design.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"

namespace fano::detail::completion {

/// Finds the cards that fit a deck. A card is given by the symbols that the deck has already: a
/// short one stands for a card that new symbols fill up.
///
/// Only symbols that are short of cards take part. They are numbered 0, 1, ... here, and symbol()
/// translates.
class CardFinder {
 public:
  /// Returns whether to go on.
  using Visitor = std::function<bool(std::span<const Point>)>;

  /// `deck` is a valid deck. Cards may have up to `most_new` new symbols.
  CardFinder(const Design& deck, std::uint64_t most_new, Effort& effort);

  [[nodiscard]] Point size() const { return static_cast<Point>(symbols_.size()); }
  [[nodiscard]] std::size_t per_card() const { return per_card_; }
  [[nodiscard]] Point symbol(Point open) const { return symbols_[open]; }
  [[nodiscard]] Card symbols(std::span<const Point> card) const;
  /// How many more cards a full deck has the symbol on.
  [[nodiscard]] std::int64_t lack(Point open) const { return lack_[open]; }
  /// The symbols that are on no card with it.
  [[nodiscard]] std::vector<Point> strangers(Point open) const;
  [[nodiscard]] bool have_met(Point left, Point right) const { return !unmet_.test(left, right); }

  /// Visits each card that fits and holds `start`. False if the visitor stopped that.
  bool each(std::span<const Point> start, const Visitor& visit);

  /// Adds a card that fits, and takes back the last one added.
  void push(Card card);
  void pop();
  [[nodiscard]] const Cards& added() const { return added_; }

 private:
  void toggle_pairs(const Card& card);
  [[nodiscard]] std::vector<Point> strangers_among(std::span<const Point> pool, Point open) const;
  [[nodiscard]] bool are_strangers(std::span<const Point> pool) const;
  bool grow(const std::vector<Point>& pool, std::size_t unmatched, const Visitor& visit);

  Effort* effort_;
  std::size_t per_card_;
  std::size_t least_known_;
  std::vector<Point> symbols_;
  std::vector<std::int64_t> lack_;
  BitRows unmet_;
  Cards added_;
  // Short cards are left out of these, since a new symbol may be what matches them.
  std::vector<std::vector<std::uint32_t>> whole_cards_with_;
  std::size_t whole_cards_;
  std::vector<std::uint32_t> options_on_card_;
  std::vector<std::uint32_t> touched_;
  Card chosen_;
};

}  // namespace fano::detail::completion
