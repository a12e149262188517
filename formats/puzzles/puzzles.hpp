// Lists of Hanoi moves and hourglass plans, as people and programs write them, and their pictures
// in SVG.
#pragma once

#include <functional>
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

/// For each reason, so that a huge list takes no more memory than a short one.
inline constexpr std::size_t most_set_aside = 1000;

}  // namespace fano::detail

namespace fano::detail::hanoi {

/// What a list says that some pegs hold.
struct PegContents {
  struct Pile {
    Place peg{};
    /// As written: from the bottom up, or from the top down.
    std::vector<std::uint32_t> discs{};
  };
  std::uint64_t line = 0;
  std::vector<Pile> piles{};
};

/// Holds a list's moves, a few bytes each, and spills to scratch space past a megabyte. How a
/// list counts its pegs and discs shows only at its end, and a pipe cannot be read twice.
class MoveSpool {
 public:
  /// A disc of Kind::peg_number is one only if such numbers do not count the moves.
  /// `scratch` is the same each time, and outlives the spool.
  void add(const WrittenMove& move, const Scratch& scratch);
  /// They hold after the moves so far.
  void add(const PegContents& contents, const Scratch& scratch);
  /// While `visit` returns true; `check` is called in between. Throws Error if the scratch space
  /// fails.
  void for_each(const std::function<bool(std::span<const WrittenMove>)>& visit,
                const std::function<void(const PegContents&)>& check = {}) const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t first_line() const { return first_line_; }
  [[nodiscard]] std::uint64_t last_line() const { return last_line_; }
  /// How many lines have a move, or contents.
  [[nodiscard]] std::uint64_t lines() const { return lines_; }
  [[nodiscard]] bool has_peg_zero() const { return has_peg_zero_; }
  [[nodiscard]] bool has_peg_numbers() const { return has_peg_numbers_; }
  [[nodiscard]] bool has_unnamed_discs() const { return has_unnamed_discs_; }
  [[nodiscard]] bool labels_are_discs() const { return !labels_increase_; }
  /// The least and the greatest number of a disc; the first is greater if there is none.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> disc_range() const;

 private:
  struct Range {
    std::uint32_t least = ~std::uint32_t{0};
    std::uint32_t greatest = 0;
  };

  void note(Place place, bool is_disc);
  void make_room(std::size_t bytes, const Scratch& scratch);
  void spill(const Scratch& scratch);

  std::vector<std::uint8_t> bytes_;
  std::size_t used_ = 0;
  const Scratch* scratch_ = nullptr;
  std::vector<std::pair<std::uint64_t, std::size_t>> spilled_;  // each chunk's place and size

  std::uint64_t size_ = 0, first_line_ = 0, last_line_ = 0, lines_ = 0;
  bool has_peg_zero_ = false;
  bool has_peg_numbers_ = false;
  bool has_unnamed_discs_ = false;
  bool has_contents_ = false;
  bool labels_increase_ = true;
  Range discs_, labels_;
};

/// The first place where a list cannot be read.
struct Flaw {
  std::uint64_t line = 0;
  std::string cause{};
  /// These are sure, so an illegal one among them settles the verdict.
  std::uint64_t moves_before = 0;
};

struct MoveList {
  MoveSpool moves;
  /// Those that are not blank or comments, and hold none of the moves.
  std::uint64_t skipped_lines = 0;
  /// How many lists there were, of which one counts.
  std::uint64_t lists = 0;
  /// What a line with one number, before the first move, says.
  std::optional<std::uint64_t> declared{};
  std::uint64_t declared_line = 0;
  /// The most discs that the words before the list speak of.
  std::uint64_t stated_discs = 0;
  /// Where the words around the list say that the tower goes, with their lines.
  std::vector<std::pair<std::uint64_t, Place>> stated_goals{};
  std::optional<Flaw> flaw{};
  std::vector<SetAside> set_aside{};
};

/// In any form that docs/hanoi.md lists. Throws Error if the text holds no list.
[[nodiscard]] MoveList read_move_list(Input& text, const Scratch& scratch,
                                      const Execution& execution);

struct MoveFormat {
  std::string_view name;
  std::string_view header;
  /// With the disc as {0}, the pegs' letters as {1} and {2}, and their numbers as {3} and {4}.
  std::string_view pattern;
};

/// By its name, or else by the file's extension. The patterns of json and svg are parts of a larger
/// whole. Throws Error for an unknown name.
[[nodiscard]] const MoveFormat& move_format(const std::string& name, const std::string& file);

class MoveWriter {
 public:
  MoveWriter(const MoveFormat& format, unsigned pegs) : format_(&format), pegs_(pegs) {}

  /// It lasts until the next call.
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
};

/// If `strict`, a line is one moment. Throws Error.
[[nodiscard]] WrittenPlan read_plan(Input& text, bool strict, const Execution& execution);

[[nodiscard]] std::vector<std::string> heading_of(const Plan& plan);
[[nodiscard]] std::string sentence_of(const Plan& plan, const Step& step);

inline constexpr std::size_t most_drawn_waits = 1000;

/// An SVG document, with the measurement from `start` to the last frame.
[[nodiscard]] std::string timeline_of(const Plan& plan, std::span<const Frame> frames,
                                      const Fraction& start);

}  // namespace fano::detail::hourglass
