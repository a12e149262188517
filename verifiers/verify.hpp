// Proves or refutes that blocks make a plane, a design or a deck, or that Latin squares are
// orthogonal.
//
// In a t-design, all blocks have k points and every t points lie together in lambda blocks.
// Projective and affine planes are the 2-designs with lambda = 1 and certain sizes. In a deck, all
// cards have one size and every two share the same number of symbols. So each question comes down
// to counting the blocks through sets of points, or the points on pairs of blocks.
//
// A valid structure is named as the strongest kind that it is. An invalid one is judged against the
// kind that was asked for, or that it comes nearest to, and the verdict has counterexamples.
// docs/verification.md describes the methods.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/fault.hpp"
#include "fano/core/latin_squares.hpp"

namespace fano {

/// What a structure can be, strongest first. `mols` are mutually orthogonal Latin squares.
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
  /// Where an invalid structure could be meant as a projective plane or as a deck, judge it as a
  /// deck.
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
  /// True if the proof was by finding coordinates, in linear time, and not by counting pairs.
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
/// counts the squares and `points` the cells of one. Each pair of squares takes time linear in
/// those cells. Throws Error unless the cells make one or more whole squares of order at most
/// 65535, and when stopped.
[[nodiscard]] Verdict verify(const LatinSquares& squares, const Execution& execution = {});

}  // namespace fano
