#include "fano/jobs/generate.hpp"

#include <fmt/core.h>

#include <memory>

#include "fano/core/detail/wording.hpp"
#include "fano/formats/detail/format_table.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/jobs/detail/json_object.hpp"
#include "fano/jobs/detail/kinds.hpp"
#include "fano/jobs/detail/nearest_orders.hpp"
#include "fano/verifiers/existence.hpp"

namespace fano {
namespace {

std::unique_ptr<BlockSource> plane_for(const GenerateRequest& request) {
  if (request.kind == Kind::affine_plane) return std::make_unique<AffinePlane>(request.order);
  return std::make_unique<ProjectivePlane>(request.order);
}

}  // namespace

GenerateResult generate(const GenerateRequest& request, const Execution& execution) {
  if (request.kind != Kind::projective_plane && request.kind != Kind::affine_plane) {
    throw Error(Error::Cause::usage, "expected a projective or an affine plane to generate");
  }
  const detail::Format& format = detail::output_format(request.format, request.output);
  if (request.order > max_plane_order) {
    throw Error(Error::Cause::limit, fmt::format("the order {} is past the limit of {}",
                                                 request.order, max_plane_order));
  }
  const Existence existence = plane_exists(static_cast<std::uint32_t>(request.order));
  GenerateResult result{.kind = request.kind, .order = request.order, .reason = existence.reason};
  if (existence.exists != true) {
    result.status = existence.exists.has_value() ? Status::no : Status::undecided;
    result.nearest_orders = detail::nearest_orders(request.order);
    return result;
  }

  const std::unique_ptr<BlockSource> plane = plane_for(request);
  result.points = plane->point_count();
  result.blocks = plane->block_count();
  detail::Output output(request.output);
  std::optional<Shuffled> shuffled;
  if (request.shuffle_seed) shuffled.emplace(*plane, *request.shuffle_seed);
  const detail::Outgoing design{
      .blocks = shuffled ? &*shuffled : plane.get(),
      .json_members =
          fmt::format(R"("kind":"{}","order":{},)", detail::kind_key(request.kind), request.order)};
  format.write({&design, 1}, output, execution);
  output.commit();
  return result;
}

std::string to_text(const GenerateResult& result) {
  if (result.status == Status::yes) {
    return fmt::format("{} of order {}: {} points and {} lines", detail::kind_name(result.kind),
                       result.order, result.points, result.blocks);
  }
  std::vector<std::string> orders;
  for (const std::uint64_t order : result.nearest_orders) orders.push_back(std::to_string(order));
  return fmt::format("{}. The nearest orders that work are {}.", result.reason,
                     detail::listed(orders));
}

std::string to_json(const GenerateResult& result) {
  const bool made = result.status == Status::yes;
  const bool open = result.status == Status::undecided;
  return detail::JsonObject()
      .add("kind", detail::kind_key(result.kind))
      .add("order", result.order)
      .add("exists", open ? std::nullopt : std::optional(made))
      .add("undecided", open ? std::optional("open") : std::nullopt)
      .add("reason", result.reason)
      .add("nearest_orders", made ? std::nullopt : std::optional(result.nearest_orders))
      .add("points", made ? std::optional(result.points) : std::nullopt)
      .add("blocks", made ? std::optional(result.blocks) : std::nullopt)
      .text();
}

}  // namespace fano
