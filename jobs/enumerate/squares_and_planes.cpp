// All Latin squares of an order, and all projective planes, which grow from them.
//
// A whole search counts one thing in two ways, as Kaski and Östergård advise in "Classification
// Algorithms for Codes and Designs". One count comes from the leaves of the search, and the other
// from the groups of the classes. Each class is met in several ways, so a fault that lost some of
// those would set the counts apart.
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/generators/latin/latin.hpp"
#include "fano/jobs/enumerate/detail/class_search.hpp"
#include "fano/jobs/enumerate/enumerate.hpp"

namespace fano::detail::enumerating {
namespace {

void check_order(std::uint64_t order, std::uint64_t least, std::uint64_t most) {
  if (order < least || order > most)
    refuse_usage(
        fmt::format("the search takes the orders from {} to {}, and not {}", least, most, order));
}

// The ways to number the rows, the columns and the symbols of a square.
Big numberings(std::uint64_t order) {
  const Big of_one = Big::factorial(order);
  return of_one * of_one * of_one;
}

FoundClass square_class(const latin::Square& square, const Execution& execution) {
  if (!verify(LatinSquares{square.order, square.cells}, execution).valid)
    fail_own_check("what was found is no Latin square");
  const auto rows =
      std::make_shared<const Design>(cut_into_blocks(square.order, square.cells, square.order));
  symmetry::CanonicalForm form = symmetry::main_class_form(*rows, execution);
  return {.automorphisms = std::move(form.automorphisms),
          .certificate = std::move(form.certificate),
          .member = rows,
          .is_square = true};
}

}  // namespace

void check_square_order(std::uint64_t order) { check_order(order, 1, latin::most_order); }
void check_plane_order(std::uint64_t order) { check_order(order, 2, latin::most_order + 1); }

}  // namespace fano::detail::enumerating

namespace fano {

using namespace detail;
using namespace detail::enumerating;

Enumeration enumerate_latin_squares(std::uint64_t order, const SearchOptions& options,
                                    const Execution& execution) {
  check_square_order(order);
  Enumeration result{.noun = "Latin square",
                     .qualifier = {"of order {order}", order},
                     .shard = options.shard,
                     .solutions = "0",
                     .is_count = options.count_only,
                     .equivalence = "main class"};
  ClassSearch search(result, options.on_class, execution);
  search.run([&] {
    const auto system = latin::square_system(static_cast<Point>(order), execution);
    search.solve(system, [&](const covers::Leaf& leaf) {
      const latin::Square square = latin::square_of(system.equations, leaf.columns);
      if (!options.count_only && latin::leading_parts(square) > 0)
        search.add(square_class(square, search.alone), leaf.columns);
      search.count(length_of(leaf.orbit) * Big::factorial(order));
    });
    // The three parts can also change places, in six ways.
    if (options.shard.count == 1 && !options.count_only)
      search.compare_counts(search.solutions(), search.sum_of_orbits(6 * numberings(order)),
                            "the squares");
  });
  return result;
}

Enumeration enumerate_planes(std::uint64_t order, Shard shard, const Execution& execution,
                             const ClassListener& on_class) {
  check_plane_order(order);
  Enumeration result{
      .noun = "projective plane", .qualifier = {"of order {order}", order}, .shard = shard};
  ClassSearch search(result, on_class, execution);
  search.run([&] {
    const auto system = latin::square_system(static_cast<Point>(order - 1), execution);
    search.solve(system, [&](const covers::Leaf& leaf) {
      const latin::Square square = latin::square_of(system.equations, leaf.columns);
      const unsigned leading = latin::leading_parts(square);
      if (leading == 0) return;
      Effort effort(search.alone, "");
      latin::for_each_plane(square, effort, [&](const Design& plane) {
        const searching::Canonical found = searching::canonical_plane(plane, search.alone);
        search.add(class_of(found, std::make_shared<const Design>(found.form)));
        // Of the three parts that could have been the rows, only the leading ones were searched.
        search.count(length_of(leaf.orbit) * Big::factorial(order - 1) * 3 / leading);
      });
    });
    // A square with a completion is a plane with the corners of a triangle in order, and a
    // numbering of the other lines through each.
    const std::uint64_t triangles = plane_size(order) * (plane_size(order) - 1) * order * order;
    if (shard.count == 1 && search.solutions() > 0)
      search.compare_counts(search.solutions(),
                            search.sum_of_orbits(triangles * numberings(order - 1)),
                            "the completed squares");
  });
  return result;
}

}  // namespace fano
