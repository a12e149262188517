// A search for a shortest list of moves that visits only the states from which an estimate still
// allows a list within a given length.
#pragma once

#include "fano/verifiers/hanoi/detail/estimate.hpp"

namespace fano::detail::hanoi {

class PatternSearch {
 public:
  struct Outcome {
    /// A shortest list, if one is within the length.
    std::optional<std::vector<Move>> list{};
    /// If this is false, the search had too many states, and shows nothing.
    bool is_finished = false;
    std::uint64_t states = 0;
  };

  /// Whether the states can be numbered. Three pegs need no such search.
  [[nodiscard]] static bool takes(unsigned pegs, std::size_t discs);

  /// With no `goal`, the discs are to be cleared. Builds the tables, and throws Error if it is
  /// stopped.
  PatternSearch(unsigned pegs, const State& start, const std::optional<State>& goal,
                const Estimate::Plan& plan, const Execution& execution);

  /// The estimate for the start.
  [[nodiscard]] unsigned least_moves() const;
  /// Looks for a list of at most `length` moves, and holds at most `most_states` at a time, at 8
  /// bytes each. The outcome is the same for any number of threads. Throws Error if it is stopped.
  [[nodiscard]] Outcome within(unsigned length, std::uint64_t most_states,
                               const Execution& execution) const;

 private:
  using Layer = std::vector<Index>;

  Index expand(std::span<const Index> states, unsigned moves_left, Layer& found) const;
  [[nodiscard]] std::vector<Move> list_to(Index goal, std::span<const Layer> layers) const;

  StateSpace space_;
  Stacks start_;
  Index goal_;
  Estimate estimate_;
};

}  // namespace fano::detail::hanoi
