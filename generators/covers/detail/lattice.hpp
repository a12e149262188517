// The lattice of the integer solutions of a system of equations, in which lattice_tree.cpp
// searches.
#pragma once

#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {

using IntegerVector = std::vector<std::int64_t>;
using RealVector = std::vector<double>;

[[nodiscard]] double dot(const RealVector& left, const RealVector& right);
/// Adds `times` times `source` to `target`, which may be the longer.
void add_multiple(RealVector& target, double times, const RealVector& source);

/// The Gram-Schmidt orthogonalisation of a basis b_0, b_1, ...
struct GramSchmidt {
  /// b*_i, the part of b_i that is orthogonal to all earlier vectors.
  std::vector<RealVector> orthogonal;
  /// The squared length of each b*_i.
  RealVector squares;
  /// The coefficients mu: b_i is b*_i plus the sum of multiples[i][j] b*_j over all j < i.
  std::vector<RealVector> multiples;

  explicit GramSchmidt(std::vector<RealVector> vectors);
};

/// All solutions of some equations in whole numbers of any size and sign: `particular`, plus any
/// integer combination of `basis`. A vector has an entry for each column, and a last entry by which
/// the right sides are multiplied. That is 1 in `particular`, and 0 in the basis.
class SolutionLattice {
 public:
  SolutionLattice(const Equations& equations, const Execution& execution);

  /// The vector in coordinates in which each column's range, from 0 to most(), runs from -1 to 1. A
  /// vector of the basis is a difference of solutions, so it is stretched but not shifted. All
  /// lengths are measured in these coordinates.
  [[nodiscard]] RealVector scaled(const IntegerVector& vector) const;
  [[nodiscard]] GramSchmidt orthogonalised() const;

  std::vector<IntegerVector> basis;
  /// Empty if there is no solution in whole numbers.
  std::optional<IntegerVector> particular;
  /// If set, the numbers grew too large, and the other members mean nothing.
  bool has_overflowed = false;

 private:
  IntegerVector take_out(IntegerVector values, std::int64_t& value);
  void subtract(IntegerVector& target, std::int64_t times, const IntegerVector& source);
  bool reduce_once(bool deeply);
  void reduce(bool deeply);

  const Equations* equations_;
  Effort effort_;
  // A bound on the absolute entries of the vectors.
  std::int64_t largest_ = 1;
};

}  // namespace fano::detail::covers
