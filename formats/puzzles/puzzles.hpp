// Lists of Hanoi moves and hourglass plans, as people and programs write them, and their pictures
// in SVG.
//
// The two readers are opposites. A list of moves may come in almost any notation or language, with
// prose around it, so its reader guesses, and formats/audit checks what it left out. A plan is read
// strictly: every word must have a part in a step. Neither reader knows the rules of its puzzle.
// They only report what is written, and the verifiers judge that.
//
// A list of moves passes through these files. move_list.cpp cuts the text into rows. In detail/,
// move_tokens cuts a row into tokens; move_rows, move_sentences and move_template find its moves;
// and move_answer decides which moves are the answer. They are kept in a MoveSpool.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/puzzles/puzzles.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail {

/// The most parts that are listed as set aside for each reason, so that a huge list takes no more
/// memory than a short one.
inline constexpr std::size_t most_set_aside = 1000;

}  // namespace fano::detail

namespace fano::detail::hanoi {

inline constexpr std::string_view garbled_move =
    "this looks like a move, but cannot be read as one; write it as \"Move disc 1 from A to C\", "
    "or make it a # comment";

/// The names that a list has for pegs, in any case. A Place of Kind::peg_letter has the index of
/// one. The first are the letters A to Z, then come those that the user gave.
class PegNames {
 public:
  /// Far more than a list has pegs. All later names share the last index, which is no peg's.
  static constexpr std::uint32_t most = 127;

  explicit PegNames(std::span<const std::string> given = {});
  /// The index of the name, which is added if it is new.
  std::uint32_t index_of(std::string_view name);
  [[nodiscard]] const std::string& operator[](std::uint32_t index) const { return names_[index]; }
  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] bool is_given(std::string_view name) const;

 private:
  std::vector<std::string> names_;
  std::size_t given_ = 0;
};

/// The peg that a word such as "left", "start" or "target" means: 0, 1 or Place::last.
[[nodiscard]] std::optional<std::uint32_t> role_of(std::string_view name);

/// What a list says that some pegs hold.
struct PegContents {
  struct Pile {
    /// Of Kind::none if the pile has no name, and then the value is its position.
    Place peg{};
    /// As written: from the bottom up, or from the top down.
    std::vector<std::uint32_t> discs{};
  };
  std::uint64_t line = 0;
  std::vector<Pile> piles{};
};

/// Holds a list's moves, in a few bytes each, and spills to a temporary file past a megabyte. The
/// moves must be kept, because how a list names its pegs and discs shows only at its end, and a
/// pipe cannot be read twice.
class MoveSpool {
 public:
  struct Visitor {
    /// Returns whether to go on.
    std::function<bool(std::span<WrittenMove>)> moves;
    std::function<void(PegContents&)> contents{};
    std::function<void(std::uint64_t line, std::string_view text)> prose{};
  };

  /// Adds a move. A disc of Kind::peg_number stands for a number at the start of its row. If those
  /// numbers increase all through the list they only count the moves, and otherwise they are discs.
  void add(const WrittenMove& move);
  /// Adds what the pegs are said to hold after the moves so far.
  void add(const PegContents& contents);
  /// Keeps a line that was set aside, for the audit.
  void add_prose(std::uint64_t line, std::string_view text);
  /// Visits all that was added, in order, with the moves in batches. Throws Error if the
  /// temporary file fails.
  void for_each(const Visitor& visitor) const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t first_line() const { return first_line_; }
  /// How many lines have a move, or contents.
  [[nodiscard]] std::uint64_t lines() const { return lines_; }
  /// Whether a move has a peg of that kind and value. Values from PegNames::most on count as one.
  [[nodiscard]] bool has_peg(Place peg) const { return has_peg_[slot_of(peg)]; }
  [[nodiscard]] bool has_unnamed_discs() const { return has_unnamed_discs_; }
  /// The least and the greatest number of a disc; the first is greater if there is none.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> disc_range() const;

 private:
  struct Range {
    std::uint32_t least = ~std::uint32_t{0};
    std::uint32_t greatest = 0;
  };

  static std::size_t slot_of(Place peg) {
    return 4 * std::min(peg.value, PegNames::most) + static_cast<std::size_t>(peg.kind);
  }
  void note_disc(Place disc);
  void make_room(std::size_t bytes);
  std::uint8_t* room_for(std::size_t bytes);

  std::vector<std::uint8_t> bytes_;
  std::size_t used_ = 0;
  // The file is made when the first chunk is spilled. The chunks follow one another in it.
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::vector<std::size_t> spilled_sizes_;

  std::uint64_t size_ = 0, first_line_ = 0, last_line_ = 0, lines_ = 0;
  std::array<bool, 4 * (std::size_t{PegNames::most} + 1)> has_peg_{};
  bool has_unnamed_discs_ = false;
  bool labels_increase_ = true;
  Range discs_, labels_;
};

/// The first place where a list cannot be read.
struct Flaw {
  std::uint64_t line = 0;
  std::string cause{};
  /// How many moves were read before it. Those are sure, so an illegal one among them settles the
  /// verdict.
  std::uint64_t moves_before = 0;
};

/// A peg that the words around a list name as where the discs go.
struct StatedGoal {
  std::uint64_t line = 0;
  Place peg{};
  /// For a heading, which may be about a part of the tower, the number of its discs. Otherwise 0.
  std::uint32_t part = 0;
};

struct MoveList {
  MoveSpool moves{};
  /// The first row that has a move, as it is written.
  std::string first_row{};
  std::optional<Flaw> flaw{};
  /// Its words are unknown, so nothing says which of a move's two pegs is the source.
  bool is_order_guessed = false;
  /// All its rows are bare values with no titles, so only custom says what each column is.
  bool is_untitled = true;
  std::vector<StatedGoal> stated_goals{};
};

/// A text's last list, and what else the text has.
struct MoveText {
  /// Its name in messages.
  std::string file{};
  MoveList list{};
  PegNames names{};
  /// The number of lines that are not blank or comments, and hold none of the moves.
  std::uint64_t skipped_lines = 0;
  /// How many lists there were before the one that counts.
  std::uint64_t earlier_lists = 0;
  /// The number on a line of its own before the first move, which should count the moves.
  std::optional<std::uint64_t> declared{};
  std::uint64_t declared_line = 0;
  /// The most discs that the words before the list speak of.
  std::uint64_t stated_discs = 0;
  std::vector<SetAside> set_aside{};
};

/// Reads a list in any form that docs/hanoi.md has, in one pass. The result is a proposal, for the
/// audit to accept. Throws Error if the text has something other than a list, or if it is stopped.
[[nodiscard]] MoveText read_move_list(text::Input& text, std::span<const std::string> given_names,
                                      const Execution& execution);

struct MoveFormat {
  std::string_view name;
  std::string_view header;
  /// With the disc as {0}, the pegs' letters as {1} and {2}, and their numbers as {3} and {4}.
  std::string_view pattern;
};

/// The format of that name, or else of the file's extension. The patterns of json and svg are only
/// parts of a document. Throws Error for an unknown name.
[[nodiscard]] const MoveFormat& move_format(const std::string& name, const std::string& file);

class MoveWriter {
 public:
  MoveWriter(const MoveFormat& format, unsigned pegs) : format_(&format), pegs_(pegs) {}

  /// The text of the moves, which lasts until the next call.
  [[nodiscard]] std::string_view text_of(std::span<const Move> moves);

 private:
  const MoveFormat* format_;
  unsigned pegs_;
  std::vector<std::string> known_;
  std::string text_;
};

inline constexpr std::size_t most_drawn_moves = 4095;
inline constexpr std::size_t most_drawn_discs = 64;

/// An SVG document that plays the moves over and over.
[[nodiscard]] std::string animation_of(unsigned pegs, const State& start,
                                       std::span<const Move> moves);

}  // namespace fano::detail::hanoi

namespace fano::detail::hourglass {

// Hourglass plans as sentences. docs/hourglasses.md has the form.

inline constexpr int plan_format = 1;

struct WrittenPlan {
  /// Its last step stops.
  Plan plan{};
  /// Blank lines and comments: any other line is read, or refused.
  std::vector<SetAside> set_aside{};
  /// The numbers of lines such as "3: turn A". They were read as times, which is a guess.
  std::vector<std::string> bare_times{};
};

/// Reads a plan. If `strict`, each line must be one moment. Throws Error, with the line, at the
/// first word that has no part in a step.
[[nodiscard]] WrittenPlan read_plan(text::Input& text, bool strict, const Execution& execution);

/// The lines that open a plan, and the line of one step. read_plan() reads them back.
[[nodiscard]] std::vector<std::string> heading_of(const Plan& plan);
[[nodiscard]] std::string sentence_of(const Plan& plan, const Step& step);

inline constexpr std::size_t most_drawn_waits = 1000;

/// An SVG document, with the measurement from `start` to the last frame.
[[nodiscard]] std::string timeline_of(const Plan& plan, std::span<const Frame> frames,
                                      const Fraction& start);

}  // namespace fano::detail::hourglass
