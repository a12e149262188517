// Fills the incidence matrix row by row, each 1 at the first place that keeps every pair of points
// unique, and takes the last 1 back when stuck. Any plane can be numbered so that its first lines
// are those through point 0, and a line starts with the first pair that is not yet joined; so only
// the later places are choices, each among the points of one line through 0.

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::search {
namespace {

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
  [[nodiscard]] std::span<const Point> row() const {
    return std::span(cells_).last(cells_.size() % (q_ + 1));
  }
  [[nodiscard]] std::size_t line() const { return cells_.size() / (q_ + 1); }
  [[nodiscard]] bool is_choice() const { return line() > q_ && row().size() > 1; }

  void toggle(Point point) {
    for (const Point other : row()) {
      joined_.flip(point, other);
      joined_.flip(other, point);
    }
  }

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
  FlatBlocks flat{.point_count = plane_size(recipe.size)};
  for (std::span rest = filling.cells(); !rest.empty(); rest = rest.subspan(recipe.size + 1))
    flat.add_block(rest.first(recipe.size + 1));
  designs::Built built = designs::in_memory(std::move(flat));
  built.note = filling.backtracks() == 0
                   ? "the greedy filling succeeded, with no backtracking"
                   : fmt::format("the greedy filling got stuck, and backtracked {}",
                                 counted(filling.backtracks(), "time"));
  return built;
}

}  // namespace

extern constinit const designs::Construction searched_plane{
    "projective", "search", "an order up to 256; it ends at once for 2, 3, 4, 5 and 16",
    [](const Recipe& recipe) { return recipe.size <= 256; }, build_plane_search};

}  // namespace fano::detail::search
