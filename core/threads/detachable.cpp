#include "fano/core/threads/threads.hpp"

#ifdef _OPENMP
#include <future>
#include <new>
#include <system_error>
#include <thread>
#endif

namespace fano::detail::inline threads {

void run_detachable(const Execution& execution, std::function<void()> work) {
  check_stop(execution);
#ifdef _OPENMP
  if (may_stop(execution)) {
    std::packaged_task<void()> task(std::move(work));
    std::future<void> done = task.get_future();
    try {
      std::thread(std::move(task)).detach();
    } catch (const std::system_error&) {  // there is no room for its stack
      throw std::bad_alloc();
    }
    while (done.wait_for(stop_poll_interval) != std::future_status::ready) check_stop(execution);
    return done.get();
  }
#endif
  work();
}

}  // namespace fano::detail::inline threads
