// Which peg each name in a list of moves means.
#pragma once

#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/jobs/hanoi.hpp"

namespace fano::detail::hanoi {

class PegPlaces {
 public:
  /// Throws Error if the names cannot be placed.
  PegPlaces(const MoveText& text, const HanoiVerifyRequest& request);

  /// Makes each name the letter of its peg, and puts the source first.
  void apply(std::span<WrittenMove> moves) const;
  [[nodiscard]] Place placed(Place place) const;

  /// Every name that the moves use for a peg, in no particular order.
  std::vector<std::string> used;
  /// From the first peg to the last, with "" for one that has no name. Empty if the pegs have
  /// their usual letters or numbers.
  std::vector<std::string> in_order;
  /// Whether the moves, and not the names, say which peg is the first or the last.
  bool is_inferred = false;
  /// False if the order of a move's pegs was guessed, and the moves speak against the guess.
  bool order_makes_sense = true;

 private:
  void place(std::uint32_t name, std::uint32_t peg);
  void place_given(const HanoiVerifyRequest& request);
  bool place_in_series(std::uint32_t pegs);
  void place_by_moves(const HanoiVerifyRequest& request);

  const MoveText* text_;
  std::vector<Place> names_;
  // For each name, and for each number that is a name, its peg.
  std::vector<std::uint32_t> pegs_of_names_;
  std::vector<std::optional<std::uint32_t>> pegs_of_numbers_;
  bool is_to_first_ = false;
  bool is_plain_ = true;
};

/// The first moves as they were read, and the options that state how to read them.
[[nodiscard]] std::string as_read(const MoveText& text);

}  // namespace fano::detail::hanoi
