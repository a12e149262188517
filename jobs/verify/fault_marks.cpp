// Which rows, columns and cells of an incidence matrix to mark as faulty in a picture.
#include <algorithm>

#include "fano/jobs/verify/verify.hpp"
namespace fano::detail::verifying {

figures::FaultMarks fault_marks(const Design& design, const Verdict& verdict) {
  figures::FaultMarks marks;
  for (const Cause& cause : verdict.causes) {
    if (cause.type == Cause::Type::modular_arithmetic) continue;
    if (cause.type == Cause::Type::missing_block || cause.type == Cause::Type::unused_point) {
      marks.points.insert(cause.add.begin(), cause.add.end());
      marks.points.insert(cause.remove.begin(), cause.remove.end());
      continue;
    }
    marks.blocks.insert(cause.block);
    for (const Point point : cause.remove) marks.wrong.emplace(point, cause.block);
    for (const Point point : cause.add) marks.lacking.emplace(point, cause.block);
  }
  if (!marks.blocks.empty() || !marks.points.empty()) return marks;
  for (const Violation& violation : verdict.violations) {
    for (const Fault& fault : violation.examples) {
      marks.blocks.insert(fault.blocks.begin(), fault.blocks.end());
      marks.points.insert(fault.points.begin(), fault.points.end());
      for (const std::uint64_t block : fault.blocks) {
        for (const Point point : fault.points) {
          if (std::ranges::count(design[block], point) > 0) marks.wrong.emplace(point, block);
        }
      }
    }
  }
  return marks;
}

}  // namespace fano::detail::verifying
