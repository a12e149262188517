// What is known of Traces without running it. The Python module links only this.
#include "fano/core/error.hpp"
#include "fano/verifiers/traces/traces.hpp"

#define _Thread_local thread_local  // NOLINT(readability-identifier-naming): nauty's headers are C
#include <nauty.h>

void fano::detail::traces::require_room_for_traces(const Design& design) {
  const std::uint64_t vertices = design.point_count() + design.block_count();
  if (vertices > 1 << 24)
    throw Error(Error::Cause::limit, "a search stops at 2^24 points and blocks");
  // A rough allowance for the graph and for what Traces allocates.
  constexpr std::uint64_t bytes_a_vertex = 1024;
  constexpr std::uint64_t bytes_an_incidence = 64;
  require_memory(bytes_a_vertex * vertices + bytes_an_incidence * design.incidence_count(),
                 "the search");
}

std::string fano::detail::traces::nauty_version() {
  const std::string version = NAUTYVERSION;
  return version.substr(0, version.find(' '));
}
