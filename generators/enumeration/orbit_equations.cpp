// The least block of each orbit is built a point at a time, since its first points are least in
// their own orbit. That is tested as S. Linton does ("Finding the smallest image of a set", 2004):
// of the set's images, only those are followed that begin as it does.
#include <cmath>

#include "fano/generators/enumeration/enumeration.hpp"

namespace fano::detail::enumeration {
namespace {

// A group, with a way from each point to the least of its orbit.
struct Homing {
  Group group;
  std::vector<Point> least;
  std::vector<Permutation> to_least;

  explicit Homing(Group given)
      : group(std::move(given)), least(group.points()), to_least(group.points()) {
    for (Point start = 0; start < group.points(); ++start) {
      if (!to_least[start].empty()) continue;
      to_least[start] = identity_on(group.points());
      std::vector<Point> orbit{start};
      for (std::size_t i = 0; i < orbit.size(); ++i) {
        least[orbit[i]] = start;
        for (const Permutation& generator : group.generators()) {
          const Point image = generator[orbit[i]];
          if (!to_least[image].empty()) continue;
          to_least[image] = followed_by(inverse_of(generator), to_least[orbit[i]]);
          orbit.push_back(image);
        }
      }
    }
  }
};

class BaseBlocks {
 public:
  BaseBlocks(const DesignParameters& design, const Group& group, const Execution& execution)
      : design_(design),
        rows_(group, design.t, execution),
        effort_(execution, ""),
        counts_(rows_.sizes().size(), 0),
        found{{std::vector(rows_.sizes().size(), static_cast<std::uint32_t>(design.lambda)),
               design.simple}} {
    require_memory(sizeof(Point) * design.v * design.v * design.k, "the search");
    stabilisers_.push_back(std::make_shared<Homing>(group));
  }

  void extend() {
    const std::size_t covered = covered_.size();
    const std::size_t depth = block_.size();
    for (Point point = block_.empty() ? 0 : block_.back() + 1;
         point + design_.k - depth <= design_.v; ++point) {
      if (stabilisers_[depth]->least[point] != point) continue;
      block_.push_back(point);
      if (const std::optional<double> length = length_if_least()) {
        rows_.append(std::span(block_).first(depth), point, covered_);
        if (block_.size() == design_.k) {
          add_column(*length);
        } else {
          fix(point);
          extend();
          stabilisers_.pop_back();
        }
        covered_.resize(covered);
      }
      block_.pop_back();
    }
  }

 private:
  // The points that are yet to be matched, and how many ways lead to them.
  using Images = std::map<Card, double>;

  void fix(Point point) {
    const std::shared_ptr<const Homing> last = stabilisers_.back();
    stabilisers_.push_back(
        std::ranges::count(last->least, point) == 1
            ? last
            : std::make_shared<Homing>(last->group.stabiliser(point, effort_.execution())));
  }

  // False if an image is less.
  bool match(std::size_t depth, const Images& images, Images& matched) {
    const Homing& homing = *stabilisers_[depth];
    for (const auto& [rest, ways] : images) {
      for (std::size_t i = 0; i < rest.size(); ++i) {
        if (homing.least[rest[i]] < block_[depth]) return false;
        if (homing.least[rest[i]] > block_[depth]) continue;
        effort_.spend(8 * rest.size());
        image_.clear();
        for (const Point other : rest) {
          if (other != rest[i]) image_.push_back(homing.to_least[rest[i]][other]);
        }
        std::ranges::sort(image_);
        const std::span wanted = std::span(block_).subspan(depth + 1);
        if (std::ranges::lexicographical_compare(image_, wanted)) return false;
        // With no group left, it is the same or greater for good.
        const bool is_last = wanted.empty() || stabilisers_[depth + 1]->group.is_trivial();
        if (!is_last || std::ranges::equal(image_, wanted)) matched[image_] += ways;
      }
    }
    return true;
  }

  // That of the orbit.
  std::optional<double> length_if_least() {
    Images images{{block_, 1}};
    double length = 1;
    for (std::size_t depth = 0; depth < block_.size() && !stabilisers_[depth]->group.is_trivial();
         ++depth) {
      Images matched;
      if (!match(depth, images, matched)) return std::nullopt;
      images = std::move(matched);
      length *= static_cast<double>(std::ranges::count(stabilisers_[depth]->least, block_[depth]));
    }
    effort_.spend(block_.size());
    return std::round(length / images.begin()->second);
  }

  void add_column(double length) {
    for (const std::uint32_t row : covered_) ++counts_[row];
    terms_.clear();
    for (const std::uint32_t row : covered_) {
      if (counts_[row] == 0) continue;
      const double value = std::exchange(counts_[row], 0) * length / rows_.sizes()[row];
      terms_.push_back({row, static_cast<std::uint32_t>(std::round(
                                 std::min(value, static_cast<double>(design_.lambda + 1))))});
    }
    if (found.equations.add(terms_)) found.bases.push_back(block_);
  }

  DesignParameters design_;
  SetOrbits rows_;
  Effort effort_;
  // Of no point, of the block's first, of its first two, and so on.
  std::vector<std::shared_ptr<const Homing>> stabilisers_;
  Card block_, image_;
  std::vector<std::uint32_t> covered_, counts_;
  std::vector<covers::Equations::Term> terms_;

 public:
  OrbitEquations found;
};

}  // namespace

OrbitEquations orbit_equations(const DesignParameters& design, const Group& group,
                               const Execution& execution) {
  BaseBlocks blocks(design, group, execution);
  blocks.extend();
  return std::move(blocks.found);
}

Design developed_by(const Group& group, const Cards& bases, const covers::Solution& chosen,
                    const Execution& execution) {
  Effort effort(execution, "");
  FlatBlocks flat{.point_count = group.points()};
  for (const std::uint32_t column : chosen) {
    for (const Card& block :
         orbit_of(bases[column], group.generators(), [&] { effort.spend(100); }))
      flat.add_block(block);
  }
  return Design(std::move(flat));
}

}  // namespace fano::detail::enumeration
