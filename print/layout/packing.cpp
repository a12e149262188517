// Packs one card, by an iterated local search around the relaxation of detail/relaxation.cpp.
//
// A few random starts are inflated, and the fullest is improved by kicks: two pieces are shrunk and
// turned, and usually change places, and the result is kept if it settles fuller. The winner is
// settled with finer outlines, and whatever is still too near is shrunk until the check passes. A
// card that ends up sparse gets another try.
//
// The numbers here are tuning. They affect how full a card gets and how long that takes, but not
// the gaps, which crowded() checks.
#include <limits>
#include <numbers>

#include "fano/core/error.hpp"
#include "fano/print/layout/detail/relaxation.hpp"

namespace fano::detail::layout {
namespace {

// The schedules for a fresh start, for the recovery from a kick, and for the final fit. The last
// has more points of each outline, and ends with tiny strides and little pressure, so that overlaps
// vanish.
constexpr Relaxation::Schedule inflating{70, 36, 0.10F, 0.015F, 0.6F, 0.15F};
constexpr Relaxation::Schedule recovering{45, 36, 0.08F, 0.015F, 0.3F, 0.15F};
constexpr Relaxation::Schedule settling{110, 160, 0.02F, 0.0004F, 0.3F, 0.012F};
constexpr int starts = 8;
constexpr int kicks = 50;

float any_angle(float most, Random& random) {
  return static_cast<float>(random.between(-most, most));
}

// A random start. The pieces go on a sunflower's spiral, which covers the card evenly, in random
// order, and small enough to pass each other.
std::vector<Pose> scattered(std::size_t count, const Relaxation& relaxation, const CardSpace& card,
                            Random& random) {
  constexpr float spiral_reach = 0.85F;  // as a share of the room inside the rim
  constexpr float starting_size = 0.6F;  // as a share of the typical scale
  const float golden_angle = std::numbers::pi_v<float> * (3 - std::sqrt(5.0F));
  const float first_angle = any_angle(std::numbers::pi_v<float>, random);
  std::vector<Pose> poses;
  for (const std::uint32_t place : random.permutation(count)) {
    const float angle = first_angle + golden_angle * static_cast<float>(place);
    const float reach =
        spiral_reach * std::sqrt((static_cast<float>(place) + 0.3F) / static_cast<float>(count));
    poses.push_back(
        {reach * symbols::Vector(std::cos(angle), std::sin(angle)).cwiseProduct(card.inner_reach()),
         any_angle(relaxation.most_turn(poses.size()), random),
         starting_size * relaxation.typical_scale(poses.size())});
  }
  return poses;
}

void kick(std::vector<Pose>& poses, const Relaxation& relaxation, Random& random) {
  constexpr float shrinking = 0.75F;  // leaves a kicked piece room to settle
  Pose& first = poses[random.below(poses.size())];
  Pose& second = poses[random.below(poses.size())];
  if (random.below(3) > 0) std::swap(first.centre, second.centre);
  for (Pose* pose : {&first, &second}) {
    pose->angle = any_angle(relaxation.most_turn(pose - poses.data()), random);
    pose->scale *= shrinking;
  }
}

// Shrinks the crowded pieces, by a little more each time. Returns false if some are still crowded.
bool shrink_until_clear(std::span<const Piece> pieces, std::vector<Pose>& poses,
                        const CardSpace& card, int tries) {
  for (float factor = 0.996F; tries > 0; --tries, factor *= 0.999F) {
    const std::vector<std::size_t> too_near = crowded(pieces, poses, card);
    if (too_near.empty()) return true;
    for (const std::size_t piece : too_near) poses[piece].scale *= factor;
  }
  return false;
}

std::vector<Pose> search(std::size_t count, Relaxation& relaxation, const CardSpace& card,
                         Random& random) {
  std::vector<Pose> best;
  float lowest = std::numeric_limits<float>::infinity();
  const auto try_out = [&](std::vector<Pose> poses, const Relaxation::Schedule& schedule) {
    const float energy = relaxation.run(poses, schedule);
    if (energy >= lowest) return;
    lowest = energy;
    best = std::move(poses);
  };
  // On a card with many pieces, the luck of a start evens out and a kick changes little, so fewer
  // of both are made. A step costs about the square of the count.
  const int thrift = static_cast<int>(std::max<std::size_t>(count * count / 50, 1));
  for (int start = 0; start <= starts / thrift; ++start)
    try_out(scattered(count, relaxation, card, random), inflating);
  for (int i = 0; i < kicks / thrift; ++i) {
    std::vector<Pose> poses = best;
    kick(poses, relaxation, random);
    try_out(std::move(poses), recovering);
  }
  return best;
}

// A fallback for when the searches fail. It starts from pieces so small that no two thin ones lie
// across each other, where they would lock, and grows them slowly.
std::vector<Pose> grown_gently(std::size_t count, Relaxation& relaxation, const CardSpace& card,
                               Random& random) {
  std::vector<Pose> poses = scattered(count, relaxation, card, random);
  for (Pose& pose : poses) pose.scale *= 0.3F;
  relaxation.run(poses, {200, settling.samples, 0.03F, 0.01F, 0.1F, 0.1F});
  return poses;
}

}  // namespace

std::vector<Pose> pack(std::span<const Piece> pieces, const CardSpace& card, Random& random) {
  constexpr int searches = 3;
  constexpr int attempts = 20;
  constexpr float well_filled = 0.51F;  // of the room inside the rim
  constexpr int shrinks_an_attempt = 16;
  constexpr int shrinks_at_last = 200;
  Relaxation relaxation(pieces, card);
  std::vector<Pose> best;
  float most_ink = 0;
  // Make up to `searches` attempts for a well filled card, and more only while none has passed.
  for (int attempt = 0; attempt < (best.empty() ? attempts : searches); ++attempt) {
    std::vector<Pose> poses =
        (attempt < searches ? search : grown_gently)(pieces.size(), relaxation, card, random);
    relaxation.run(poses, settling);
    if (!shrink_until_clear(pieces, poses, card, shrinks_an_attempt)) continue;
    float ink = 0;
    for (std::size_t i = 0; i < poses.size(); ++i)
      ink += pieces[i].shape->area() * poses[i].scale * poses[i].scale;
    if (ink > most_ink) best = std::move(poses);
    most_ink = std::max(most_ink, ink);
    if (most_ink >= well_filled * card.inner_area()) break;
  }
  if (!best.empty()) return best;
  // The last resort is a start that is only shrunk.
  best = scattered(pieces.size(), relaxation, card, random);
  if (shrink_until_clear(pieces, best, card, shrinks_at_last)) return best;
  throw Error(
      Error::Cause::limit,
      Message("so many symbols do not fit on this card: make it larger, or the gap smaller"));
}

}  // namespace fano::detail::layout
