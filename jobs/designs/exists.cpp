#include "fano/jobs/exists.hpp"

#include <limits>

#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/planes.hpp"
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

// Of each Way::Step but the last: what it gives, and what does that in a shell.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> step_words{{
    {"a design", ""},
    {"the complement of a design", " | fano convert - --complement"},
    {"the residual of a symmetric design", " | fano convert - --residual 0"},
    {"the dual of the derived structure of a symmetric design",
     " | fano convert - --derived 0 --dual"},
}};

void describe_way(const Way& way, const Parameters& wanted, ExistsResult& result) {
  if (way.is_too_large) {
    result.reason = "flats of a finite geometry give one, which is too large for us to write";
    return;
  }
  if (way.step == Way::Step::all_sets) {
    result.reason = fmt::format("take all sets of {} points", wanted.k);
  } else {
    const auto& [what, filter] = step_words.at(static_cast<std::size_t>(way.step));
    result.reason = fmt::format("take {} that we build", what);
    result.command = command_for(way.recipe).append(filter);
  }
  if (way.lambda == wanted.lambda) return;
  if (!result.command.empty()) result.reason += " (" + std::exchange(result.command, "") + ")";
  result.reason += fmt::format(", with each block {} times", wanted.lambda / way.lambda);
}

}  // namespace

ExistsResult exists_plane(std::uint64_t order, bool affine) {
  const Existence plane = plane_exists(within_limit(order));
  const bool is_built = plane.exists == true && order <= max_plane_order;
  return {status_of(plane.exists),
          fmt::format("{} plane of order {}", affine ? "an affine" : "a projective", order),
          plane.reason,
          is_built ? command_for({affine ? "affine" : "projective", order}) : "",
          !plane.exists,
          affine ? Kind::affine_plane : Kind::projective_plane};
}

ExistsResult exists_design(std::uint64_t v, std::uint64_t k, std::uint64_t lambda) {
  if (k < 2 || k >= v || lambda == 0) {
    refuse_usage(
        fmt::format("expected 2 <= K < V and LAMBDA >= 1, found V = {}, K = {} and LAMBDA "
                    "= {}",
                    v, k, lambda));
  }
  const DesignExistence known =
      design_exists(within_limit(v), within_limit(k), within_limit(lambda));
  ExistsResult result{status_of(known.exists), fmt::format("a 2-({},{},{}) design", v, k, lambda),
                      known.reason, "", known.is_open};
  if (result.status == Status::no) return result;
  if (const std::optional<Way> way = way_to({v, k, lambda})) {
    result.status = Status::yes;
    describe_way(*way, {v, k, lambda}, result);
  } else if (result.status == Status::undecided && !known.is_open) {
    result.reason += ", and we have no construction; the literature may have one";
  }
  return result;
}

}  // namespace fano
