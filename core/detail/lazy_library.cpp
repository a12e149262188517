#include "fano/core/detail/lazy_library.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include "fano/core/error.hpp"

namespace fano::detail {

void* find_symbol(const char* file, const char* symbol) {
  void* const library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
  void* const address = library == nullptr ? nullptr : dlsym(library, symbol);
  if (address != nullptr) return address;
  throw Error(Error::Cause::usage,
              fmt::format("this needs the system library {}; install it ({})", file, dlerror()));
}

}  // namespace fano::detail
