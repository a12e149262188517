// Difference families in a wide sense: base blocks whose orbits under a group make a design.
//
// Assuming a group makes a search far smaller, since it need only choose a few base blocks, and
// cover a few orbits of sets of t points. But we do not know which groups a design can have. So the
// search draws many groups of shifts and multipliers, and tries the largest first, each with a
// sample of its base blocks. It proves nothing by failing. The families in data/base_blocks.txt
// were found in this way.
#pragma once

#include <string>

#include "fano/core/groups/groups.hpp"
#include "fano/core/recipe.hpp"
#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::families {

/// A group of maps x -> a x + b. Its points are `copies` copies of a product of rings, and after
/// those `fixed` points that it does not move. It has all shifts, which act on every copy alike,
/// and the multipliers that are listed.
struct AffineGroup {
  struct Ring {
    std::uint32_t order = 0;
    /// Whether it is the field of that order, or the whole numbers modulo the order.
    bool is_field = false;
  };
  struct Multiplier {
    /// What it multiplies by, in each ring.
    std::vector<std::uint32_t> units{};
    /// It also permutes the first copies, in `cycles` cycles of `length` copies each.
    std::uint32_t cycles = 0, length = 1;
    /// It also raises the elements of the fields to the power of their characteristic.
    bool has_frobenius = false;
  };

  std::vector<Ring> rings{};
  std::uint32_t copies = 1, fixed = 0;
  std::vector<Multiplier> multipliers{};

  /// The number of points in one copy.
  [[nodiscard]] std::uint32_t size() const;
  /// Generators, as permutations of the points: of the shifts, of the multipliers, and of both.
  [[nodiscard]] std::vector<Permutation> shifts() const;
  [[nodiscard]] std::vector<Permutation> multiplications() const;
  [[nodiscard]] std::vector<Permutation> generators() const;
};

/// A random group on so many points, for a design with blocks of k.
[[nodiscard]] AffineGroup random_affine_group(std::uint32_t points, std::uint32_t k,
                                              Random& random);

struct Family {
  AffineGroup group{};
  /// Each is one base block, or a whole parallel class.
  std::vector<Cards> bases{};
};

/// The orbit of each base in turn, so parallel classes stay together.
[[nodiscard]] Design developed(const Family& family);

/// Writes and reads a family as data/base_blocks.txt has it after the colon. The top of that file
/// explains the form. The reader is for that trusted text only, and does not check it.
[[nodiscard]] std::string text_of(const Family& family);
[[nodiscard]] Family family_from(const std::string& text);

struct TrialResult {
  std::optional<Family> family{};
  /// More steps are unlikely to help.
  bool is_hopeless = false;
};

/// One attempt with one group. It samples base blocks for about `steps`, and then looks for a
/// design among them for up to about twice as many.
[[nodiscard]] TrialResult try_group(const DesignParameters& design, const AffineGroup& group,
                                    std::uint64_t steps, std::uint64_t seed,
                                    const Execution& execution);

/// Searches until it finds a family, so it needs a deadline: it throws Error when it is stopped.
/// The result depends on the seed, and not on the threads. Throws Error::Cause::limit at once for a
/// design that is too large.
[[nodiscard]] Family find_family(const DesignParameters& design, std::uint64_t seed,
                                 const Execution& execution);

}  // namespace fano::detail::families
