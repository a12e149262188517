#include "fano/core/memory/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "fano/core/error.hpp"

namespace fano::detail {

void require_memory(std::uint64_t bytes, std::string_view what) {
  static const std::uint64_t installed =
      static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  if (bytes <= installed) return;
  throw Error(Error::Cause::limit,
              fmt::format("{} needs {:.1f} GB of memory, and this machine has {:.1f} GB", what,
                          static_cast<double>(bytes) / 1e9, static_cast<double>(installed) / 1e9));
}

void* reallocate(void* memory, std::size_t bytes) {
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

}  // namespace fano::detail
