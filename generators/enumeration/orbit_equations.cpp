// Builds the Kramer-Mesner equations, which need one block of each orbit of the group.
//
// We take the least block of each orbit, and never list the others. If a sorted block is the least
// in its orbit, so is the set of its first few points. So blocks can grow a point at a time, and a
// beginning that is not least is dropped with all that would follow from it.
//
// The test is that of S. Linton ("Finding the smallest image of a set", 2004). It maps each point
// of the set that can be mapped there to the set's first point. It goes on in the stabiliser of
// that point with the second, and so on. So it follows only the images that begin as the set does,
// and fails as soon as one can be made less. Counting the ways that lead back to the set also gives
// the length of its orbit.
#include <cmath>

#include "fano/generators/enumeration/enumeration.hpp"

namespace fano::detail::enumeration {
namespace {

// A group, with the least point of each point's orbit, and an element that maps the point to it.
struct OrbitTransversal {
  Group group;
  std::vector<Point> least;
  std::vector<Permutation> to_least;

  explicit OrbitTransversal(Group given)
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
    stabilisers_.push_back(std::make_shared<OrbitTransversal>(group));
  }

  // Adds each possible next point to the block, and makes a column of each block that is full.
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
  // Images of the block that begin as it does. Each is kept as its points that are yet to be
  // matched, with the number of ways that lead to it.
  using Images = std::map<Card, double>;

  // Pushes the stabiliser of one more point. If the last group fixes the point already, it is
  // shared.
  void fix(Point point) {
    const std::shared_ptr<const OrbitTransversal> last = stabilisers_.back();
    stabilisers_.push_back(std::ranges::count(last->least, point) == 1
                               ? last
                               : std::make_shared<OrbitTransversal>(
                                     last->group.stabiliser(point, effort_.execution())));
  }

  // Maps a point of each image to the block's point at `depth`, in every way, and puts what is left
  // of the images in `matched`. Returns false if that shows an image that is less than the block.
  bool match(std::size_t depth, const Images& images, Images& matched) {
    const OrbitTransversal& transversal = *stabilisers_[depth];
    for (const auto& [rest, ways] : images) {
      for (std::size_t i = 0; i < rest.size(); ++i) {
        if (transversal.least[rest[i]] < block_[depth]) return false;
        if (transversal.least[rest[i]] > block_[depth]) continue;
        effort_.spend(8 * rest.size());
        image_.clear();
        for (const Point other : rest) {
          if (other != rest[i]) image_.push_back(transversal.to_least[rest[i]][other]);
        }
        std::ranges::sort(image_);
        const std::span wanted = std::span(block_).subspan(depth + 1);
        if (std::ranges::lexicographical_compare(image_, wanted)) return false;
        // Once the stabiliser is trivial, an image can change no more. If it is greater, it is
        // dropped.
        const bool is_last = wanted.empty() || stabilisers_[depth + 1]->group.is_trivial();
        if (!is_last || std::ranges::equal(image_, wanted)) matched[image_] += ways;
      }
    }
    return true;
  }

  // The length of the block's orbit, or nothing if the block is not the least in it. The lengths of
  // the points' orbits along the chain of stabilisers multiply to count the ordered images. Each
  // image as a set is counted once for each way that leads back to the block.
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

  // Adds the column of the block, whose orbit has `length` blocks. If the block has c sets of some
  // orbit, all blocks together have c times `length`, shared equally among that orbit's sets. An
  // entry above lambda is capped to fit its type, and makes add() refuse the column.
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
  // The stabilisers of no point, of the block's first point, of its first two, and so on.
  std::vector<std::shared_ptr<const OrbitTransversal>> stabilisers_;
  Card block_, image_;
  // The row of each set of t points in the block, and scratch for counting those by row.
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
