// Each equation takes one vector out of the basis, by Euclid's algorithm. The rest is kept short by
// the method of Lenstra, Lenstra and Lovász, and at last by deep insertions that lower the basis's
// potential (Fontein, Schneider and Wagner, 2014). The basis changes only by exact steps, so
// rounding can make it longer, but never wrong.
#include "fano/generators/covers/detail/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace fano::detail::covers {
namespace {

// Exchanges vectors k - 1 and k, in all but the orthogonal vectors.
void exchange_at(GramSchmidt& form, std::size_t k) {
  const double before = form.multiples[k][k - 1];
  const double square = form.squares[k] + before * before * form.squares[k - 1];
  const double after = before * form.squares[k - 1] / square;
  form.squares[k] *= form.squares[k - 1] / square;
  form.squares[k - 1] = square;
  std::swap(form.multiples[k], form.multiples[k - 1]);
  form.multiples[k - 1].pop_back();
  form.multiples[k].push_back(after);
  for (Real& later : std::span(form.multiples).subspan(k + 1)) {
    const double kept = later[k];
    later[k] = later[k - 1] - before * kept;
    later[k - 1] = kept + after * later[k];
  }
}

// The place for vector k that lowers the potential most, from `first` on.
std::size_t best_place(const GramSchmidt& form, std::size_t k, std::size_t first) {
  std::size_t best = k;
  double least = 0.99;
  double change = 1;
  double square = form.squares[k];
  for (std::size_t place = k; place-- > first;) {
    square += form.multiples[k][place] * form.multiples[k][place] * form.squares[place];
    change *= square / form.squares[place];
    if (change >= least) continue;
    least = change;
    best = place;
  }
  return best;
}

}  // namespace

double dot(const Real& left, const Real& right) {
  return std::transform_reduce(left.begin(), left.end(), right.begin(), 0.0);
}

void add_multiple(Real& target, double times, const Real& source) {
  for (std::size_t i = 0; i < source.size(); ++i) target[i] += times * source[i];
}

GramSchmidt::GramSchmidt(std::vector<Real> vectors)
    : orthogonal(std::move(vectors)), multiples(orthogonal.size()) {
  for (std::size_t i = 0; i < orthogonal.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      multiples[i].push_back(dot(orthogonal[i], orthogonal[j]) / squares[j]);
      add_multiple(orthogonal[i], -multiples[i][j], orthogonal[j]);
    }
    squares.push_back(dot(orthogonal[i], orthogonal[i]));
  }
}

// The vectors have one more entry, by which the right sides are multiplied.
SolutionLattice::SolutionLattice(const Equations& equations, const Execution& execution)
    : equations_(&equations), effort_(execution, "") {
  constexpr std::int64_t longest_unreduced = 100;
  const std::size_t size = equations.columns() + 1;
  std::vector<Whole> rows(equations.wanted().size(), Whole(size, 0));
  for (std::size_t column = 0; column < size; ++column) {
    basis.emplace_back(size, 0)[column] = 1;
    if (column + 1 == size) break;
    for (const auto [row, value] : equations[column]) rows[row][column] = value;
  }
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row].back() = -std::int64_t{equations.wanted()[row]};
  rows.emplace_back(size, 0).back() = 1;
  Whole last;
  std::int64_t value = 0;
  for (const Whole& row : rows) {
    if (largest_ > longest_unreduced || &row == &rows.back()) reduce(false);
    if (has_overflowed) return;
    Whole values;
    for (const Whole& vector : basis)
      values.push_back(
          std::transform_reduce(row.begin(), row.end(), vector.begin(), std::int64_t{0}));
    last = take_out(std::move(values), value);
  }
  if (std::abs(value) != 1) return;
  reduce(false);
  reduce(true);
  for (std::int64_t& entry : last) entry *= value;
  particular = std::move(last);
  // Babai's rounding brings it near to the middle of the ranges.
  const GramSchmidt form = orthogonalised();
  for (std::size_t i = basis.size(); i-- > 0;)
    subtract(*particular,
             std::llround(dot(scaled(*particular), form.orthogonal[i]) / form.squares[i]),
             basis[i]);
}

Real SolutionLattice::scaled(const Whole& vector) const {
  Real entries(vector.size(), static_cast<double>(vector.back()));
  for (std::size_t i = 0; i + 1 < vector.size(); ++i)
    entries[i] = 2 * static_cast<double>(vector[i]) / equations_->most(i) - entries[i];
  return entries;
}

GramSchmidt SolutionLattice::orthogonalised() const {
  std::vector<Real> vectors;
  vectors.reserve(basis.size());
  for (const Whole& vector : basis) vectors.push_back(scaled(vector));
  return GramSchmidt(std::move(vectors));
}

void SolutionLattice::subtract(Whole& target, std::int64_t times, const Whole& source) {
  constexpr std::int64_t most = std::int64_t{1} << 30;
  has_overflowed = has_overflowed || largest_ > most || times > most || times < -most;
  if (has_overflowed) return;
  for (std::size_t i = 0; i < target.size(); ++i)
    largest_ = std::max(largest_, std::abs(target[i] -= times * source[i]));
  effort_.spend(target.size());
}

// Leaves a basis of the vectors whose value is 0. Returns the one other vector, and sets its value.
Whole SolutionLattice::take_out(Whole values, std::int64_t& value) {
  const auto size_of = [](std::int64_t number) {
    return static_cast<std::uint64_t>(std::abs(number)) - 1;
  };
  value = 0;
  while (std::ranges::any_of(values, [](std::int64_t number) { return number != 0; })) {
    const std::size_t pivot = std::ranges::min_element(values, {}, size_of) - values.begin();
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (i == pivot || values[i] == 0) continue;
      const std::int64_t times =
          std::llround(static_cast<double>(values[i]) / static_cast<double>(values[pivot]));
      values[i] -= times * values[pivot];
      subtract(basis[i], times, basis[pivot]);
    }
    if (std::ranges::count(values, 0) + 1 < std::ssize(values)) continue;
    value = values[pivot];
    Whole taken = std::move(basis[pivot]);
    basis.erase(basis.begin() + static_cast<std::ptrdiff_t>(pivot));
    return taken;
  }
  return {};
}

// True if it changed anything. Rounding errors grow, so it stops after a while.
bool SolutionLattice::reduce_once(bool deeply) {
  GramSchmidt form = orthogonalised();
  effort_.spend(basis.size() * basis.size() * equations_->columns());
  std::size_t changes = 0;
  for (std::size_t k = 1; k < basis.size() && changes < 200 * basis.size() && !has_overflowed;) {
    for (std::size_t j = k; j-- > 0;) {
      if (std::abs(form.multiples[k][j]) < 0.51) continue;
      const double times = std::round(form.multiples[k][j]);
      subtract(basis[k], std::llround(times), basis[j]);
      add_multiple(form.multiples[k], -times, form.multiples[j]);
      form.multiples[k][j] -= times;
    }
    const std::size_t place = best_place(form, k, deeply ? 0 : k - 1);
    if (place == k) {
      ++k;
      continue;
    }
    for (; k > place; --k, ++changes) {
      exchange_at(form, k);
      std::swap(basis[k], basis[k - 1]);
    }
    k = std::max<std::size_t>(k, 1);
  }
  return changes > 0;
}

void SolutionLattice::reduce(bool deeply) {
  for (bool has_changed = true; has_changed && !has_overflowed;) {
    has_changed = reduce_once(deeply);
    largest_ = 1;
    for (const Whole& vector : basis) {
      for (const std::int64_t entry : vector) largest_ = std::max(largest_, std::abs(entry));
    }
  }
}

}  // namespace fano::detail::covers
