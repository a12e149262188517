// Lists of Hanoi moves and hourglass plans, as people and programs write them, and their pictures
// in SVG.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/puzzles/puzzles.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::hanoi {

/// Holds a list's moves, a few bytes each, and spills to scratch space past a megabyte. How a
/// list counts its pegs and discs shows only at its end, and a pipe cannot be read twice.
class MoveSpool {
 public:
  /// A disc of Kind::peg_number is one only if such numbers do not count the moves.
  /// `scratch` is the same each time, and outlives the spool.
  void add(const WrittenMove& move, const Scratch& scratch);
  /// While `visit` returns true. Throws Error if the scratch space fails.
  void for_each(const std::function<bool(std::span<const WrittenMove>)>& visit) const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint64_t first_line() const { return first_line_; }
  [[nodiscard]] std::uint64_t last_line() const { return last_line_; }
  /// How many lines have a move.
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
  void spill(const Scratch& scratch);

  std::vector<std::uint8_t> bytes_;
  std::size_t used_ = 0;
  const Scratch* scratch_ = nullptr;
  std::vector<std::pair<std::uint64_t, std::size_t>> spilled_;  // each chunk's place and size

  std::uint64_t size_ = 0, first_line_ = 0, last_line_ = 0, lines_ = 0;
  bool has_peg_zero_ = false;
  bool has_peg_numbers_ = false;
  bool has_unnamed_discs_ = false;
  bool labels_increase_ = true;
  Range discs_, labels_;
};

struct MoveList {
  MoveSpool moves;
  /// Those that are not blank or comments, and hold none of the moves.
  std::uint64_t skipped_lines = 0;
  /// How many lists there were, of which one counts.
  std::uint64_t lists = 0;
  /// What a line with one number, before the first move, says.
  std::optional<std::uint64_t> declared{};
};

/// In any form that docs/hanoi.md lists. Throws Error if it is unreadable.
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

/// Its last step stops. Throws Error.
[[nodiscard]] Plan read_plan(Input& text);

[[nodiscard]] std::vector<std::string> heading_of(const Plan& plan);
[[nodiscard]] std::string sentence_of(const Plan& plan, const Step& step);

inline constexpr std::size_t most_drawn_waits = 1000;

/// An SVG document, with the measurement from `start` to the last frame.
[[nodiscard]] std::string timeline_of(const Plan& plan, std::span<const Frame> frames,
                                      const Fraction& start);

}  // namespace fano::detail::hourglass
