// Prints the best seconds to build a plane in memory, and to fill as much fresh memory with the
// same allocator and threads.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "fano/core/design.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/generators/planes.hpp"

namespace {

template <typename Work>
double seconds_for(Work work) {
  const auto start = std::chrono::steady_clock::now();
  const auto kept = work();  // freeing it is not timed
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

int main() {
  using namespace fano;
  constexpr std::uint64_t order = 509;
  const Execution execution;
  const auto fill = [&] {
    detail::Buffer<Point> memory(ProjectivePlane(order).incidence_count());
    detail::Loop(execution, memory.size(), 1 << 21)
        .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
          std::fill(memory.data() + first, memory.data() + last, 1);
        });
    return memory;
  };
  double building = 1e9;
  double filling = 1e9;
  for (int round = 0; round < 7; ++round) {
    building = std::min(building, seconds_for([] { return Design(ProjectivePlane(order)); }));
    filling = std::min(filling, seconds_for(fill));
  }
  fmt::print("{} {}\n", building, filling);
}
