#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace fano::detail {

/// Throws Error::Cause::limit, naming `what`, if `bytes` is more than this machine's memory.
void require_memory(std::uint64_t bytes, std::string_view what);

/// std::realloc that throws std::bad_alloc, and asks for huge pages for a large array.
[[nodiscard]] void* reallocate(void* memory, std::size_t bytes);

}  // namespace fano::detail
