// Deadlines, and the counting of a search's steps. Reading the clock costs far more than a step, so
// Effort::spend() only adds and compares, and check() does the rest at long intervals.
#include <algorithm>

#include "fano/core/threads/threads.hpp"

namespace fano::detail::inline threads {

using Clock = std::chrono::steady_clock;

Clock::time_point deadline_in(double seconds) {
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
}

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Execution with_default_deadline(Execution execution, int seconds) {
  if (!execution.deadline) execution.deadline = deadline_in(seconds);
  return execution;
}

Effort::Effort(const Execution& execution, std::string_view stage)
    : execution_(&execution), stage_(stage), began_(Clock::now()) {}

void Effort::allow(std::uint64_t total) {
  allowed_ = total;
  next_check_ = std::min(next_check_, allowed_);
}

void Effort::check() {
  constexpr std::uint64_t steps_between_checks = 1 << 18;
  if (spent_ >= allowed_) throw Spent{};
  next_check_ = std::min(spent_ + steps_between_checks, allowed_);
  check_stop(*execution_);
  if (!execution_->deadline) return;
  using Seconds = std::chrono::duration<double>;
  report_progress(*execution_, stage_,
                  Seconds(Clock::now() - began_) / Seconds(*execution_->deadline - began_));
}

}  // namespace fano::detail::inline threads
