// The cards that could be added to a deck. Both the cover search and the greedy extension are built
// on this.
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

/// Finds the cards that fit a deck, that is, share exactly one symbol with each of its cards. A
/// card is given by those of its symbols that the deck has already. So a "short" card stands for
/// one that new symbols fill up, and a "whole" card has no new symbol.
///
/// Only "open" symbols take part: those that are on fewer cards than a full deck has them on. They
/// are numbered 0, 1, ... here, and symbol() gives the deck's number for one. Two symbols have
/// "met" if some card has both, and are "strangers" otherwise.
class CardFinder {
 public:
  /// Returns whether to go on.
  using Visitor = std::function<bool(std::span<const Point>)>;

  /// `deck` is a valid deck. Cards may have up to `most_new` new symbols. Takes a bit for each pair
  /// of open symbols, and throws Error if the memory cannot hold those.
  CardFinder(const Design& deck, std::uint64_t most_new, Effort& effort);

  /// The number of open symbols.
  [[nodiscard]] Point size() const { return static_cast<Point>(symbols_.size()); }
  [[nodiscard]] std::size_t per_card() const { return per_card_; }
  [[nodiscard]] Point symbol(Point open) const { return symbols_[open]; }
  [[nodiscard]] Card symbols(std::span<const Point> card) const;
  /// How many more cards a full deck has the symbol on.
  [[nodiscard]] std::int64_t lack(Point open) const { return lack_[open]; }
  /// The symbols that are on no card with it.
  [[nodiscard]] std::vector<Point> strangers(Point open) const;
  [[nodiscard]] bool have_met(Point left, Point right) const { return !unmet_.test(left, right); }

  /// Visits each card that fits and holds all of `start`. Returns false if the visitor stopped it.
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
  // A card needs at least so many of the deck's own symbols.
  std::size_t least_known_;
  std::vector<Point> symbols_;
  std::vector<std::int64_t> lack_;
  // A bit for each pair of open symbols, set if they are strangers.
  BitRows unmet_;
  Cards added_;
  // The whole cards that each open symbol is on, and how many whole cards there are. Short cards
  // are left out, since a new symbol may be what matches them.
  std::vector<std::vector<std::uint32_t>> whole_cards_with_;
  std::size_t whole_cards_;
  // Scratch for grow(): how many symbols of the pool each card has, and the cards that have any.
  std::vector<std::uint32_t> options_on_card_;
  std::vector<std::uint32_t> touched_;
  Card chosen_;
};

}  // namespace fano::detail::completion
