// Which of the moves in a text are its answer, and what is set aside. The last list counts. A list
// is one in brackets, or the moves on lines up to where a new list is announced, or else a list of
// states.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/puzzles/detail/move_phrases.hpp"

namespace fano::detail::hanoi {

inline constexpr std::string_view changed_by_program =
    "a program changes its list of moves here; run it, and verify what it prints";

/// A list that may turn out to be the answer.
struct Candidate {
  MoveSpool moves{};
  std::optional<Flaw> flaw{};
  /// Its first line, for when it is replaced.
  SetAside start{};

  void spoil(std::uint64_t line, std::string_view cause) {
    if (!flaw) flaw = {line, std::string(cause), moves.size()};
  }
  [[nodiscard]] bool is_empty() const { return moves.size() == 0 && !flaw; }
};

class Answer {
 public:
  explicit Answer(const Scratch& scratch) : scratch_(&scratch) {}

  /// A line, or the part of one outside lists. `text` is how the line starts.
  void add_line(Tokens tokens, std::uint64_t line, std::string_view text, bool leads_to_list);
  /// Whether a line is program source: it has a keyword, or is indented under such a line.
  [[nodiscard]] bool is_code(Tokens tokens, std::string_view text) const;
  void add_list(Candidate list);
  void add_contents(const PegContents& contents);
  void set_aside(SetAside::Reason reason, std::uint64_t line, std::string_view text);
  /// All so far was thoughts.
  void forget();
  /// With no moves and no flaw if there is no list.
  [[nodiscard]] MoveList finish();

  /// Whether the next line, if it is a move, just goes on with the list.
  [[nodiscard]] bool is_steady() const {
    return !is_announced_ && !follows_heading_ && !is_bracketed_ && !is_in_code_;
  }
  /// Changes with whatever changes the meaning of a line.
  [[nodiscard]] std::uint64_t context() const { return phrases_.headers() + lists_; }
  /// Counts all that happens besides adding a move.
  [[nodiscard]] std::uint64_t events() const { return events_; }
  [[nodiscard]] MoveSpool& moves() { return current_.moves; }
  /// Of the last line that was read here.
  [[nodiscard]] const WrittenMove& last_move() const { return last_move_; }
  /// Whether a line was set aside that is more than a blank, a comment or a header.
  [[nodiscard]] bool has_other_text() const { return has_other_text_; }

 private:
  struct Title {
    std::uint64_t line = 0;
    std::uint32_t discs = 0;
    std::uint64_t moves_before = 0;
  };

  bool add_number(Tokens tokens, std::uint64_t line, std::string_view text);
  void add_moves(const Phrase& phrase, std::string_view text);
  void add_phrase(const Phrase& phrase, Tokens tokens, std::string_view text);
  void add_several(const Phrase& phrase, std::string_view text);
  void end_state();
  void spoil(std::uint64_t line, std::string_view cause, std::string_view text);
  void replace(Candidate next);
  void check_length();

  const Scratch* scratch_;
  PhraseReader phrases_;
  Candidate current_;
  WrittenMove last_move_;
  bool is_bracketed_ = false;
  bool has_rows_ = false;
  bool is_announced_ = false;
  bool follows_heading_ = false;
  bool is_in_code_ = false;
  // Of a heading whose moves have not come yet.
  std::uint64_t promise_line_ = 0;
  // The fewest moves that the current list needs in order to replace those before it.
  std::uint64_t least_moves_ = 0;
  std::uint64_t rival_line_ = 0;
  // Of the lines on moving a number of discs, the one with the fewest.
  std::optional<Title> title_;

  // The moves between the states that were shown, which count if no move is written.
  Candidate between_states_;
  // A state may take a line for each peg.
  PegContents last_state_, state_;

  MoveList result_;
  std::array<std::size_t, static_cast<std::size_t>(SetAside::Reason::hidden) + 1> listed_{};
  std::uint64_t lists_ = 0;
  std::uint64_t events_ = 0;
  bool has_other_text_ = false;
};

}  // namespace fano::detail::hanoi
