// Difference families in a wide sense: base blocks whose orbits make a design, under a group of
// shifts and multipliers. The search tries many such groups, the largest first, with a sample of
// the base blocks of each. So it proves nothing by failing.
#pragma once

#include <string>

#include "fano/core/groups/groups.hpp"
#include "fano/core/recipe.hpp"
#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::families {

/// It acts on some copies of a product of rings, and then on some fixed points.
struct AffineGroup {
  struct Ring {
    std::uint32_t order = 0;
    /// Otherwise it is the numbers modulo the order.
    bool is_field = false;
  };
  struct Multiplier {
    /// One for each ring.
    std::vector<std::uint32_t> units{};
    /// It also moves the first copies, in so many cycles of that length.
    std::uint32_t cycles = 0, length = 1;
    /// It also raises the elements of the fields to the power of their characteristic.
    bool has_frobenius = false;
  };

  std::vector<Ring> rings{};
  std::uint32_t copies = 1, fixed = 0;
  std::vector<Multiplier> multipliers{};

  /// Of one copy.
  [[nodiscard]] std::uint32_t size() const;
  [[nodiscard]] std::vector<Permutation> shifts() const;
  [[nodiscard]] std::vector<Permutation> multiplications() const;
  [[nodiscard]] std::vector<Permutation> generators() const;
};

/// Any one on so many points, by chance.
[[nodiscard]] AffineGroup random_affine_group(std::uint32_t points, std::uint32_t k,
                                              Random& random);

struct Family {
  AffineGroup group{};
  /// Each is one base block, or a whole parallel class.
  std::vector<Cards> bases{};
};

/// The orbit of each base in turn, so parallel classes stay together.
[[nodiscard]] Design developed(const Family& family);

/// As a line of data/base_blocks.txt has them, after the parameters.
[[nodiscard]] std::string text_of(const Family& family);
[[nodiscard]] Family family_from(const std::string& text);

/// It ends only with one, or by a stop. The result depends on the seed, and not on the threads.
/// Throws Error::Cause::limit for a design that is past it.
[[nodiscard]] Family find_family(const DesignParameters& design, std::uint64_t seed,
                                 const Execution& execution);

}  // namespace fano::detail::families
