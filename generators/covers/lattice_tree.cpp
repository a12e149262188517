// A. Wassermann, "Finding simple t-designs with enumeration techniques" (1998). Once scaled, a
// solution lies in the cube from -1 to 1. A node fixes the multiples of the last basis vectors, and
// so the solution's projection w away from the others. Then |w|^2 is at most the dimension, and
// by Hölder's inequality at most the sum of w's absolute entries.
#include <algorithm>
#include <array>
#include <cmath>

#include "fano/generators/covers/detail/lattice.hpp"

namespace fano::detail::covers {
namespace {

// Many times what rounding can do to a reduced basis.
constexpr double slack = 1e-5;

struct LatticeData {
  std::vector<Whole> basis;
  Whole particular;
  GramSchmidt form;
  /// The particular solution: its multiples of the orthogonal vectors, and the rest of it.
  Real offsets{}, rest{};
  /// How far a point of the cube can be along each orthogonal vector.
  Real reaches{};
};

// Sets `sum`, and returns the sum of its absolute entries.
FANO_VECTORISED double step_along(const Real& from, double times, const Real& along, Real& sum) {
  std::array<double, 4> lanes{};
  for (std::size_t i = 0; i < from.size(); i += lanes.size()) {
    for (std::size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] += std::abs(sum[i + lane] = from[i + lane] + times * along[i + lane]);
  }
  return lanes[0] + lanes[1] + lanes[2] + lanes[3];
}

class LatticeTree final : public SearchTree {
 public:
  LatticeTree(const Equations& equations, std::shared_ptr<const LatticeData> data)
      : equations_(&equations),
        data_(std::move(data)),
        nodes_(data_->basis.size() + 1,
               Node{data_->rest, data_->offsets, dot(data_->rest, data_->rest)}) {}

  std::size_t open(std::size_t depth, std::size_t branch, Effort& effort) override {
    Node& node = nodes_[depth];
    const std::size_t free = data_->basis.size() - depth;
    effort.spend(node.projection.size() / 2 + 20);
    node.is_outside = depth > 0 && !descend(nodes_[depth - 1], branch, free, node);
    if (node.is_outside || free == 0) return 0;
    const double room = static_cast<double>(data_->particular.size()) + slack - node.square;
    if (room < 0) return 0;
    const double reach =
        std::min(std::sqrt(room / data_->form.squares[free - 1]), data_->reaches[free - 1]) + slack;
    const double centre = -node.offsets[free - 1];
    return static_cast<std::size_t>(std::floor(centre + reach) + 1 - std::ceil(centre - reach));
  }

  [[nodiscard]] std::optional<Solution> solution(std::size_t depth) const override {
    if (depth < data_->basis.size() || nodes_[depth].is_outside) return std::nullopt;
    Solution columns;
    for (std::uint32_t column = 0; column < equations_->columns(); ++column) {
      std::int64_t times = data_->particular[column];
      for (std::size_t i = 0; i < depth; ++i)
        times += nodes_[depth - i].times * data_->basis[i][column];
      if (times < 0 || times > equations_->most(column)) return std::nullopt;
      columns.insert(columns.end(), static_cast<std::size_t>(times), column);
    }
    return columns;
  }

 private:
  struct Node {
    Real projection, offsets;
    double square = 0;
    std::int64_t times = 0;
    bool is_outside = false;
  };

  // The branches zigzag away from the centre.
  bool descend(const Node& parent, std::size_t branch, std::size_t vector, Node& node) const {
    const double centre = -parent.offsets[vector];
    const double nearest = std::floor(centre + 0.5);
    const std::size_t distance = (branch + 1) / 2;
    const double times = nearest + static_cast<double>(distance) *
                                       ((branch % 2 == 1) == (centre >= nearest) ? 1 : -1);
    const double along = times - centre;
    node.times = static_cast<std::int64_t>(times);
    node.square = parent.square + along * along * data_->form.squares[vector];
    if (node.square >
        step_along(parent.projection, along, data_->form.orthogonal[vector], node.projection) +
            slack)
      return false;
    const Real& multiples = data_->form.multiples[vector];
    for (std::size_t i = 0; i < vector; ++i)
      node.offsets[i] = parent.offsets[i] + times * multiples[i];
    return true;
  }

  const Equations* equations_;
  std::shared_ptr<const LatticeData> data_;
  std::vector<Node> nodes_;
};

}  // namespace

std::optional<TreeMaker> lattice_tree(const Equations& equations, const Execution& execution) {
  constexpr std::size_t most_columns = 1000;
  constexpr std::size_t most_free = 300;
  constexpr std::uint32_t most_wanted = 1 << 20;
  if (equations.columns() > std::min(most_columns, most_free + equations.wanted().size()) ||
      std::ranges::max(equations.wanted()) > most_wanted)
    return std::nullopt;
  const SolutionLattice lattice(equations, execution);
  if (lattice.has_overflowed) return std::nullopt;
  if (!lattice.particular) {
    static const Equations impossible({1}, true);
    return cover_tree(impossible);
  }
  const auto data = std::make_shared<LatticeData>(
      LatticeData{lattice.basis, *lattice.particular, lattice.orthogonalised()});
  data->rest = lattice.scaled(data->particular);
  const std::size_t padded = (data->rest.size() + 3) / 4 * 4;
  data->rest.resize(padded);
  for (std::size_t i = 0; i < data->basis.size(); ++i) {
    Real& orthogonal = data->form.orthogonal[i];
    orthogonal.resize(padded);
    data->offsets.push_back(dot(data->rest, orthogonal) / data->form.squares[i]);
    add_multiple(data->rest, -data->offsets[i], orthogonal);
    double sum = 0;
    for (const double entry : orthogonal) sum += std::abs(entry);
    data->reaches.push_back(sum / data->form.squares[i]);
  }
  return [&equations, data] { return std::make_unique<LatticeTree>(equations, data); };
}

}  // namespace fano::detail::covers
