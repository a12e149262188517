#include "support/balance.hpp"

#include <algorithm>
#include <set>

namespace fano::test {
namespace {

// Counts each set of `size` points of the sorted block. A set is known by its digits in base v.
void count_subsets(const Point* first, const Point* last, std::uint64_t size, std::uint64_t digits,
                   std::uint64_t v, std::vector<std::uint64_t>& counts) {
  if (size == 0) {
    ++counts[digits];
    return;
  }
  for (; first != last; ++first)
    count_subsets(first + 1, last, size - 1, digits * v + *first, v, counts);
}

bool is_in_parallel_classes(const Design& design) {
  std::set<Point> covered;
  for (const Point point : design.incidences()) {
    if (!covered.insert(point).second) return false;
    if (covered.size() == design.point_count()) covered.clear();
  }
  return covered.empty();
}

}  // namespace

bool has_parameters(const Design& design, const DesignParameters& wanted) {
  if (design.point_count() != wanted.v) return false;
  Blocks blocks = plain(design).blocks;
  std::vector<std::uint64_t> counts(detail::power(wanted.v, static_cast<std::uint32_t>(wanted.t)),
                                    0);
  for (std::vector<Point>& block : blocks) {
    std::ranges::sort(block);
    if (block.size() != wanted.k || block.back() >= wanted.v ||
        std::ranges::adjacent_find(block) != block.end())
      return false;
    count_subsets(block.data(), block.data() + block.size(), wanted.t, 0, wanted.v, counts);
  }
  const auto balanced = static_cast<std::uint64_t>(std::ranges::count(counts, wanted.lambda));
  return balanced == detail::binomial(wanted.v, wanted.t) &&
         (!wanted.simple || std::set(blocks.begin(), blocks.end()).size() == blocks.size()) &&
         (!wanted.resolvable || (wanted.v % wanted.k == 0 && is_in_parallel_classes(design)));
}

}  // namespace fano::test
