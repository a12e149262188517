// Reads what one row says. A row is a line, or an item of a list in brackets.
//
// The rule that keeps this safe is that every disc and peg that a row names must be part of a move,
// or of the pegs' contents. Otherwise the row has a flaw. So a move that we misunderstand is
// reported, and not passed over as prose.
#pragma once

#include "fano/formats/puzzles/detail/move_tokens.hpp"

namespace fano::detail::hanoi {

inline constexpr std::string_view cut_short =
    "this stands for moves that are not written, so the list is cut short; write out every move, "
    "or make it a # comment";

[[nodiscard]] inline bool is_given(Place place) { return place.kind != Place::Kind::none; }

struct Row {
  /// Words on taking several discs to a peg: the task, its result, or a step that is no move.
  struct Several {
    /// 0 where all may be meant.
    std::uint32_t discs = 0;
    /// The peg that they go to.
    Place to{};
    /// It tells the reader to move them, and does not just say where they are.
    bool is_order = false;
    /// It ends in a colon, so the moves must follow.
    bool is_heading = false;
  };

  /// The row's moves. A disc of Kind::peg_number is a leading number, which may only count them.
  std::vector<WrittenMove> moves{};
  /// What the row says that the pegs hold after its moves.
  std::vector<PegContents::Pile> piles{};
  /// Why the row cannot be read, or not past its moves. Empty if it can.
  std::string_view flaw{};
  std::optional<Several> several{};
  /// The number in "3 discs"; 0 if there is none.
  std::uint32_t stated_discs = 0;
  bool is_header = false;
  /// It has values, and no words.
  bool is_bare = false;
  /// It is bare, and no titles say what its columns are.
  bool is_untitled = false;
  bool has_remark = false;
  bool is_order_guessed = false;
};

/// Drops "7.", "7)", "Step 7" or "Move 7:". A leading "7:" is returned, since it may be a disc.
Place take_label(Tokens& tokens);

/// Adds to `row` the moves that are written in English, with arrows or with keys. Prose adds none.
void read_sentences(Tokens tokens, Row& row);

/// Reads the forms that the manual lists. It remembers the titles of a table.
class RowReader {
 public:
  [[nodiscard]] Row read(Tokens written) const;
  /// Takes a line for the titles of the rows that follow, if it can be that.
  bool read_titles(Tokens written);
  /// Whether the titles have the target before the source. Empty if they have neither.
  [[nodiscard]] std::optional<bool> is_to_first() const;

 private:
  [[nodiscard]] std::vector<Tokens> cells_under_titles(Tokens tokens) const;
  bool read_cells(Tokens tokens, Row& row) const;

  // For each column: the word "disc", "from" or "to", the peg that it shows, or any other word.
  std::vector<Token> titles_;
};

/// The sentence that a list repeats, in any language.
class MoveTemplate {
 public:
  /// The one that the first lines of `text` share, if any.
  [[nodiscard]] static std::optional<MoveTemplate> of(std::string_view text, PegNames& names);
  /// The move of a line that differs from the sentence only in its slots.
  [[nodiscard]] std::optional<WrittenMove> read(Tokens tokens, PegNames& names) const;

  /// Whether the first peg is where the disc goes. Empty where no known word or sign says.
  std::optional<bool> is_to_first;

 private:
  bool find_slots(const std::vector<std::vector<Token>>& lines);

  // The sentence, with nothing in its slots.
  std::vector<std::optional<std::string>> words_;
  std::vector<std::size_t> pegs_;
  std::optional<std::size_t> disc_;
  bool has_step_ = false;
  bool has_peg_numbers_ = false;
};

}  // namespace fano::detail::hanoi
