// Decides which of the moves in a text are its answer, and what is set aside.
//
// A text may have several lists, as when its writer tries again or sums up. The last one counts. A
// list is one in brackets, or the moves on lines up to where a new list is announced. If no move is
// written at all, a series of states gives the moves between them.
#pragma once

#include "fano/formats/puzzles/detail/move_rows.hpp"

namespace fano::detail::hanoi {

/// Collects the rows of a text as they are read, and keeps the current list.
class Answer {
 public:
  /// The calls that follow are about this text.
  void look_at(std::uint64_t line, std::string_view text) { here_ = {line, text}; }

  /// What a line says, or its part outside lists.
  void add_line(const Row& row, Tokens tokens);
  /// Takes a line of one number if that counts the moves, before them or after them.
  bool add_count(Tokens tokens);
  /// The rows that follow are a new list, in brackets.
  void begin_list();
  /// Adds the moves and the contents to the current list.
  void add_row(const Row& row);
  /// Gives the current list a flaw at this line, unless it has one already.
  void spoil(std::string_view cause);
  void set_aside(SetAside::Reason reason);
  /// The last list, which has no moves and no flaw if the text has none.
  [[nodiscard]] MoveText finish();

  [[nodiscard]] MoveText& text() { return text_; }
  /// Whether a line was set aside that is more than a blank, a comment or a header.
  [[nodiscard]] bool has_other_text() const { return has_other_text_; }

 private:
  // A line on moving a number of discs, which is only a title if that turns out to be all of them.
  struct Title {
    std::uint64_t line = 0;
    std::uint32_t discs = 0;
    std::uint64_t moves_before = 0;
  };

  [[nodiscard]] std::uint64_t moves() const { return text_.list.moves.size(); }
  [[nodiscard]] bool is_empty() const { return moves() == 0 && !text_.list.flaw; }
  void add_several(const Row::Several& several);
  void end_state();
  void replace(std::uint64_t least_moves);

  MoveText text_;
  struct {
    std::uint64_t line = 0;
    std::string_view text{};
  } here_;
  // The first line of the current list, for when it is replaced.
  SetAside start_;
  bool is_bracketed_ = false;     // the current list is in brackets
  bool has_bare_rows_ = false;    // its last row had values and no words
  bool is_announced_ = false;     // a word such as "answer" has come since its last move
  bool follows_heading_ = false;  // and so has a heading
  // The line of a heading that promises moves which have not come yet, or 0.
  std::uint64_t promise_line_ = 0;
  // The fewest moves that the current list needs in order to replace the one from `rival_line_`.
  std::uint64_t least_moves_ = 0, rival_line_ = 0;
  // Of the lines on moving a number of discs, the one with the fewest.
  std::optional<Title> title_;
  // The moves between the states that were shown, which count if no move is written.
  MoveList between_states_;
  // A state may take a line for each peg.
  PegContents last_state_, state_;
  std::array<std::size_t, static_cast<std::size_t>(SetAside::Reason::hidden) + 1> listed_{};
  bool has_other_text_ = false;
};

}  // namespace fano::detail::hanoi
