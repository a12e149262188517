#include <cstddef>
#include <cstdint>

#include "exercise.hpp"

#ifndef FANO_FUZZ_FORMAT
#define FANO_FUZZ_FORMAT "any"
#endif

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fano::test::exercise({reinterpret_cast<const char*>(bytes), size}, FANO_FUZZ_FORMAT);
  return 0;
}
