// How many moves a Tower of Hanoi takes, by theorems and by exhaustive search, and the replay of a
// list of moves. docs/hanoi.md has the proofs.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/core/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

struct Bound {
  Big moves;
  std::string source;
};

struct Bounds {
  Bound lower, upper;
  /// Of a search that was asked for and not finished, with a sentence on it.
  Obstacle obstacle = Obstacle::none;
  std::string reason{};
  /// All states were searched. Unless the puzzle is a tower's, that gave this shortest list.
  bool is_searched = false;
  std::vector<Move> list{};

  [[nodiscard]] bool is_exact() const { return lower.moves == upper.moves; }
};

struct SearchLimits {
  /// Otherwise only a small search is made, and only where no theorem gives the answer.
  bool is_asked_for = false;
  std::uint64_t megabytes = 0;
};

/// The length of Frame and Stewart's list for a tower. With three pegs it is 2^discs - 1.
[[nodiscard]] Big frame_stewart(std::uint64_t discs, unsigned pegs);

/// The deadline is an outcome, and not an Error.
[[nodiscard]] Bounds bounds_of(const Puzzle& puzzle, const SearchLimits& limits,
                               const Execution& execution);

// Exhaustive breadth-first searches, on any number of pegs.

/// Of one table of states. A search between two states has two.
[[nodiscard]] Big table_bytes(unsigned pegs, std::size_t discs);

/// The fewest moves that take a tower off its peg and leave one other peg empty too.
[[nodiscard]] std::uint64_t clearing_distance(unsigned pegs, std::size_t discs,
                                              const Execution& execution);

/// It is the same for any number of threads.
[[nodiscard]] std::vector<Move> shortest_list(const Puzzle& puzzle, const Execution& execution);

/// The numbers that a list gives the first peg and the smallest disc.
struct Numbering {
  std::uint32_t first_peg = 1;
  std::uint32_t first_disc = 1;
};

struct NotedMove {
  /// From 1.
  std::uint64_t number = 0;
  std::uint64_t line = 0;
  std::string reason{};
};

/// Plays a list move by move, in memory that does not grow with it. Reasons use the list's own
/// numbers.
class Replay {
 public:
  Replay(Puzzle puzzle, Numbering numbering, SearchLimits limits, const Execution& execution);

  /// False once a move was illegal.
  bool play(std::span<const WrittenMove> moves);

  /// After the last legal move.
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const std::optional<NotedMove>& illegal() const { return illegal_; }
  [[nodiscard]] const Bounds& optimum() const { return optimum_; }
  [[nodiscard]] Bounds remaining() const { return distance_from(state_); }
  /// The first move that is on no shortest way to the goal, if there is one and it can be proved.
  [[nodiscard]] std::optional<NotedMove> first_wasted();

 private:
  static constexpr std::uint32_t no_disc = ~std::uint32_t{0};
  struct Refusal {
    std::string reason;
  };

  [[nodiscard]] Move resolved(const WrittenMove& written) const;
  [[nodiscard]] std::uint32_t disc_of(Place place) const;
  [[nodiscard]] Peg peg_of(Place place) const;
  void check_below(Place place, Peg peg, std::uint32_t below, const WrittenMove& written) const;
  [[noreturn]] void refuse_name(Place place) const;
  [[noreturn]] void refuse(std::string_view reason, const WrittenMove& written, Peg peg,
                           std::uint32_t disc = 0, std::uint32_t other = 0) const;
  [[nodiscard]] Bounds distance_from(const State& state) const;
  void look_for_waste();

  Puzzle puzzle_;
  Numbering numbering_;
  SearchLimits limits_;
  const Execution* execution_;
  Bounds optimum_;

  State state_;
  std::vector<std::uint32_t> tops_, below_;
  std::uint64_t played_ = 0;
  std::optional<NotedMove> illegal_;

  // No move up to the checkpoint was wasted. The moves since are kept, with their lines.
  bool is_looking_for_waste_;
  State checkpoint_;
  std::vector<std::pair<Move, std::uint64_t>> recent_;
  std::optional<NotedMove> wasted_;
};

}  // namespace fano::detail::hanoi
