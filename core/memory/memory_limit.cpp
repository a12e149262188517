// How much more memory this process may take. A job under Slurm or in a container has far less than
// its machine, and is killed without a word if it takes more.
#include <fmt/core.h>
#include <unistd.h>

#include <limits>

#include "fano/core/error.hpp"
#include "fano/core/memory/memory.hpp"

#ifndef FANO_PORTABLE
#include <sys/resource.h>

#include <fstream>
#endif

namespace fano::detail::inline memory {
namespace {

// A number of bytes that may still be taken, and which limit sets it, in words for a message.
struct Room {
  std::uint64_t bytes;
  std::string_view set_by;
};

// The room under the tightest limit. Each limit is compared with the measure that it applies to.
Room least_room([[maybe_unused]] bool counts_what_is_held = true) {
  const auto page = static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  const std::uint64_t installed = page * sysconf(_SC_PHYS_PAGES);
  Room least{installed, "this machine"};
#ifndef FANO_PORTABLE
  const auto lower_to = [&](std::uint64_t limit, std::uint64_t pages, std::string_view set_by) {
    const std::uint64_t left = limit - std::min(limit, pages * page);
    if (left < least.bytes) least = {left, set_by};
  };
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::uint64_t data = 0;
  // statm counts pages: mapped, resident, three numbers that are not needed, and then data.
  if (counts_what_is_held)
    std::ifstream("/proc/self/statm") >> mapped >> resident >> data >> data >> data >> data;
  lower_to(installed, resident, "this machine");
  lower_to(cgroup_memory_limit(""), resident, "the limit of this job or container (its cgroup)");
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0)
    lower_to(limit.rlim_cur, mapped, "the limit of this process (ulimit -v)");
  if (getrlimit(RLIMIT_DATA, &limit) == 0)
    lower_to(limit.rlim_cur, data, "the limit of this process (ulimit -d)");
#endif
  return least;
}

std::string in_megabytes_or_more(std::uint64_t bytes) {
  const double megabytes = static_cast<double>(bytes) / 1e6;
  return megabytes < 1000 ? fmt::format("{:.0f} MB", megabytes)
                          : fmt::format("{:.1f} GB", megabytes / 1000);
}

}  // namespace

#ifndef FANO_PORTABLE
std::uint64_t cgroup_memory_limit(const std::string& root) {
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  // Each line is "number:controllers:path". Version 2 of cgroups, the unified one, lists no
  // controllers, and has another name for the file with the limit.
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, path; std::getline(groups, number, ':') &&
                                              std::getline(groups, controllers, ':') &&
                                              std::getline(groups, path);) {
    const bool is_unified = controllers.empty();
    if (!is_unified && controllers.find("memory") == std::string::npos) continue;
    // Walk up to the root, since Slurm sets the limit on a group above that of the task. A file
    // that is missing, or says "max", gives no number and sets no limit.
    for (path += '/'; !path.empty();) {
      path.pop_back();
      std::ifstream file(fmt::format("{}/sys/fs/cgroup/{}{}/memory.{}", root, controllers, path,
                                     is_unified ? "max" : "limit_in_bytes"));
      if (std::uint64_t limit = 0; file >> limit) least = std::min(least, limit);
      path.resize(path.rfind('/') + 1);
    }
  }
  return least;
}
#endif

std::uint64_t allowed_memory() { return least_room(false).bytes; }

std::uint64_t available_memory() { return least_room().bytes; }

void require_memory(std::uint64_t bytes, std::string_view what) {
  // Asking the system takes longer than a small job does.
  constexpr std::uint64_t worth_asking = 1 << 24;
  if (bytes < worth_asking) return;
  const Room room = least_room();
  if (bytes <= room.bytes) return;
  throw Error(Error::Cause::limit,
              Message("{what} needs {needed} of memory, and {limit} leaves {left}", what,
                      in_megabytes_or_more(bytes), room.set_by, in_megabytes_or_more(room.bytes)));
}

}  // namespace fano::detail::inline memory
