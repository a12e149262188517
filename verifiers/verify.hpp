#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/fault.hpp"
#include "fano/core/latin_squares.hpp"

namespace fano {

/// Strongest first.
enum class Kind { projective_plane, affine_plane, design, deck, mols };

enum class Method {
  exact,    ///< a proof, by the fastest route that applies
  general,  ///< a proof by counting every pair, whatever the structure
  random,   ///< linear time; wrongly says "valid" with probability below 2^-64
};

struct VerifyOptions {
  /// What the structure must be. Empty: any kind will do, unless an option below implies one.
  std::optional<Kind> as{};
  /// How many symbols two cards share. Implies a deck; 1 if empty.
  std::optional<std::uint64_t> shared{};
  /// Parameters that it must have. `t` and `lambda` imply a design; `lambda` is for `t`, or for 2.
  std::optional<std::uint64_t> t{}, points{}, k{}, lambda{};
  /// Parallel classes that must resolve it, each as the indices of its blocks.
  std::vector<std::vector<std::uint64_t>> classes{};
  Method method = Method::exact;
  /// Judge a broken structure that is as near to a plane as to a deck as a deck.
  bool prefer_deck = false;
  /// Look for likely causes of the faults.
  bool diagnose = true;
};

struct Verdict {
  bool valid = false;
  /// If valid, the strongest kind that holds; if not, the kind that it was judged against.
  Kind kind = Kind::deck;
  /// False only for a "valid" from the random method: a fault is always certain.
  bool exact = true;
  /// The proof was the linear one by coordinates.
  bool by_coordinates = false;

  std::uint64_t points = 0;
  std::uint64_t blocks = 0;
  /// The commonest size of a block, whether or not all have it.
  std::uint64_t usual_size = 0;
  /// Set where they apply to a valid structure. `t` is the largest strength, `lambda` is for it.
  std::optional<std::uint64_t> order{}, t{}, k{}, lambda{};
  /// The random method did not test strengths above `t`, and the counts would allow one.
  bool maybe_stronger = false;
  /// Whether the blocks fall into parallel classes, where classes are given or forced.
  std::optional<bool> resolvable{};

  /// Legal, but worth a word: a point on every block of a deck, points in no block, and blocks
  /// that equal an earlier one.
  std::optional<Point> common_point{};
  std::uint64_t unused_points = 0;
  std::uint64_t repeated_blocks = 0;

  /// Not empty exactly when the structure is invalid.
  std::vector<Violation> violations{};
  std::vector<Cause> causes{};
  /// With `causes`, the faulty pairs that would remain once they were mended.
  std::uint64_t unexplained = 0;
};

/// Proves or refutes that `design` is a plane, a t-design or a deck. Time is linear for a
/// Desarguesian plane, and otherwise about the number of pairs in all blocks; there is never a
/// table of all pairs. Throws Error for options that contradict each other, and when stopped.
[[nodiscard]] Verdict verify(const Design& design, const VerifyOptions& options = {},
                             const Execution& execution = {});

/// Proves or refutes that the squares are Latin and mutually orthogonal. In the verdict, `blocks`
/// counts the squares and `points` the cells of one. Time is the cells of one square for each
/// pair of squares. Throws Error unless the cells make one or more
/// whole squares.
[[nodiscard]] Verdict verify(const LatinSquares& squares, const Execution& execution = {});

}  // namespace fano
