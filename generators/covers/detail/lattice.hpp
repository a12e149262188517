#pragma once

#include "fano/generators/covers/covers.hpp"

namespace fano::detail::covers {

using Whole = std::vector<std::int64_t>;
using Real = std::vector<double>;

[[nodiscard]] double dot(const Real& left, const Real& right);
/// Adds that multiple of `source`.
void add_multiple(Real& target, double times, const Real& source);

/// Vectors made orthogonal one after another.
struct GramSchmidt {
  std::vector<Real> orthogonal;
  Real squares;
  /// Of each vector, its multiples of the earlier orthogonal ones.
  std::vector<Real> multiples;

  explicit GramSchmidt(std::vector<Real> vectors);
};

/// All solutions of some equations in whole numbers of any size and sign: one of them, plus any
/// combination of a reduced basis.
class SolutionLattice {
 public:
  SolutionLattice(const Equations& equations, const Execution& execution);

  /// A direction, where each column's range has the length 2.
  [[nodiscard]] Real scaled(const Whole& vector) const;
  [[nodiscard]] GramSchmidt orthogonalised() const;

  std::vector<Whole> basis;
  /// Nothing if there is no solution.
  std::optional<Whole> particular;
  /// The numbers grew too large, and the rest means nothing.
  bool has_overflowed = false;

 private:
  Whole take_out(Whole values, std::int64_t& value);
  void subtract(Whole& target, std::int64_t times, const Whole& source);
  bool reduce_once(bool deeply);
  void reduce(bool deeply);

  const Equations* equations_;
  Effort effort_;
  std::int64_t largest_ = 1;
};

}  // namespace fano::detail::covers
