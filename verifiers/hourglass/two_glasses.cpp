// Decides which times two glasses measure with no preparation. docs/hourglasses.md has the proof.
//
// A plan is some runs of each glass, and one walk between neighbouring multiples of the two sizes.
// The walk's length is that of going out and back to its end, plus twice any sum of the gaps that
// it reaches. By the three-distance theorem, every gap up to a given point is a sum of copies of
// just two: the shortest that ends at a multiple of the large glass, and the shortest that starts
// at one. Going further, the shorter of those two is taken from the longer, as in Euclid's
// algorithm. So there are few stages to try, and each needs one modular inverse.
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

// Writes numbers as i first + j second, with i and j not negative, for two coprime numbers.
class Sums {
 public:
  Sums(const Big& first, const Big& second)
      : first_(first), second_(second), inverse_(bezout(first, second).x) {}

  // Returns i and j, with i as small as can be, or nothing if there are none.
  [[nodiscard]] std::optional<std::array<Big, 2>> parts_of(const Big& sum) const {
    const Big count = modulo(sum * inverse_, second_);
    if (count * first_ > sum) return std::nullopt;
    return std::array<Big, 2>{count, (sum - count * first_) / second_};
  }

 private:
  Big first_, second_, inverse_;
};

struct Gap {
  Big length;
  // The multiple of the large glass that it touches, and where it ends.
  Big multiple, mark;
};

// Tries one stage: the walks that reach both gaps. It is enough to end at the farther of their
// marks, or at the multiple of the other glass on either side of it, and to run each glass alone at
// most once. Swings must make up the rest.
std::optional<Walk> walk_over(const Gap& before, const Gap& after, const Big& small,
                              const Big& large, const Big& target) {
  const Sums sums(before.length, after.length);
  const Big turn = std::max(before.mark, after.mark);
  const Big& other = turn % small == 0 ? large : small;
  for (const Big& end : {turn, Big(turn / other * other), Big(turn / other * other + other)}) {
    const Big farthest = std::max(turn, end);
    // The low bit of `runs` is for the small glass, and the high bit for the large one.
    for (const int runs : {0, 1, 2, 3}) {
      const Big rest = target - (2 * farthest - end) - runs % 2 * small - runs / 2 * large;
      if (rest < 0 || rest % 2 != 0) continue;
      if (const auto times = sums.parts_of(rest / 2)) {
        return Walk{{runs % 2, runs / 2},
                    {{{before.mark, (*times)[0]}, {after.mark, (*times)[1]}}},
                    farthest,
                    end};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Walk> walk_of_length(const Big& small, const Big& large, const Big& target,
                                   Effort& effort) {
  constexpr std::uint64_t steps_a_stage = 1 << 10;
  if (const auto runs = Sums(small, large).parts_of(target)) return Walk{*runs};
  Gap before{large % small, large, large};
  Gap after{small, 0, small};
  while (std::max(before.mark, after.mark) <= target) {
    if (auto walk = walk_over(before, after, small, large, target)) return walk;
    // Every whole number is a sum by now, so going further gains nothing.
    if (before.length == 1 || after.length == 1) break;
    const Big multiple = before.multiple + after.multiple;
    if (after.length > before.length) {
      after = {after.length - before.length, multiple, multiple + after.length - before.length};
    } else {
      before = {before.length - after.length, multiple, multiple};
    }
    effort.spend(steps_a_stage);
  }
  return std::nullopt;
}

}  // namespace fano::detail::hourglass
