// Builds the Kramer-Mesner equations, which need one block of each orbit of the group that a design
// may have. Blocks grow a point at a time, one of each orbit, as generators/orbits explains.
//
// Most orbits cover some set of t points too often, above all when lambda is 1, and we see that
// early. Say that a block has c sets of a row with s sets in all, and that its orbit has n blocks.
// Then its entry in that row is c n / s, which must be a whole number from 1 to lambda. So n is at
// most lambda s / c for each row. And since the c add up to C(k, t), n is at least the sum of the s
// over C(k, t). Both bounds only tighten as the block grows, and when they cross it is dropped.
#include <cmath>

#include "fano/generators/enumeration/enumeration.hpp"

namespace fano::detail::enumeration {
namespace {

// Whether an orbit of blocks can have this length. That divides the group's order. And the blocks
// cover each orbit of points evenly, which leaves only some numbers of points that they can have
// there. Those must be able to add up to k.
bool may_be_length(std::uint64_t length, const Group& group,
                   std::span<const std::uint64_t> point_orbits, std::uint64_t k) {
  std::uint64_t rest = length;
  for (const std::size_t factor : group.factors()) rest /= std::gcd(rest, factor);
  if (rest > 1) return false;
  std::vector<bool> is_sum(k + 1, false);
  is_sum[0] = true;
  for (const std::uint64_t size : point_orbits) {
    const std::uint64_t step = size / std::gcd(size, length);
    for (std::uint64_t sum = k; sum > 0; --sum) {
      for (std::uint64_t part = step; part <= std::min(size, sum) && !is_sum[sum]; part += step)
        is_sum[sum] = is_sum[sum - part];
    }
  }
  return is_sum[k];
}

// For each bound up to a limit, the least length from there on that an orbit of blocks can have.
std::vector<std::uint64_t> least_lengths(const Group& group, std::uint64_t k) {
  constexpr double most_listed = 1 << 14;
  Orbits orbits(group.points(), group.generators());
  const std::vector<std::uint64_t> sizes = orbits.sizes(0, group.points());
  std::vector<std::uint64_t> least(static_cast<std::size_t>(std::min(group.order(), most_listed)) +
                                   1);
  std::uint64_t next = least.size();
  for (std::uint64_t length = least.size() - 1; length > 0; --length)
    least[length] = next = may_be_length(length, group, sizes, k) ? length : next;
  return least;
}

class BaseBlocks {
 public:
  BaseBlocks(const DesignParameters& design, const Group& group, OrbitEquations& found,
             const Execution& execution)
      : design_(design),
        found_(&found),
        index_(found.equations),
        effort_(execution, ""),
        path_(group, orbits::on_points, design.v),
        sets_in_block_(binomial(design.k, design.t)),
        least_lengths_(least_lengths(group, design.k)),
        counts_(found.rows.sizes().size(), 0),
        fitting_(design.k) {
    require_memory(sizeof(Point) * design.v * design.k * 64, "the search");
  }

  void list() {
    fitting_[0] = identity_on(design_.v);
    extend({});
    found_->bases = Design(std::move(bases_));
    columns_.point_count = found_->equations.columns();
    found_->choices = dual(Design(std::move(columns_)));
  }

 private:
  // What the sets of the block so far show about the length of its orbit.
  struct Bounds {
    std::uint64_t sum_of_sizes = 0;
    double most = HUGE_VAL;
  };

  // Counts the sets that the block would gain by `point`. Returns false if the bounds cross.
  bool count_sets(Point point, Bounds& bounds) {
    const std::size_t had = covered_.size();
    found_->rows.append(block_, point, covered_);
    for (const std::uint32_t row : std::span(covered_).subspan(had)) {
      const std::uint64_t size = found_->rows.sizes()[row];
      if (++counts_[row] == 1) bounds.sum_of_sizes += size;
      bounds.most =
          std::min(bounds.most, static_cast<double>(design_.lambda * size) / counts_[row]);
    }
    effort_.spend(10 + 4 * (covered_.size() - had));
    std::uint64_t least = bounds.sum_of_sizes / sets_in_block_;
    if (least < least_lengths_.size()) least = least_lengths_[std::max<std::uint64_t>(least, 1)];
    return static_cast<double>(least) <= bounds.most;
  }

  void forget_sets(std::size_t had) {
    for (; covered_.size() > had; covered_.pop_back()) --counts_[covered_.back()];
  }

  // Adds each possible next point to the block, and makes a column of each block that is full.
  void extend(Bounds before) {
    const std::size_t depth = block_.size();
    const std::size_t had = covered_.size();
    path_.survey(fitting_[depth], effort_);
    const std::size_t branches = path_.branch_on(path_.candidates(depth), effort_);
    for (std::size_t branch = 0; branch < branches; ++branch) {
      const std::span later = path_.choose(depth + 1, branch);
      if (depth + later.size() < design_.k) break;
      Bounds bounds = before;
      count_sets(later[0], bounds);
      block_.insert(std::ranges::lower_bound(block_, later[0]), later[0]);
      if (block_.size() == design_.k) {
        if (const auto length = path_.length_if_first({}, effort_)) add_column(length->rounded());
      } else if (keep_fitting(later.subspan(1), bounds)) {
        extend(bounds);
      }
      std::erase(block_, later[0]);
      forget_sets(had);
    }
  }

  // Lists the points that can join the block, and returns whether they are enough to fill it.
  bool keep_fitting(std::span<const Point> points, Bounds bounds) {
    const std::size_t had = covered_.size();
    orbits::Items& fitting = fitting_[block_.size()];
    fitting.clear();
    for (const Point point : points) {
      if (Bounds with_point = bounds; count_sets(point, with_point)) fitting.push_back(point);
      forget_sets(had);
    }
    return block_.size() + fitting.size() >= design_.k;
  }

  // An entry above lambda is capped to fit its type, and makes add() refuse the column.
  void add_column(double length) {
    terms_.clear();
    for (const std::uint32_t row : covered_) terms_.push_back({row, 0});
    std::ranges::sort(terms_, {}, &covers::Equations::Term::row);
    terms_.erase(std::unique(terms_.begin(), terms_.end()), terms_.end());
    for (auto& [row, value] : terms_) {
      const double entry = counts_[row] * length / found_->rows.sizes()[row];
      value = static_cast<std::uint32_t>(
          std::round(std::min(entry, static_cast<double>(design_.lambda + 1))));
    }
    std::optional<std::uint32_t> column = index_.find(terms_);
    if (column) {
      found_->equations.add_copy(*column);
    } else {
      column = found_->equations.columns();
      if (!found_->equations.add(terms_)) return;
      index_.enter(*column);
    }
    bases_.add_block(block_);
    columns_.add_block({&*column, 1});
  }

  DesignParameters design_;
  OrbitEquations* found_;
  covers::ColumnIndex index_;
  Effort effort_;
  orbits::SubsetOrbits path_;
  std::uint64_t sets_in_block_;
  std::vector<std::uint64_t> least_lengths_;
  // The block, sorted; the row of each set of t points in it; and how many of those each row has.
  Card block_;
  std::vector<std::uint32_t> covered_, counts_;
  // For each size of the block, the points that may join it.
  std::vector<orbits::Items> fitting_;
  std::vector<covers::Equations::Term> terms_;
  // The base blocks, and the column of each.
  FlatBlocks bases_{.point_count = design_.v}, columns_;
};

}  // namespace

OrbitEquations orbit_equations(const DesignParameters& design, const Group& group,
                               const Execution& execution) {
  SetOrbits rows(group, design.t, execution);
  std::vector wanted(rows.sizes().size(), static_cast<std::uint32_t>(design.lambda));
  OrbitEquations found{std::move(rows), {std::move(wanted), design.simple}};
  BaseBlocks(design, group, found, execution).list();
  return found;
}

}  // namespace fano::detail::enumeration
