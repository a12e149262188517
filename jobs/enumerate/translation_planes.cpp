// All translation planes of an order. Each comes from a spread, and two are isomorphic just if
// their spreads are equivalent, so the search meets each plane exactly once.
#include "fano/core/field.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/planes/planes.hpp"
#include "fano/generators/spreads/spreads.hpp"
#include "fano/jobs/enumerate/detail/class_search.hpp"
#include "fano/jobs/enumerate/enumerate.hpp"

void fano::detail::enumerating::check_translation_order(std::uint64_t order) {
  if (order < 2) refuse_usage(fmt::format("expected an order of at least 2, found {}", order));
  if (order > Field::max_order || (field_size(order) && !spreads::can_list_spreads(order)))
    refuse_usage(fmt::format(
        "order {} is past the search, which takes primes and their squares below 128, and 8, 16 "
        "and 27",
        order));
}

fano::Enumeration fano::enumerate_translation_planes(std::uint64_t order, Shard shard,
                                                     const Execution& execution,
                                                     const ClassListener& on_class) {
  using namespace detail;
  using namespace detail::enumerating;

  check_translation_order(order);
  Enumeration result{
      .noun = "translation plane", .qualifier = {"of order {order}", order}, .shard = shard};
  ClassSearch search(result, on_class, execution);
  const std::optional<PrimePower> size = field_size(order);
  if (!size) {
    result.reason = "the order of a translation plane is a prime power";
    result.exhaustive = true;
    result.status = Status::no;
    return result;
  }
  search.run([&] {
    const Field space(order * order);
    const covers::SymmetricSystem system = spreads::spread_system(space, execution);
    // A plane's group is its translations times the linear maps that keep its spread. The search's
    // group lacks the scalars among those. The plane over the field can also move its line at
    // infinity.
    const Big affine_maps = order_of(system.group) * (size->prime - 1) * order * order;
    search.solve(system, [&](const covers::Leaf& leaf) {
      const std::shared_ptr<const BlockSource> plane =
          planes::plane_of(spreads::spread_of(space, system.equations, leaf.columns));
      const FoundClass found =
          class_of(searching::canonical_plane(Design(*plane, search.alone), search.alone), plane);
      if (!search.add(found)) fail_own_check("two spreads that differ give the same plane");
      const std::uint64_t axes = found.certificate.starts_with("field") ? plane_size(order) : 1;
      search.compare_counts(length_of(leaf.orbit), affine_maps * axes / Big(found.automorphisms),
                            "the spreads in each class");
    });
  });
  return result;
}
