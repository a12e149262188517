// Whether a design exists. verifiers/existence knows the theorems, and the planner of
// generators/recursions knows what we can build, without building it.
#include "fano/jobs/exists.hpp"

#include <limits>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/recursions/recursions.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/verifiers/existence/existence.hpp"

namespace fano {
namespace {

using namespace detail;

constexpr std::uint64_t largest = std::numeric_limits<std::uint32_t>::max();

std::uint32_t within_limit(std::uint64_t number) {
  if (number <= largest) return static_cast<std::uint32_t>(number);
  throw Error(Error::Cause::limit, fmt::format("{} is past the limit of {}", number, largest));
}

std::string command_for(const Recipe& recipe) {
  return fmt::format("fano generate {} {}", recipe.kind, recipe.size) +
         (recipe.dimension > 0 ? fmt::format(" --dim {} --flats {}", recipe.dimension, recipe.flats)
                               : "");
}

}  // namespace

ExistsResult exists_plane(std::uint64_t order, bool affine) {
  const Existence plane = plane_exists(within_limit(order));
  const bool is_built = plane.exists == true && order <= max_plane_order;
  return {status_of(plane.exists),
          obstacle_to(plane.exists, true),
          affine ? Message("an affine plane of order {order}", order)
                 : Message("a projective plane of order {order}", order),
          plane.reason,
          is_built ? command_for({affine ? "affine" : "projective", order}) : "",
          affine ? Kind::affine_plane : Kind::projective_plane};
}

ExistsResult exists_design(std::uint64_t v, std::uint64_t k, std::uint64_t lambda) {
  if (k < 2 || k >= v || lambda == 0) {
    refuse_usage(
        fmt::format("expected 2 <= K < V and LAMBDA >= 1, found V = {}, K = {} and LAMBDA "
                    "= {}",
                    v, k, lambda));
  }
  const existence::DesignExistence known =
      existence::design_exists(within_limit(v), within_limit(k), within_limit(lambda));
  ExistsResult result{status_of(known.exists),
                      obstacle_to(known.exists, known.is_open),
                      {"a 2-({v},{k},{lambda}) design", v, k, lambda},
                      known.reason};
  if (result.status == Status::no) return result;
  if (const recursions::PlanPointer plan = recursions::DesignPlanner().plan({v, k, lambda})) {
    result.status = Status::yes;
    result.obstacle = Obstacle::none;
    result.reason = {"take {design}", plan->words};
    // Planes stream.
    if (recursions::can_be_held({v, k, lambda}) ||
        (plan->recipe && (plan->name == "projective" || plan->name == "affine"))) {
      result.command = plan->recipe ? command_for(*plan->recipe)
                                    : fmt::format("fano generate design {} {} {}", v, k, lambda);
    } else {
      result.reason = {"take {design}, which is too large for us to write", plan->words};
    }
  } else if (result.obstacle == Obstacle::no_construction) {
    result.reason = {"{reason}, and we have no construction; the literature may have one",
                     known.reason};
  }
  return result;
}

ExistsResult exists_of_kind(const std::string& kind, const std::vector<std::uint64_t>& numbers) {
  if (kind == "design") {
    if (numbers.size() != 3) detail::refuse_usage("expected three numbers: V, K and LAMBDA");
    return exists_design(numbers[0], numbers[1], numbers[2]);
  }
  if (kind != "projective" && kind != "affine")
    detail::refuse_usage("expected projective, affine or design");
  if (numbers.size() != 1) detail::refuse_usage("expected one order");
  return exists_plane(numbers[0], kind == "affine");
}

std::string to_text(const ExistsResult& result) {
  // The reason for a plane names it already.
  if (result.status != Status::yes && result.kind != Kind::design)
    return (result.status == Status::no ? "no: " : "undecided: ") + to_text(result.reason);
  const std::string answer = result.status == Status::yes  ? "yes, there is"
                             : result.status == Status::no ? "no, there cannot be"
                             : result.obstacle == Obstacle::open_problem
                                 ? "nobody knows whether there is"
                                 : "we do not know whether there is";
  return fmt::format("{} {}: {}{}", answer, result.subject, result.reason,
                     result.command.empty() ? "" : "\n  " + result.command);
}

std::string to_json(const ExistsResult& result) {
  return json_line(
      object({{"exists", when(result.status != Status::undecided, result.status == Status::yes)},
              {"undecided", undecided(result.obstacle)},
              {"subject", result.subject},
              {"reason", result.reason},
              {"command", if_any(result.command)}}));
}

}  // namespace fano
