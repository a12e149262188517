// All translation planes of an order. Each comes from a spread, and two are isomorphic just if
// their spreads are equivalent. Spreads are far smaller than planes, so repeats are dropped among
// those.
#include <mutex>
#include <set>

#include "fano/core/field.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/generators/planes/planes.hpp"
#include "fano/generators/spreads/spreads.hpp"
#include "fano/jobs/enumerate/enumerate.hpp"
#include "fano/jobs/searching/searching.hpp"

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

  searching::check_shard(shard);
  enumerating::check_translation_order(order);
  Enumeration result{
      .noun = "translation plane", .qualifier = {"of order {order}", order}, .shard = shard};
  if (!field_size(order)) {
    result.reason = "the order of a translation plane is a prime power";
    result.exhaustive = true;
    result.status = Status::no;
    return result;
  }
  const Execution alone{1, execution.deadline, execution.should_stop};
  std::mutex mutex;
  std::set<Elements> seen;
  const auto take = [&](const plane_geometry::Spread& spread) {
    const plane_geometry::Spread form = symmetry::canonical_spread(spread, alone);
    if (const std::scoped_lock lock(mutex); !seen.insert(form.products).second) return;
    const std::shared_ptr<const BlockSource> plane = planes::plane_of(form);
    FoundClass found = class_of(searching::canonical_plane(Design(*plane, alone), alone), plane);
    if (on_class) on_class(found);
    const std::scoped_lock lock(mutex);
    result.classes.push_back(std::move(found));
  };
  searching::search_for(result, [&] {
    spreads::for_each_spread(static_cast<std::uint32_t>(order), shard.index, shard.count, execution,
                             take);
  });
  std::ranges::sort(result.classes, searching::comes_before);
  if (std::ranges::adjacent_find(result.classes, {}, &FoundClass::certificate) !=
      result.classes.end())
    fail_own_check("two spreads with different forms give the same plane");
  return result;
}
