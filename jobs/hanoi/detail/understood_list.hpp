// A list of moves with the puzzle that it is taken to be for.
//
// A list seldom states its puzzle, so the number of discs, the pegs' names and the numbering are
// inferred where the user gives none. understood_list.cpp does that, and doubts.cpp sees to it that
// a wrong inference does not become a verdict.
#pragma once

#include "fano/jobs/hanoi/detail/peg_places.hpp"
#include "fano/jobs/hanoi/hanoi.hpp"

namespace fano::detail::hanoi {

struct UnderstoodList {
  /// Reads the request's list. Throws Error if that cannot be done, or the options make no sense.
  UnderstoodList(const HanoiVerifyRequest& asked, const Execution& execution);
  /// It cannot be copied or moved, since `places` refers to `text`.
  UnderstoodList(const UnderstoodList&) = delete;

  /// Each peg's discs from the bottom up, as the list numbers them.
  [[nodiscard]] Message pegs_of(const State& state) const;
  [[noreturn]] void refuse(std::uint64_t line, const std::string& reason) const {
    refuse_input(text.file, line, reason);
  }

  HanoiVerifyRequest request;
  MoveText text;
  PegPlaces places;
  Numbering numbering;
  /// The user gave the number of discs, or a state that has a letter for each.
  bool are_discs_given;
  Puzzle puzzle;
};

/// Plays the list's moves. Throws Error, with advice on how to settle it, if the outcome is in
/// doubt.
void replay_beyond_doubt(const UnderstoodList& list, Replay& replay, const Execution& execution);

}  // namespace fano::detail::hanoi
