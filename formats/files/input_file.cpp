// Opens a file or standard input for reading. A pipe may stay silent
// for ever, so it is polled in short waits, between which a stop or a deadline is noticed.
#include <poll.h>
#include <sys/stat.h>

#include "fano/core/messages/messages.hpp"
#include "fano/core/platform/platform.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {
namespace {

[[noreturn]] void cannot_read(const std::string& name, int code) {
  refuse_input(name, 0, "cannot be read: " + std::generic_category().message(code));
}

}  // namespace

text::Input open_input(const std::string& path, const Execution& execution) {
  const std::string name = path == "-" ? "<stdin>" : path;
  // Without O_NONBLOCK, opening a named pipe would wait for its writer.
  const auto file = std::make_shared<Descriptor>(
      path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file->get() < 0 || fstat(file->get(), &status) != 0) cannot_read(name, errno);
  widen_pipe(file->get());
  const auto source = [file, name, execution,
                       may_wait = !S_ISREG(status.st_mode)](std::span<char> out) {
    const int patience = may_stop(execution) ? static_cast<int>(stop_poll_interval.count()) : -1;
    while (true) {
      check_stop(execution);
      if (pollfd ready{file->get(), POLLIN, 0}; may_wait && poll(&ready, 1, patience) <= 0)
        continue;
      const ssize_t got = ::read(file->get(), out.data(), out.size());
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR && errno != EAGAIN) cannot_read(name, errno);
    }
  };
  const bool sized = S_ISREG(status.st_mode) && status.st_size > 0;
  return {name, source, sized ? std::optional<std::uint64_t>(status.st_size) : std::nullopt};
}

}  // namespace fano::detail::files
