// Parallel loops and pipelines, and the deadline that they and the searches keep. This is the only
// code that talks to OpenMP; built without it, everything runs on the calling thread.
//
// A Loop is for work that can be cut into independent pieces, and a Pipeline for a stream that must
// be read and written in order. In both, an exception thrown by any thread stops the others and
// reaches the caller, and the deadline is checked between pieces. Effort does that check for a
// search, which has no pieces.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <string_view>

#include "fano/core/blocks.hpp"
#include "fano/core/error.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail::inline threads {

/// How many threads to use. It is 1 inside a parallel loop, so that loops never nest.
[[nodiscard]] unsigned thread_count(const Execution& execution);

/// Throws Error::Cause::stopped if the deadline has passed or a stop was requested.
void check_stop(const Execution& execution);

/// Runs `work`, and returns false if a stop ended it early. Any other error passes through.
bool until_stopped(const std::function<void()>& work);

[[nodiscard]] inline bool may_stop(const Execution& execution) {
  return execution.deadline || execution.should_stop;
}

/// How often a thread that is only waiting checks whether it should stop.
inline constexpr std::chrono::milliseconds stop_poll_interval{20};

/// Runs work that cannot be interrupted, such as a call into another library. If a stop is
/// possible, the work gets a thread of its own while the caller waits. On a stop, this throws and
/// leaves that thread to finish by itself. So `work` must own everything that it uses.
void run_detachable(const Execution& execution, std::function<void()> work);

/// The obstacle that an error stands for: time for a stop, memory for a limit, and otherwise none.
[[nodiscard]] Obstacle obstacle_of(const Error& error);

/// Passes the share that is `done` to the caller's on_progress. An empty `stage` reports nothing.
void report_progress(const Execution& execution, std::string_view stage, double done);

/// How many blocks of average size hold about `incidences` incidences; at least 1. This is the
/// usual grain of a Loop over blocks.
[[nodiscard]] std::uint64_t blocks_holding(const BlockSource& source,
                                           std::uint64_t incidences = 1 << 17);

/// A loop over 0..count in pieces of `grain`, handed out in increasing order. A loop of one piece
/// starts no thread, which keeps small jobs cheap.
class Loop {
 public:
  using Body = std::function<void(std::uint64_t first, std::uint64_t last, unsigned worker)>;

  /// A loop with a `stage` reports its progress under that name.
  Loop(const Execution& execution, std::uint64_t count, std::uint64_t grain,
       std::string_view stage = {});

  /// `worker` is below this, so it can index scratch space.
  [[nodiscard]] unsigned workers() const noexcept { return workers_; }

  void run(const Body& body) const;

  /// Calls `visit` with each index, for work that needs to know neither its piece nor its worker.
  template <typename Visit>
  void each(Visit visit) const {
    run([&](std::uint64_t first, std::uint64_t last, unsigned) {
      for (std::uint64_t index = first; index < last; ++index) visit(index);
    });
  }

 private:
  const Execution* execution_;
  std::uint64_t count_;
  std::uint64_t grain_;
  std::string_view stage_;
  unsigned workers_;
};

/// Guards what the threads of a loop share. Built without threads, it asks nothing of the system.
class LoopMutex {
 public:
  void lock();
  void unlock();

 private:
  [[maybe_unused]] std::mutex mutex_;
};

/// Runs independent tasks. A single task gets every thread, and several get one thread each. Every
/// task is started even after the deadline, and must check that itself, so that each can report
/// that it ran out of time.
void for_each_task(std::size_t count, const Execution& execution, std::string_view stage,
                   const std::function<void(std::size_t, const Execution&)>& task);

/// Streams pieces through a ring of slots: `fetch` and `finish` take one piece at a time, in order,
/// and `work` takes many at once. Memory is that of the slots, however long the stream.
struct Pipeline {
  unsigned workers = 1;
  std::function<bool(unsigned slot)> fetch;  ///< false at the end of the stream
  std::function<void(unsigned slot, unsigned worker)> work;
  std::function<void(unsigned slot)> finish;

  /// Twice the workers and two more, so that one slow piece does not at once leave the others idle.
  [[nodiscard]] unsigned slots() const noexcept { return workers == 1 ? 1 : 2 * workers + 2; }

  void run(const Execution& execution) const;
};

// Searches share out their work in steps and not in seconds, so that one which finishes gives the
// same result on every machine.

/// The time limit of a search that was given no deadline.
inline constexpr int default_search_seconds = 10;

[[nodiscard]] std::chrono::steady_clock::time_point deadline_in(double seconds);
[[nodiscard]] double seconds_since(std::chrono::steady_clock::time_point start);
[[nodiscard]] Execution with_default_deadline(Execution execution,
                                              int seconds = default_search_seconds);

/// Counts the steps of one thread. Now and then it checks the deadline, and reports as progress the
/// share of the time that is gone.
class Effort {
 public:
  Effort(const Execution& execution, std::string_view stage);

  [[nodiscard]] const Execution& execution() const { return *execution_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }

  void spend(std::uint64_t steps) {
    spent_ += steps;
    if (spent_ >= next_check_) check();
  }

  /// Runs `work`, and breaks it off after about `steps` steps, by an exception from spend().
  /// Returns true if it finished. Calls must not be nested.
  template <typename Work>
  bool within(std::uint64_t steps, Work work) {
    allow(spent_ + steps);
    bool finished = true;
    try {
      work();
    } catch (const Spent&) {
      finished = false;
    }
    allow(unlimited);
    return finished;
  }

 private:
  struct Spent {};
  static constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

  void allow(std::uint64_t total);
  void check();

  const Execution* execution_;
  std::string_view stage_;
  std::chrono::steady_clock::time_point began_;
  std::uint64_t spent_ = 0;
  std::uint64_t allowed_ = unlimited;
  std::uint64_t next_check_ = 0;
};

}  // namespace fano::detail::inline threads
