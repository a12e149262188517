// A symbol may be several patches of ink: the letters of a word, or the dot of a question mark. So
// patches are joined two at a time, the cheapest pair first, until as many are left as a card has
// symbols. A join is cheap if the gap is narrow, one patch is small, and their colours are alike.
#include "fano/print/photos/detail/cutting.hpp"

#include <numeric>

namespace fano::detail::photos {
namespace {

/// With more, the smallest are left out. It keeps the time bounded for a page of text.
constexpr std::size_t most_patches = 160;

// What the cost of a join depends on.
struct Traits {
  float area = 0;
  Eigen::Array3f absorbed = Eigen::Array3f::Zero();
  float most_ink = 0;
};

Traits traits_of(const InkedCard& card, const Region& patch) {
  Traits traits{.area = static_cast<float>(patch.area)};
  for (const auto& [y, first, last] : patch.runs) {
    for (int x = first; x < last; ++x) {
      traits.absorbed += (1 - colour_at(card.colours, x, y)) * card.ink(y, x);
      traits.most_ink = std::max(traits.most_ink, card.ink(y, x));
    }
  }
  return traits;
}

float cost_of_joining(const Traits& a, const Traits& b, float gap) {
  constexpr float area_of_a_symbol = 1500;
  constexpr float weight_of_colour = 2;
  const auto hue_of = [](const Traits& one) -> Eigen::Array3f {
    return one.absorbed / (one.absorbed.maxCoeff() + 1e-3F);
  };
  const float size = std::min(std::min(a.area, b.area) / area_of_a_symbol, 1.0F);
  return gap * std::cbrt(size) * (1 + weight_of_colour * (hue_of(a) - hue_of(b)).abs().maxCoeff());
}

// Every other pixel of a contour is enough to measure gaps by.
Eigen::ArrayX2f sparse_contour(const Mask& mask, const Region& patch) {
  const std::vector<Vector> contour = contour_of(mask, patch);
  Eigen::ArrayX2f spots((contour.size() + 1) / 2, 2);
  for (Eigen::Index i = 0; i < spots.rows(); ++i) spots.row(i) = contour[2 * i].transpose();
  return spots;
}

float gap_between(const Eigen::ArrayX2f& a, const Eigen::ArrayX2f& b) {
  // Patches that are further apart than this are never joined first, so their boxes will do.
  constexpr float far = 30;
  const float of_boxes = std::max((a.colwise().minCoeff() - b.colwise().maxCoeff()).maxCoeff(),
                                  (b.colwise().minCoeff() - a.colwise().maxCoeff()).maxCoeff());
  if (of_boxes > far) return of_boxes;
  float least = std::numeric_limits<float>::max();
  for (Eigen::Index i = 0; i < a.rows(); ++i)
    least =
        std::min(least, ((b.col(0) - a(i, 0)).square() + (b.col(1) - a(i, 1)).square()).minCoeff());
  return std::sqrt(least);
}

}  // namespace

InkedCard::InkedCard(const FoundCard& card)
    : colours(reduced(card.flat.pixels, card.flat.width, card.flat.width / card_side)),
      ink(1 - darkest_of(colours)) {}

float InkedCard::sharpness() const {
  constexpr int side = card_side - 1;
  const Channel slope = (ink.topRightCorner(side, side) - ink.topLeftCorner(side, side)).square() +
                        (ink.bottomLeftCorner(side, side) - ink.topLeftCorner(side, side)).square();
  return std::sqrt(slope.square().sum() / (slope.sum() + 1e-6F));
}

Patches::Patches(const InkedCard& card, float least_ink) {
  constexpr int least_area = 5;
  // A patch that barely passes the level is noise or the trace of a shadow.
  constexpr float least_excess = 0.07F;
  const Mask mask = filled(card.ink > least_ink);
  regions_ = regions_of(mask, least_area);
  std::erase_if(regions_, [&](const Region& patch) {
    return traits_of(card, patch).most_ink < least_ink + least_excess;
  });
  std::ranges::stable_sort(regions_, std::greater(), &Region::area);
  regions_.resize(std::min(regions_.size(), most_patches));

  const auto count = std::ssize(regions_);
  std::vector<Traits> traits;
  std::vector<Eigen::ArrayX2f> contours;
  gaps_.setZero(2 * count, 2 * count);
  Eigen::ArrayXXf costs = gaps_;
  for (Eigen::Index i = 0; i < count; ++i) {
    traits.push_back(traits_of(card, regions_[i]));
    contours.push_back(sparse_contour(mask, regions_[i]));
    for (Eigen::Index j = 0; j < i; ++j) {
      gaps_(i, j) = gaps_(j, i) = gap_between(contours[i], contours[j]);
      costs(j, i) = cost_of_joining(traits[i], traits[j], gaps_(i, j));
    }
  }
  std::vector<Eigen::Index> left(count);
  std::iota(left.begin(), left.end(), 0);
  while (left.size() > 1) {
    std::pair cheapest(left[0], left[1]);
    for (std::size_t i = 0; i < left.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        if (costs(left[j], left[i]) < costs(cheapest.first, cheapest.second))
          cheapest = {left[j], left[i]};
      }
    }
    const auto [a, b] = cheapest;
    const auto both = std::ssize(regions_);
    joins_.push_back({static_cast<std::size_t>(a), static_cast<std::size_t>(b), costs(a, b)});
    regions_.push_back(Region(regions_[a]));
    regions_.back().add(regions_[b].runs);
    traits.push_back({traits[a].area + traits[b].area, traits[a].absorbed + traits[b].absorbed});
    std::erase_if(
        left, [&](Eigen::Index one) { return one == cheapest.first || one == cheapest.second; });
    for (const Eigen::Index other : left) {
      gaps_(both, other) = gaps_(other, both) = std::min(gaps_(a, other), gaps_(b, other));
      costs(other, both) = cost_of_joining(traits[both], traits[other], gaps_(both, other));
    }
    left.push_back(both);
  }
}

std::vector<std::size_t> Patches::joined_into(int count) const {
  std::vector<std::size_t> left(regions_.size() - joins_.size());
  std::iota(left.begin(), left.end(), 0);
  for (std::size_t next = left.size(); const Join& join : joins_) {
    if (std::ssize(left) <= count) break;
    std::erase_if(left, [&](std::size_t one) { return one == join.first || one == join.second; });
    left.push_back(next++);
  }
  return left;
}

float Patches::clearness(int count) const {
  // Joins that are cheaper than this are all beyond doubt.
  constexpr float trifling = 2;
  const auto made = std::ssize(joins_) + 1 - count;
  if (made < 0) return 0;
  return joins_[made].cost / std::max(made > 0 ? joins_[made - 1].cost : 0, trifling);
}

std::vector<Region> Patches::rivals(int count) const {
  constexpr int most_wrong_joins = 4;
  constexpr float widest_gap = 14;
  std::vector<std::size_t> indices;
  for (int more = -1; more <= most_wrong_joins; ++more) {
    for (const std::size_t index : joined_into(count + more)) {
      if (std::ranges::count(indices, index) == 0) indices.push_back(index);
    }
  }
  std::vector<Region> regions;
  for (const std::size_t index : indices) regions.push_back(regions_[index]);
  const std::vector<std::size_t> finer = joined_into(count + 2);
  for (const std::size_t a : finer) {
    for (const std::size_t b : finer) {
      if (a < b && gaps_(static_cast<Eigen::Index>(a), static_cast<Eigen::Index>(b)) < widest_gap)
        regions.emplace_back(regions_[a]).add(regions_[b].runs);
    }
  }
  return regions;
}

std::vector<Patches> patches_of(const InkedCard& card) {
  std::vector<Patches> levels;
  for (const float least_ink : {0.07F, 0.14F, 0.3F}) levels.emplace_back(card, least_ink);
  return levels;
}

const Patches& clearest(std::span<const Patches> levels, int count) {
  // A higher level loses pale parts, so it must be clearer by this much.
  constexpr float handicap = 1.5F;
  const Patches* best = levels.data();
  float to_beat = 0;
  for (const Patches& patches : levels) {
    to_beat *= handicap;
    if (patches.clearness(count) <= to_beat) continue;
    best = &patches;
    to_beat = patches.clearness(count);
  }
  return *best;
}

}  // namespace fano::detail::photos
