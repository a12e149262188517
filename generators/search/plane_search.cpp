// Finds a projective plane by plain backtracking, with no algebra. It shows how far the greedy way
// of making a deck gets: for a few orders it ends at once, and for most it is hopeless.
//
// It fills in the lines one after another, each point as the least that shares no earlier line with
// those before it. When none fits, it takes the last choice back.
//
// Any plane can be numbered so that its first q + 1 lines are those through point 0, with the other
// points in order. Each later line meets each of those once, so it has one point from each run of
// q. The later lines can be sorted by their first points, which fixes those too. So only the other
// places are searched, each among the q points of one run, and no plane is lost.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::search {
namespace {

// The search keeps a bit for each pair of points, which is half a gigabyte at this order.
constexpr std::uint64_t largest_searched_order = 256;

class PlaneFilling {
 public:
  explicit PlaneFilling(Point order)
      : q_(order), points_(static_cast<Point>(plane_size(order))), joined_(points_, points_) {}

  void run(Effort& effort) {
    Point least = 0;
    while (cells_.size() < std::size_t{points_} * (q_ + 1)) {
      effort.spend(4 * std::uint64_t{q_});
      if (const std::optional<Point> point = first_that_fits(least)) {
        toggle(*point);
        cells_.push_back(*point);
        least = 0;
        continue;
      }
      // Take points back, up to the last that was a choice, and go on from its successor.
      do {
        if (cells_.empty()) refuse_usage("the search found no plane");
        least = cells_.back() + 1;
        cells_.pop_back();
        toggle(least - 1);
      } while (!is_choice());
      ++backtracks_;
    }
  }

  [[nodiscard]] const Card& cells() const { return cells_; }
  [[nodiscard]] std::uint64_t backtracks() const { return backtracks_; }

 private:
  // The points so far of the line that is being filled.
  [[nodiscard]] std::span<const Point> row() const {
    return std::span(cells_).last(cells_.size() % (q_ + 1));
  }
  [[nodiscard]] std::size_t line() const { return cells_.size() / (q_ + 1); }
  // Whether the next place is one to come back to. A line's second point is not: the lines through
  // its first point may be sorted by their second, so the least that fits is right.
  [[nodiscard]] bool is_choice() const { return line() > q_ && row().size() > 1; }

  // Marks the pairs of `point` with the current line's points as joined, or takes that back.
  void toggle(Point point) {
    for (const Point other : row()) {
      joined_.flip(point, other);
      joined_.flip(other, point);
    }
  }

  // The point for the next place. If it is not fixed, it is the first from `least` on that fits.
  [[nodiscard]] std::optional<Point> first_that_fits(Point least) const {
    const auto place = static_cast<Point>(row().size());
    if (line() <= q_) return place == 0 ? 0 : static_cast<Point>(line()) * q_ + place;
    if (place == 0) return static_cast<Point>(line() - 1) / q_;
    for (Point point = std::max(least, place * q_ + 1); point <= (place + 1) * q_; ++point) {
      if (std::ranges::none_of(row(), [&](Point other) { return joined_.test(point, other); }))
        return point;
    }
    return std::nullopt;
  }

  Point q_;
  Point points_;
  BitRows joined_;
  // The points of all lines so far, end to end.
  Card cells_;
  std::uint64_t backtracks_ = 0;
};

designs::Built build_plane_search(const Recipe& recipe, const Execution& execution) {
  const Execution limited = with_default_deadline(execution);
  Effort effort(limited, "searching");
  PlaneFilling filling(static_cast<Point>(recipe.size));
  try {
    filling.run(effort);
  } catch (const Error& error) {
    throw Error(
        error.cause(),
        fmt::format("{}: the search had backtracked {}, and stood at line {} of {}", error.what(),
                    counted(filling.backtracks(), "time"),
                    filling.cells().size() / (recipe.size + 1) + 1, plane_size(recipe.size)));
  }
  designs::Built built{std::make_unique<Design>(
      cut_into_blocks(plane_size(recipe.size), filling.cells(), recipe.size + 1))};
  built.note = filling.backtracks() == 0
                   ? Message("the greedy filling succeeded, with no backtracking")
                   : Message("the greedy filling got stuck, and backtracked {count|time}",
                             filling.backtracks());
  return built;
}

}  // namespace

extern constinit const designs::Construction searched_plane{
    "projective", "search",
    [] { return Message("an order up to 256; it ends at once for 2, 3, 4, 5 and 16"); },
    [](const Recipe& recipe) { return recipe.size <= largest_searched_order; }, build_plane_search};

}  // namespace fano::detail::search
