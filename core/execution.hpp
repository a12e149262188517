// How a caller controls a long computation: its threads, its deadline, cancelling and progress.
//
// Stopping is cooperative. The work looks at the deadline and at `should_stop` between pieces, so
// it ends a little after either says so.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string_view>

namespace fano {

/// What kept a question from being decided.
enum class Obstacle {
  none,
  time,
  memory,
  open_problem,     ///< nobody knows the answer
  no_construction,  ///< the literature may have one
};

/// How a long computation runs. None of it changes the result of one that finishes.
struct Execution {
  /// 0 stands for OpenMP's default: every core, unless OMP_NUM_THREADS says otherwise.
  unsigned threads = 0;
  /// Once this time has passed, the work ends with Error::Cause::stopped.
  std::optional<std::chrono::steady_clock::time_point> deadline{};
  /// Called now and then from every thread. Returning true ends the work as the deadline does.
  std::function<bool()> should_stop{};
  /// Told the name of the current stage and the share of it that is done, by one thread at a time.
  std::function<void(std::string_view stage, double done)> on_progress{};
};

}  // namespace fano
