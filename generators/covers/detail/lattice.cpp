// Finds a short basis for the integer solutions of a system of equations.
//
// It starts from the unit vectors, and imposes one equation after another. Euclid's algorithm, run
// on the values that the equation gives the vectors, leaves just one vector whose value is not 0.
// That one is taken out, and the rest are a basis for the solutions so far.
//
// That makes the entries grow. So the basis is kept short by the LLL algorithm of Lenstra, Lenstra
// and Lovász, and at the end by deep insertions that lower its potential (Fontein, Schneider and
// Wagner, 2014). The potential is the product of the squared volumes that the first vector, the
// first two, and so on, span.
//
// Floating point only chooses the steps. Each step swaps two vectors, or subtracts a whole multiple
// of one from another, exactly. So rounding can leave the basis longer, but never wrong.
#include "fano/generators/covers/detail/lattice.hpp"

#include <algorithm>
#include <cmath>

namespace fano::detail::covers {
namespace {

// LLL's delta: a vector moves only if that brings the potential below this share of what it was.
constexpr double lovasz_delta = 0.99;
// Size reduction leaves smaller coefficients alone. The bound is a little above 1/2, so that
// rounding cannot make it go back and forth.
constexpr double size_reduction_bound = 0.51;
// Rounding errors build up, so the orthogonalisation is made afresh after so many exchanges for
// each vector.
constexpr std::size_t exchanges_per_vector = 200;

// Updates the squares and multiples for an exchange of vectors k - 1 and k. The orthogonal vectors
// themselves are left stale, since the reduction does not read them.
void exchange_at(GramSchmidt& form, std::size_t k) {
  const double before = form.multiples[k][k - 1];
  const double square = form.squares[k] + before * before * form.squares[k - 1];
  const double after = before * form.squares[k - 1] / square;
  form.squares[k] *= form.squares[k - 1] / square;
  form.squares[k - 1] = square;
  std::swap(form.multiples[k], form.multiples[k - 1]);
  form.multiples[k - 1].pop_back();
  form.multiples[k].push_back(after);
  for (RealVector& later : std::span(form.multiples).subspan(k + 1)) {
    const double kept = later[k];
    later[k] = later[k - 1] - before * kept;
    later[k - 1] = kept + after * later[k];
  }
}

// The place, from `first` to k, at which inserting vector k lowers the potential most. It is k if
// no place lowers it enough.
std::size_t best_place(const GramSchmidt& form, std::size_t k, std::size_t first) {
  std::size_t best = k;
  double least = lovasz_delta;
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

double dot(const RealVector& left, const RealVector& right) {
  return std::transform_reduce(left.begin(), left.end(), right.begin(), 0.0);
}

void add_multiple(RealVector& target, double times, const RealVector& source) {
  for (std::size_t i = 0; i < source.size(); ++i) target[i] += times * source[i];
}

GramSchmidt::GramSchmidt(std::vector<RealVector> vectors)
    : orthogonal(std::move(vectors)), multiples(orthogonal.size()) {
  for (std::size_t i = 0; i < orthogonal.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      multiples[i].push_back(dot(orthogonal[i], orthogonal[j]) / squares[j]);
      add_multiple(orthogonal[i], -multiples[i][j], orthogonal[j]);
    }
    squares.push_back(dot(orthogonal[i], orthogonal[i]));
  }
}

// The system A x = b is written as A x - b y = 0, with y as a last entry. The solutions that we
// want are those with y = 1.
SolutionLattice::SolutionLattice(const Equations& equations, const Execution& execution)
    : equations_(&equations), effort_(execution, "") {
  // The basis is reduced between two equations only once an entry is larger than this.
  constexpr std::int64_t longest_unreduced = 100;
  const std::size_t size = equations.columns() + 1;
  std::vector<IntegerVector> rows(equations.wanted().size(), IntegerVector(size, 0));
  for (std::size_t column = 0; column < size; ++column) {
    basis.emplace_back(size, 0)[column] = 1;
    if (column + 1 == size) break;
    for (const auto [row, value] : equations[column]) rows[row][column] = value;
  }
  for (std::size_t row = 0; row < rows.size(); ++row)
    rows[row].back() = -std::int64_t{equations.wanted()[row]};
  // A last row reads off y. The vector that it takes out has the least y above 0, up to its sign,
  // and those that stay have y = 0.
  rows.emplace_back(size, 0).back() = 1;
  IntegerVector last;
  std::int64_t value = 0;
  for (const IntegerVector& row : rows) {
    if (largest_ > longest_unreduced || &row == &rows.back()) reduce(false);
    if (has_overflowed) return;
    IntegerVector values;
    for (const IntegerVector& vector : basis)
      values.push_back(
          std::transform_reduce(row.begin(), row.end(), vector.begin(), std::int64_t{0}));
    last = take_out(std::move(values), value);
  }
  if (std::abs(value) != 1) return;
  reduce(false);
  reduce(true);
  for (std::int64_t& entry : last) entry *= value;
  particular = std::move(last);
  // Babai's nearest plane algorithm moves the particular solution near to the middle of the ranges.
  const GramSchmidt form = orthogonalised();
  for (std::size_t i = basis.size(); i-- > 0;)
    subtract(*particular,
             std::llround(dot(scaled(*particular), form.orthogonal[i]) / form.squares[i]),
             basis[i]);
}

RealVector SolutionLattice::scaled(const IntegerVector& vector) const {
  RealVector entries(vector.size(), static_cast<double>(vector.back()));
  for (std::size_t i = 0; i + 1 < vector.size(); ++i)
    entries[i] = 2 * static_cast<double>(vector[i]) / equations_->most(i) - entries[i];
  return entries;
}

GramSchmidt SolutionLattice::orthogonalised() const {
  std::vector<RealVector> vectors;
  vectors.reserve(basis.size());
  for (const IntegerVector& vector : basis) vectors.push_back(scaled(vector));
  return GramSchmidt(std::move(vectors));
}

void SolutionLattice::subtract(IntegerVector& target, std::int64_t times,
                               const IntegerVector& source) {
  // With both factors within this bound, the products fit in 64 bits.
  constexpr std::int64_t most = std::int64_t{1} << 30;
  has_overflowed = has_overflowed || largest_ > most || times > most || times < -most;
  if (has_overflowed) return;
  for (std::size_t i = 0; i < target.size(); ++i) {
    target[i] -= times * source[i];
    largest_ = std::max(largest_, std::abs(target[i]));
  }
  effort_.spend(target.size());
}

// Imposes one equation, given its value on each vector of the basis. Leaves a basis of the vectors
// whose value is 0. Returns the one other vector, and sets `value` to its value; if all values were
// 0 already, the vector is empty.
IntegerVector SolutionLattice::take_out(IntegerVector values, std::int64_t& value) {
  // The pivot is the value that is nearest to 0, but is not 0.
  const auto size_of = [](std::int64_t number) {
    return number == 0 ? ~std::uint64_t{0} : static_cast<std::uint64_t>(std::abs(number));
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
    IntegerVector taken = std::move(basis[pivot]);
    basis.erase(basis.begin() + static_cast<std::ptrdiff_t>(pivot));
    return taken;
  }
  return {};
}

// One pass of LLL from a fresh orthogonalisation. With `deeply`, a vector may move to any earlier
// place, and not only by one. Returns whether it moved any vector.
bool SolutionLattice::reduce_once(bool deeply) {
  GramSchmidt form = orthogonalised();
  effort_.spend(basis.size() * basis.size() * equations_->columns());
  std::size_t changes = 0;
  for (std::size_t k = 1;
       k < basis.size() && changes < exchanges_per_vector * basis.size() && !has_overflowed;) {
    // Size reduction: subtract from vector k the nearest whole multiple of each earlier one.
    for (std::size_t j = k; j-- > 0;) {
      if (std::abs(form.multiples[k][j]) < size_reduction_bound) continue;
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
    for (const IntegerVector& vector : basis) {
      for (const std::int64_t entry : vector) largest_ = std::max(largest_, std::abs(entry));
    }
  }
}

}  // namespace fano::detail::covers
