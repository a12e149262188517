// Finds the cards in one photo.
//
// A card is lighter than the table, but by how much is not known, and it differs across the photo.
// So the photo is cut at many levels of lightness, and shapes are fitted to the regions of each.
// Most cards are found at several levels, and the best fit is kept.
//
// A card that is missed would be taken for lost. So any paper with ink on it that no outline
// explains is returned too, as a part of a card.
#include "fano/print/photos/detail/outlines.hpp"

namespace fano::detail::photos {
namespace {

/// Outlines are looked for in a copy with at most so many pixels each way.
constexpr int search_side = 1000;
/// On a narrower card, the small symbols are only a few pixels wide.
constexpr double least_pixels_across = 150;

/// An outline with less support may be chance.
constexpr float clear_support = 0.8F;

struct Candidate {
  Outline outline;
  float area = 0;
  /// The lightness of its rim.
  float paper = 0;
  /// It has a bare rim, and several patches of ink.
  bool is_like_a_card = false;
  /// Much of what is inside it is far lighter than its rim.
  bool has_lighter_parts = false;

  [[nodiscard]] bool holds(const Candidate& other) const {
    return is_inside(other.outline.in_photo({0, 0}), outline.corners());
  }
};

// Points in the photo, evenly along the edge once that is drawn in or out by `scale`.
std::vector<Vector> along_edge(const Outline& outline, float scale) {
  constexpr int each = 4;
  const std::vector<Vector>& edge = outline.edge;
  std::vector<Vector> spots;
  for (std::size_t i = 0; i < each * edge.size(); ++i) {
    const float share = (static_cast<float>(i % each) + 0.5F) / each;
    spots.push_back(outline.in_photo(
        scale * ((1 - share) * edge[i / each] + share * edge[(i / each + 1) % edge.size()])));
  }
  return spots;
}

// Where a photo has several cards, the colour that most of them have is the lamp's.
void discount_lamp(std::vector<FoundCard>& cards) {
  std::vector<float> shares;
  std::ranges::transform(cards, std::back_inserter(shares), &FoundCard::greyness);
  if (cards.size() < 2) return;
  const float lamp = quantile(shares, 0.7) + 1e-3F;
  for (FoundCard& card : cards) card.greyness = std::min(card.greyness / lamp, 1.0F);
}

class Search {
 public:
  /// Each of its pixels is `step` of the photo's each way.
  Search(const symbols::Image& photo, int step)
      : step_(step),
        colours_(reduced(photo.all(), photo.width(), step)),
        lightness_(darkest_of(colours_)),
        size_(lightness_.cols(), lightness_.rows()) {
    if (size_.maxCoeff() > search_side / 2.0F) lightness_ = blurred(lightness_, 1);
  }

  [[nodiscard]] std::vector<Candidate> whole_cards() const {
    std::vector<Candidate> all = candidates();
    std::ranges::stable_sort(all, std::greater(), [](const Candidate& one) {
      return one.outline.support + (one.is_like_a_card ? 1.0F : 0.0F);
    });
    std::vector<Candidate> distinct;
    for (Candidate& one : all) {
      const auto is_the_same = [&](const Candidate& other) {
        return std::min(one.area, other.area) > 0.6F * std::max(one.area, other.area) &&
               one.holds(other) && !fills_photo(one) && !fills_photo(other);
      };
      const bool is_second_frame =
          fills_photo(one) &&
          std::ranges::any_of(distinct, [&](const Candidate& other) { return fills_photo(other); });
      if (!is_second_frame && std::ranges::none_of(distinct, is_the_same))
        distinct.push_back(std::move(one));
    }
    return without_nested(std::move(distinct));
  }

  // Light, grey regions with ink in them, outside the cards.
  [[nodiscard]] std::vector<Outline> other_paper(std::span<const Candidate> things) const {
    std::vector<float> levels;
    std::vector<float> areas;
    for (const Candidate& one : things) {
      if (!one.is_like_a_card) continue;
      levels.push_back(one.paper);
      areas.push_back(one.area);
    }
    const float level =
        levels.empty() ? quantile({lightness_.data(), lightness_.data() + lightness_.size()}, 0.99)
                       : quantile(levels, 0.2);
    const float card_area = areas.empty() ? size_.prod() / 100 : quantile(areas, 0.5);
    const Channel lightest = colours_[0].max(colours_[1]).max(colours_[2]);
    const Mask is_grey = lightness_ > greyness(things) * lightest;
    Mask is_free = Mask::Constant(is_grey.rows(), is_grey.cols(), true);
    for (const Candidate& one : things)
      paint(is_free, runs_under(one.outline.corners(1.06F)), false);
    std::vector<Outline> outlines;
    // The second level finds paper in a dim corner. There a large region is the table.
    for (const auto& [share, most_area] : {std::pair(0.8F, size_.prod()), {0.55F, 2 * card_area}}) {
      const Mask is_paper = is_free && is_grey && lightness_ > share * level;
      for (const Region& region : regions_of(is_paper, static_cast<int>(card_area / 12))) {
        const std::vector<Vector> hull = convex_hull(contour_of(is_paper, region));
        if (hull.size() < 3 || area_of(hull) > most_area || !has_ink(region, hull, is_free))
          continue;
        outlines.push_back(part_of_a_card(hull, things));
        paint(is_free, runs_under(hull), false, 3);
      }
    }
    return outlines;
  }

  // Whether the step from its paper to the table is spread over much of its width. This shows blur
  // even where that has left no ink to judge by.
  [[nodiscard]] bool has_soft_edge(const Outline& outline) const {
    const auto step_within = [&](float reach) {
      const std::vector<Vector> inside = along_edge(outline, 1 - reach);
      const std::vector<Vector> outside = along_edge(outline, 1 + reach);
      std::vector<float> steps;
      for (std::size_t i = 0; i < inside.size(); ++i)
        steps.push_back(value_at(lightness_, inside[i]) - value_at(lightness_, outside[i]));
      return quantile(steps, 0.7);
    };
    const float whole = step_within(0.08F);
    return whole > 0.1F && step_within(0.025F) < 0.55F * whole;
  }

  [[nodiscard]] bool reaches_out(const Outline& outline, float margin) const {
    return std::ranges::any_of(outline.corners(), [&](const Vector& corner) {
      return corner.minCoeff() < -margin || (corner - size_).maxCoeff() > margin - 1;
    });
  }

 private:
  [[nodiscard]] std::vector<Run> runs_under(std::span<const Vector> polygon) const {
    return runs_inside(polygon, static_cast<int>(size_.x()), static_cast<int>(size_.y()));
  }

  [[nodiscard]] bool fills_photo(const Candidate& one) const {
    return one.outline.edge.size() == 4 && one.area > 0.95F * size_.prod();
  }

  [[nodiscard]] bool is_readable(const Candidate& one) const {
    return std::sqrt(one.area) * static_cast<float>(step_) > least_pixels_across;
  }

  // Whether a region in that box could add nothing to the candidate: it is the same card again, or
  // a symbol on a round one.
  [[nodiscard]] bool settles(const Candidate& one, const symbols::PixelBox& box) const {
    const auto share = static_cast<float>(box.width * box.height) / one.area;
    const Vector middle(box.x + box.width / 2, box.y + box.height / 2);
    if (!one.is_like_a_card || fills_photo(one)) return false;
    if (share < 0.2F)
      return one.outline.shape == CardShape::round && is_inside(middle, one.outline.corners(0.9F));
    return one.outline.support > 0.97F && share > 0.9F && share < 1.5F &&
           is_inside(middle, one.outline.corners(0.1F));
  }

  void add_candidates(const Mask& mask, std::vector<Region> regions,
                      std::vector<Candidate>& all) const {
    std::ranges::stable_sort(regions, std::greater(),
                             [](const Region& one) { return one.box().width; });
    for (const Region& region : regions) {
      const symbols::PixelBox box = region.box();
      if (std::min(box.width, box.height) < least_side() ||
          std::ranges::any_of(all, [&](const Candidate& one) { return settles(one, box); }))
        continue;
      for (Outline& outline : outlines_along(contour_of(mask, region), size_)) {
        Candidate one = examined(std::move(outline));
        if (one.is_like_a_card || one.outline.support > 0.6F) all.push_back(std::move(one));
      }
    }
  }

  [[nodiscard]] int least_side() const { return std::max(30, 100 / step_); }

  [[nodiscard]] std::vector<Candidate> candidates() const {
    std::vector<Candidate> all;
    // On a scanner's white lid, a card shows only as the thin line of its shadow.
    const Channel around = blurred(lightness_, 3);
    for (const float depth : {0.025F, 0.01F, 0.004F}) {
      const Mask is_dark = around > 0.7F && lightness_ < around - depth;
      std::vector<Region> lines = regions_of(is_dark, 3 * least_side());
      std::erase_if(lines, [](const Region& one) {
        return 12 * one.area > one.box().width * one.box().height;
      });
      add_candidates(is_dark, std::move(lines), all);
    }
    for (int level = 30; level <= 240; level += 15) {
      const Mask is_light = lightness_ > static_cast<float>(level) / 255;
      add_candidates(is_light, regions_of(is_light, least_side() * least_side() / 2), all);
    }
    return all;
  }

  [[nodiscard]] Candidate examined(Outline outline) const {
    constexpr int side = 64;
    std::vector<float> rim;
    for (const Vector& spot : along_edge(outline, 0.95F)) rim.push_back(value_at(lightness_, spot));
    const float paper = quantile(rim, 0.5);
    Mask is_ink = Mask::Zero(side, side);
    std::vector<float> inside{paper};
    for (const auto& [y, first, last] : outline.runs(0.95F, side)) {
      for (int x = first; x < last; ++x) {
        inside.push_back(value_at(lightness_, outline.in_photo(in_square(x, y, side))));
        is_ink(y, x) = inside.back() < 0.75F * paper;
      }
    }
    const float ink_share = static_cast<float>(is_ink.count()) / static_cast<float>(inside.size());
    const bool is_like_a_card = quantile(rim, 0.15) > 0.7F * paper && ink_share > 0.04F &&
                                ink_share < 0.75F && regions_of(is_ink, 6).size() >= 3;
    const float area = outline.area();
    return {std::move(outline), area, paper, is_like_a_card, quantile(inside, 0.97) > 1.5F * paper};
  }

  // A shape inside another is a round symbol on a card, or else a card on a sheet or a tray. Cards
  // are many, or large, or much lighter than what they lie on.
  [[nodiscard]] std::vector<Candidate> without_nested(std::vector<Candidate> all) const {
    std::ranges::stable_sort(all, std::greater(), &Candidate::area);
    std::vector<Candidate> kept;
    for (auto one = all.begin(); one != all.end(); ++one) {
      if (std::ranges::any_of(kept, [&](const Candidate& outer) { return outer.holds(*one); }))
        continue;
      float covered = 0;
      int count = 0;
      bool is_table = fills_photo(*one) && !(one->is_like_a_card && one->paper > 0.7F);
      is_table |= one->outline.edge.size() == 4 && one->has_lighter_parts;
      for (const Candidate& inner : std::span(one + 1, all.end())) {
        const bool is_clear = fills_photo(*one) || inner.outline.support > clear_support;
        const bool is_paper = inner.is_like_a_card && inner.paper > 0.9F * one->paper;
        if (!is_paper || !is_clear || !is_readable(inner) || !one->holds(inner)) continue;
        covered += inner.area / one->area;
        ++count;
        is_table |= inner.outline.support > clear_support && inner.paper > 1.4F * one->paper;
      }
      const auto dwarfs_it = [&](const Candidate& other) {
        return other.is_like_a_card && other.area > 10 * one->area;
      };
      const bool is_speck =
          std::ranges::any_of(kept, dwarfs_it) || !(one->is_like_a_card || is_readable(*one));
      if (count < 4 && covered < 0.3F && !is_table && !is_speck) kept.push_back(*one);
    }
    return kept;
  }

  // The least that the darkest channel of paper is of its lightest, in this light.
  [[nodiscard]] float greyness(std::span<const Candidate> things) const {
    std::vector<float> shares;
    for (const Candidate& one : things) {
      for (const Vector& spot :
           one.is_like_a_card ? one.outline.corners(0.93F) : std::vector<Vector>()) {
        const auto [least, most] =
            std::minmax({value_at(colours_[0], spot), value_at(colours_[1], spot),
                         value_at(colours_[2], spot)});
        shares.push_back(least / (most + 0.01F));
      }
    }
    return shares.empty() ? 0.6F : 0.85F * quantile(shares, 0.5);
  }

  // Whether the paper is much of its hull, and has enough in or between it that is clearly darker.
  [[nodiscard]] bool has_ink(const Region& paper, std::span<const Vector> hull,
                             const Mask& is_free) const {
    std::vector<float> levels;
    for (const Run& run : paper.runs)
      levels.push_back(lightness_(run.y, (run.first + run.last) / 2));
    const float darkest_paper = 0.65F * quantile(levels, 0.5);
    int ink = 0;
    for (const auto& [y, first, last] : runs_under(hull)) {
      for (int x = first; x < last; ++x)
        ink += is_free(y, x) && lightness_(y, x) < darkest_paper ? 1 : 0;
    }
    return 20 * ink > paper.area && ink < 4 * paper.area;
  }

  // It is taken to lie at the same slant as the nearest card.
  [[nodiscard]] static Outline part_of_a_card(std::span<const Vector> hull,
                                              std::span<const Candidate> things) {
    Vector least = hull[0];
    Vector most = hull[0];
    for (const Vector& corner : hull) {
      least = least.cwiseMin(corner);
      most = most.cwiseMax(corner);
    }
    const Vector centre = (least + most) / 2;
    Eigen::Matrix2f slant = Eigen::Matrix2f::Identity();
    float nearest = std::numeric_limits<float>::max();
    for (const Candidate& one : things) {
      const Vector middle = one.outline.in_photo({0, 0});
      if (!one.is_like_a_card || (middle - centre).norm() > nearest) continue;
      nearest = (middle - centre).norm();
      slant.col(0) = one.outline.in_photo({1, 0}) - middle;
      slant.col(1) = one.outline.in_photo({0, 1}) - middle;
    }
    Outline outline;
    float reach = 1;
    for (const Vector& corner : hull) {
      const Vector offset = corner - centre;
      outline.edge.emplace_back(Vector(cross(offset, slant.col(1)), cross(slant.col(0), offset)) /
                                cross(slant.col(0), slant.col(1)));
      reach = std::max(reach, outline.edge.back().cwiseAbs().maxCoeff());
    }
    for (Vector& corner : outline.edge) corner /= reach;
    outline.to_photo.topLeftCorner<2, 2>() = reach * slant;
    outline.to_photo.col(2).head<2>() = centre;
    return outline;
  }

  int step_;
  Colours colours_;
  Channel lightness_;
  Vector size_;
};

}  // namespace

std::vector<FoundCard> find_cards(const symbols::Image& photo) {
  const int step = (std::max(photo.width(), photo.height()) + search_side - 1) / search_side;
  if (std::min(photo.width(), photo.height()) < 8 * step) return {};
  const Search search(photo, step);
  const std::vector<Candidate> things = search.whole_cards();
  std::vector<Outline> outlines = search.other_paper(things);
  for (const Candidate& one : things) outlines.push_back(one.outline);
  std::ranges::stable_sort(outlines, {},
                           [](const Outline& one) { return one.in_photo({0, 0}).y(); });

  const auto scale = static_cast<float>(step);
  const Eigen::Matrix3f enlarging{
      {scale, 0, (scale - 1) / 2}, {0, scale, (scale - 1) / 2}, {0, 0, 1}};
  std::vector<FoundCard> cards;
  for (Outline& outline : outlines) {
    const bool is_cut_off =
        search.reaches_out(outline, outline.shape ? 0.04F * std::sqrt(outline.area()) : -2);
    const bool is_blurred = search.has_soft_edge(outline);
    outline.to_photo = enlarging * outline.to_photo;
    FoundCard& card = cards.emplace_back(flattened(photo, outline));
    if (is_blurred) card.flaw = Flaw::blurred;
    if (!card.shape) card.flaw = Flaw::overlapped;
    if (is_cut_off) card.flaw = Flaw::cut_off;
    if (card.pixels_across < least_pixels_across) card.flaw = Flaw::too_small;
  }
  discount_lamp(cards);
  return cards;
}

}  // namespace fano::detail::photos
