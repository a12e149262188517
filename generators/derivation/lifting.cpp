// Lifting: finds all planes that have the same quotient by an involution as a given plane, by
// linear algebra over GF(2).
//
// The involution pairs up the points that it moves, and the lines. Where a pair of points lies on a
// pair of lines, each point is on one of the two. We call that a flag. The quotient does not record
// which point is on which line, so a flag can be "switched": each point then lies on the other
// line.
//
// Two points must still have exactly one line. That holds if, wherever two pairs of points share
// two pairs of lines, an even number of the four flags is switched. These are linear equations,
// with a variable for each flag.
//
// Exchanging the names within one pair switches all its flags, and gives the same plane. To leave
// out such solutions, the flags of a spanning tree of the pairs are not switched. The rest are
// found by propagation: three known flags of four give the fourth. When that stalls, the next flag
// becomes a new unknown. So each flag is a sum of a few unknowns, which a mask of 64 bits holds.
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/derivation/derivation.hpp"

namespace fano::detail::derivation {
namespace {

// Each unknown doubles the number of lifts, so this allows 4096.
constexpr int most_unknowns = 12;

// Solves the equations on construction. Each choice of values for the unknowns is then a plane.
class Switchings {
 public:
  Switchings(const plane_geometry::PlaneLinks& plane, const Permutation& involution,
             const Execution& execution)
      : plane_(&plane),
        partner_(plane.with_lines(involution)),
        pair_of_(plane.size()),
        effort_(execution, "") {
    for (std::uint32_t element = 0; element < plane.size(); ++element) {
      if (partner_[element] <= element) continue;
      const std::uint32_t pair = element < plane.side() ? pairs_++ : line_pairs_++;
      pair_of_[element] = pair;
      pair_of_[partner_[element]] = pair;
    }
    require_memory(sizeof(std::uint32_t) * pairs_ * pairs_, "lifting this plane");
    flag_at_.resize(std::size_t{pairs_} * pairs_);
    for (std::uint32_t point = 0; point < plane.side(); ++point) {
      for (const Element line : plane.incident(point)) {
        if (partner_[point] <= point || !is_moved(line)) continue;
        flag_at_[std::size_t{pair_of_[point]} * pairs_ + pair_of_[line]] =
            static_cast<std::uint32_t>(flags_.size());
        flags_.push_back({static_cast<Element>(point), line});
      }
    }
    fix_spanning_tree();
    for (std::uint32_t flag = 0; flag < flags_.size(); ++flag) {
      follow_up();
      if (flags_[flag].is_known) continue;
      // A new unknown takes the lowest bit that is free, if any is.
      if (~unknowns_ == 0) refuse();
      const std::uint64_t fresh = ~unknowns_ & (unknowns_ + 1);
      unknowns_ |= fresh;
      settle(flag, fresh);
    }
    follow_up();
    if (std::popcount(unknowns_) > most_unknowns) refuse();
  }

  /// A bit for each unknown that is left. They may be given any values.
  [[nodiscard]] std::uint64_t unknowns() const { return unknowns_; }

  /// The plane in which the unknowns of `ones` are 1, and the others 0.
  [[nodiscard]] Design plane_for(std::uint64_t ones) const {
    Cards lines;
    for (std::uint32_t line = plane_->side(); line < plane_->size(); ++line) {
      Card& points = lines.emplace_back();
      for (const Element point : plane_->incident(line)) {
        const bool is_switched = is_moved(point) && is_moved(line) &&
                                 std::popcount(flags_[flag_of(point, line)].sum & ones) % 2 == 1;
        points.push_back(is_switched ? partner_[point] : point);
      }
    }
    return {plane_->side(), lines};
  }

 private:
  struct Flag {
    Element point, line;
    bool is_known = false;
    /// The flag is switched if an odd number of the unknowns with these bits are 1.
    std::uint64_t sum = 0;
  };

  [[noreturn]] static void refuse() {
    throw Error(Error::Cause::limit, "a quotient of this plane is past the limit of 4096 lifts");
  }

  [[nodiscard]] bool is_moved(std::uint32_t element) const { return partner_[element] != element; }
  [[nodiscard]] std::uint32_t flag_of(std::uint32_t point, std::uint32_t line) const {
    return flag_at_[std::size_t{pair_of_[point]} * pairs_ + pair_of_[line]];
  }

  void settle(std::uint32_t flag, std::uint64_t sum) {
    flags_[flag].is_known = true;
    flags_[flag].sum = sum;
    settled_.push_back(flag);
  }

  // Settles the flags of a spanning forest as not switched. It grows breadth first, which leaves
  // few unknowns.
  void fix_spanning_tree() {
    std::vector<bool> is_reached(plane_->size(), false);
    Elements reached;
    const auto reach = [&](Element element) {
      if (!is_moved(element) || is_reached[element]) return false;
      is_reached[element] = is_reached[partner_[element]] = true;
      reached.push_back(element);
      return true;
    };
    std::size_t next = 0;
    for (const Flag& start : flags_) {
      for (reach(start.point); next < reached.size(); ++next) {
        const Element from = reached[next];
        for (const Element to : plane_->incident(from)) {
          if (reach(to)) settle(flag_of(std::min(from, to), std::max(from, to)), 0);
        }
      }
    }
  }

  // Applies the equation of four flags. If just one is not known, that settles it.
  void require_even(const std::array<std::uint32_t, 4>& four) {
    std::uint64_t sum = 0;
    int open = 0;
    std::uint32_t last_open = 0;
    for (const std::uint32_t flag : four) {
      sum ^= flags_[flag].sum;
      if (flags_[flag].is_known) continue;
      ++open;
      last_open = flag;
    }
    if (open == 1) settle(last_open, sum);
    if (open > 0 || sum == 0) return;
    // All four are known, so this is an equation among the unknowns. It makes the highest one the
    // sum of the others, and we substitute that in every flag.
    const std::uint64_t gone = std::bit_floor(sum);
    unknowns_ ^= gone;
    for (Flag& flag : flags_) flag.sum ^= (flag.sum & gone) != 0 ? sum : 0;
  }

  // Applies the equations of each flag that was settled since the last call.
  void follow_up() {
    for (; followed_ < settled_.size(); ++followed_) {
      const std::uint32_t flag = settled_[followed_];
      const Element point = flags_[flag].point;
      const Element line = flags_[flag].line;
      effort_.spend(plane_->order());
      for (const Element other : plane_->incident(line)) {
        if (other == point || !is_moved(other)) continue;
        const Element second = plane_->link(point, partner_[other]);
        if (is_moved(second))
          require_even(
              {flag, flag_of(other, line), flag_of(point, second), flag_of(other, second)});
      }
    }
  }

  const plane_geometry::PlaneLinks* plane_;
  // The involution, on points and lines alike.
  Elements partner_;
  std::vector<std::uint32_t> pair_of_;
  Effort effort_;
  std::uint32_t pairs_ = 0, line_pairs_ = 0;
  std::vector<std::uint32_t> flag_at_;
  std::vector<Flag> flags_;
  std::vector<std::uint32_t> settled_;
  std::size_t followed_ = 0;
  std::uint64_t unknowns_ = 0;
};

}  // namespace

void for_each_lift(const plane_geometry::PlaneLinks& plane, const Permutation& involution,
                   const Execution& execution, const std::function<void(Design)>& visit) {
  const Switchings switchings(plane, involution, execution);
  const std::uint64_t all = switchings.unknowns();
  // This runs through the subsets of `all`. The empty one is left out: it is the given plane.
  for (std::uint64_t ones = all; ones != 0; ones = (ones - 1) & all)
    visit(switchings.plane_for(ones));
}

}  // namespace fano::detail::derivation
