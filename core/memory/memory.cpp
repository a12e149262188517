#include "fano/core/memory/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

namespace fano::detail::inline memory {

void* reallocate(void* memory, std::size_t had, std::size_t bytes) {
  require_memory(bytes - had, "the next step");
  void* moved = std::realloc(memory, bytes);
  if (moved == nullptr) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Page faults dominate the filling of a fresh array. The advice covers whole pages, so that the
  // mapping stays in one piece and can still grow without a copy.
  constexpr std::size_t large = std::size_t{4} << 20;
  if (bytes >= large) {
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(moved) % sysconf(_SC_PAGESIZE);
    madvise(static_cast<char*>(moved) - lead, lead + bytes + sizeof(std::max_align_t),
            MADV_HUGEPAGE);
  }
#endif
  return moved;
}

}  // namespace fano::detail::inline memory
