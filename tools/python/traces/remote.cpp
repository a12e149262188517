// run_traces() for the module. Each thread has a helper, which a stop simply kills.
#include <dlfcn.h>
#include <poll.h>

#include <array>
#include <filesystem>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/processes/processes.hpp"
#include "fano/verifiers/traces/traces.hpp"

#include "wire.hpp"

namespace fano::detail::traces {
namespace {

using python::get;
using python::put;

std::string helper_beside_module() {
  Dl_info module{};
  dladdr(reinterpret_cast<void*>(&helper_beside_module), &module);
  return std::filesystem::path(module.dli_fname).replace_filename("fano-traces");
}

traces::TracesResult answer_of(processes::Child& helper, const Execution& execution) {
  std::string received;
  std::size_t used = 0;
  const auto fill = [&](void* room, std::size_t bytes) {
    while (received.size() < used + bytes) {
      check_stop(execution);
      pollfd waiting{helper.socket(), POLLIN};
      if (poll(&waiting, 1, stop_poll_interval.count()) > 0 && !helper.receive(received))
        throw Error(Error::Cause::limit,
                    fmt::format("the search was too large for this machine: Traces ended with {}",
                                helper.finish()));
    }
    std::memcpy(room, received.data() + std::exchange(used, used + bytes), bytes);
  };
  const auto figures = get<double>(fill);
  traces::TracesResult result{.order = get<std::uint32_t>(fill),
                              .orbits = get<std::uint32_t>(fill),
                              .mantissa = figures[0],
                              .exponent = static_cast<int>(figures[1])};
  result.generators.resize(static_cast<std::size_t>(figures[2]));
  for (Permutation& generator : result.generators) generator = get<Point>(fill);
  return result;
}

}  // namespace

traces::TracesResult run_traces(const Design& design, const Design& /*blocks_on*/,
                                const std::vector<std::uint32_t>& order,
                                const std::vector<bool>& ends, const Execution& execution) {
  traces::require_room_for_traces(design);
  thread_local std::optional<processes::Child> helper;
  if (!helper) helper.emplace(std::vector{helper_beside_module()}, "", true);
  std::string question;
  put<std::uint64_t>(question, std::array{design.point_count()});
  put(question, design.offsets());
  put(question, design.incidences());
  put<std::uint32_t>(question, order);
  put<char>(question, std::vector<char>(ends.begin(), ends.end()));
  helper->send(question);
  try {
    return answer_of(*helper, execution);
  } catch (...) {
    helper.reset();
    throw;
  }
}

}  // namespace fano::detail::traces
