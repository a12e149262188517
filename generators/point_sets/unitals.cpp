// The rule for unitals. The idea is to search for the points and the tangent lines together.
//
// Take a plane of order r². A tangent has one point of the unital, and any other line has r + 1.
// By counting, a point of the unital lies on one tangent, and any other point on r + 1. So let the
// set have both the points and the tangents, and call incident elements neighbours. Then one rule
// says everything: a member has one neighbour in the set, and any other element has r + 1. It holds
// for no other sets, since counting flags shows that there are r³ + 1 points.
//
// Each element keeps count of its neighbours that are in and that are undecided. Whenever those
// counts leave no choice, for the element or for its neighbours, we decide them at once.
#include <cmath>

#include "fano/generators/point_sets/detail/subset_tree.hpp"
#include "fano/generators/point_sets/point_sets.hpp"

namespace fano::detail::point_sets {
namespace {

class PartialUnital {
 public:
  explicit PartialUnital(const plane_geometry::PlaneLinks& plane)
      : plane_(&plane),
        on_secant_(static_cast<std::uint8_t>(std::lround(std::sqrt(plane.order())) + 1)),
        elements_(plane.size(), {.open = static_cast<std::uint8_t>(plane.order() + 1)}),
        undecided_(plane.size()) {}

  bool take(Item element) { return decide(element, Side::in) && propagate(); }

  bool forbid(std::span<const Item> elements) {
    return std::ranges::all_of(elements,
                               [&](Item element) { return decide(element, Side::out); }) &&
           propagate();
  }

  [[nodiscard]] Items possible() const {
    return those([](Side side) { return side != Side::out; });
  }
  [[nodiscard]] Items members() const {
    return those([](Side side) { return side == Side::in; });
  }
  [[nodiscard]] bool is_wanted() const { return undecided_ == 0; }

  // An element that lacks m members among u undecided neighbours has one among any u - m + 1 of
  // them. We take the element for which those are fewest.
  void find_needed(Items& needed) const {
    needed.clear();
    std::uint32_t best = 0;
    int least = std::numeric_limits<int>::max();
    for (std::uint32_t element = 0; element < elements_.size(); ++element) {
      const State state = elements_[element];
      const int lacking = (state.side == Side::out ? on_secant_ : 1) - state.in;
      const int cost = state.open - lacking;
      if (lacking <= 0 || cost >= least) continue;
      least = cost;
      best = element;
    }
    if (least == std::numeric_limits<int>::max()) return;
    for (const Element other : plane_->incident(best)) {
      if (elements_[other].side == Side::undecided && std::ssize(needed) <= least)
        needed.push_back(other);
    }
  }

 private:
  enum class Side : std::uint8_t { undecided, in, out };
  struct State {
    Side side = Side::undecided;
    /// How many of its neighbours are in the set, and how many are undecided.
    std::uint8_t in = 0, open = 0;
  };

  template <typename Test>
  [[nodiscard]] Items those(Test test) const {
    Items items;
    for (Item element = 0; element < elements_.size(); ++element) {
      if (test(elements_[element].side)) items.push_back(element);
    }
    return items;
  }

  // Returns false if the element is already on the other side.
  bool decide(Item element, Side side) {
    if (elements_[element].side != Side::undecided) return elements_[element].side == side;
    elements_[element].side = side;
    --undecided_;
    for (const Element other : plane_->incident(element)) {
      --elements_[other].open;
      if (side == Side::in) ++elements_[other].in;
    }
    decided_.push_back(static_cast<Element>(element));
    return true;
  }

  // Applies the rule to one element. Returns false if it cannot be met.
  bool settle(Element element) {
    const State state = elements_[element];
    const auto can_reach = [&](int wanted) {
      return state.in <= wanted && wanted <= state.in + state.open;
    };
    const bool may_be_in = state.side != Side::out && can_reach(1);
    const bool may_be_out = state.side != Side::in && can_reach(on_secant_);
    if (may_be_in == may_be_out) return may_be_in;
    decide(element, may_be_in ? Side::in : Side::out);
    const int lacking = (may_be_in ? 1 : on_secant_) - state.in;
    if (state.open == 0 || (lacking > 0 && lacking < state.open)) return true;
    for (const Element other : plane_->incident(element)) {
      if (elements_[other].side == Side::undecided)
        decide(other, lacking == 0 ? Side::out : Side::in);
    }
    return true;
  }

  bool propagate() {
    for (std::size_t next = 0; next < decided_.size(); ++next) {
      const Element element = decided_[next];
      if (!settle(element) || !std::ranges::all_of(plane_->incident(element),
                                                   [&](Element other) { return settle(other); }))
        return false;
    }
    decided_.clear();
    return true;
  }

  const plane_geometry::PlaneLinks* plane_;
  std::uint8_t on_secant_;
  std::vector<State> elements_;
  std::size_t undecided_;
  // The elements whose decision has yet to be followed up.
  Elements decided_;
};

}  // namespace

covers::TreeMaker unital_tree(const plane_geometry::PlaneLinks& plane, const Group& on_elements) {
  return [&plane, on_elements] {
    return std::make_unique<SubsetTree<PartialUnital>>(PartialUnital(plane), on_elements,
                                                       plane.side());
  };
}

}  // namespace fano::detail::point_sets
