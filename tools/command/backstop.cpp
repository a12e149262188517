// The one guarantee behind --time-limit: it ends the process if the work of any verb overruns that.
// Work normally notices the deadline and stops by itself, but it cannot while it is blocked in a
// read or inside a library. So a thread waits until a little after the deadline. Unless it has been
// cancelled by then, it reports, gives up the unfinished files, and exits with the status
// "undecided".
#include <condition_variable>
#include <cstdlib>

#include "fano/core/threads/threads.hpp"

#include "console.hpp"

namespace fano::command {

void Console::set_time_limit(double seconds) {
  execution.deadline = detail::deadline_in(seconds);
  backstop_ = std::jthread([this, deadline = *execution.deadline](const std::stop_token& stop) {
    // The time that the work has, after the deadline, to stop by itself.
    constexpr std::chrono::milliseconds grace{500};
    constexpr double seconds_for_last_words = 0.15;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    if (std::condition_variable_any().wait_until(lock, stop, deadline + grace,
                                                 [&] { return stop.stop_requested(); }))
      return;
    try {
      // The last words may block on a pipe that nobody reads, so they have a deadline of their own.
      detail::run_detachable({.deadline = detail::deadline_in(seconds_for_last_words)},
                             [this] { give_up("the time limit passed before the work was done"); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the status says it all
    }
    detail::give_up_on_files();
    std::_Exit(static_cast<int>(Status::undecided));
  });
}

}  // namespace fano::command
