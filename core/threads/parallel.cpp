// Loop and Pipeline, on OpenMP's threads.
//
// A loop's threads each take the next piece from one atomic counter, so uneven pieces balance out.
// A pipeline's threads have no fixed roles: each does whichever stage is ready. Piece n uses slot n
// modulo the number of slots, and is not fetched until that slot's last piece is finished. Only one
// thread fetches, and one finishes, at a time, which keeps both in order.
#include <algorithm>
#include <atomic>
#include <exception>

#include "fano/core/threads/threads.hpp"

#ifdef _OPENMP
#include <omp.h>

#include <condition_variable>
#include <mutex>
#endif

namespace fano::detail::inline threads {

#ifdef _OPENMP
namespace {

// Runs `task` on each of up to `workers` threads. OpenMP may grant fewer, so the tasks must draw
// their work from a shared queue. No exception may leave a parallel region, so the first is kept
// and thrown again afterwards, and `abandon` tells the other threads to give up.
void run_team(unsigned workers, const std::function<void(unsigned)>& task,
              const std::function<void()>& abandon) {
  std::exception_ptr failure;
  std::once_flag first_failure;
#pragma omp parallel num_threads(workers)
  {
    try {
      task(static_cast<unsigned>(omp_get_thread_num()));
    } catch (...) {
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
      abandon();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

// The shared state of a running pipeline. The mutex guards that state, and is released while a
// stage runs. Idle threads sleep rather than spin, since the other end of a pipe needs the cores
// too.
class PipelineRun {
 public:
  PipelineRun(const Pipeline& stages, const Execution& execution)
      : stages_(&stages), execution_(&execution), worked_(stages.slots(), false) {}

  void take_part(unsigned worker) {
    std::unique_lock lock(mutex_);
    while (!abandoned_ && !(ended_ && finished_ == fetched_)) {
      // Finishing comes first, since it frees a slot.
      if (!finishing_ && worked_[slot_of(finished_)]) {
        finish_one(lock);
      } else if (!fetching_ && !ended_ && fetched_ - finished_ < worked_.size()) {
        fetch_and_work(lock, worker);
      } else {
        changed_.wait(lock);
      }
    }
  }

  void abandon() {
    const std::scoped_lock lock(mutex_);
    abandoned_ = true;
    changed_.notify_all();
  }

 private:
  [[nodiscard]] unsigned slot_of(std::uint64_t piece) const {
    return static_cast<unsigned>(piece % worked_.size());
  }

  void finish_one(std::unique_lock<std::mutex>& lock) {
    const unsigned slot = slot_of(finished_);
    finishing_ = true;
    lock.unlock();
    stages_->finish(slot);
    lock.lock();
    finishing_ = false;
    worked_[slot] = false;
    ++finished_;
    changed_.notify_all();
  }

  void fetch_and_work(std::unique_lock<std::mutex>& lock, unsigned worker) {
    const unsigned slot = slot_of(fetched_);
    fetching_ = true;
    lock.unlock();
    check_stop(*execution_);
    const bool more = stages_->fetch(slot);
    lock.lock();
    fetching_ = false;
    ended_ = !more;
    changed_.notify_all();
    if (!more) return;
    ++fetched_;
    lock.unlock();
    stages_->work(slot, worker);
    lock.lock();
    worked_[slot] = true;
  }

  const Pipeline* stages_;
  const Execution* execution_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<bool> worked_;  // for each slot, whether its piece is ready to be finished
  std::uint64_t fetched_ = 0;
  std::uint64_t finished_ = 0;
  bool fetching_ = false;
  bool finishing_ = false;
  bool ended_ = false;
  bool abandoned_ = false;
};

}  // namespace

unsigned thread_count(const Execution& execution) {
  if (omp_in_parallel() != 0) return 1;
  return execution.threads != 0 ? execution.threads : static_cast<unsigned>(omp_get_max_threads());
}

void LoopMutex::lock() { mutex_.lock(); }
void LoopMutex::unlock() { mutex_.unlock(); }
#else
unsigned thread_count(const Execution& /*execution*/) { return 1; }

void LoopMutex::lock() {}
void LoopMutex::unlock() {}
#endif

Obstacle obstacle_of(const Error& error) {
  if (error.cause() == Error::Cause::stopped) return Obstacle::time;
  return error.cause() == Error::Cause::limit ? Obstacle::memory : Obstacle::none;
}

void check_stop(const Execution& execution) {
  if (execution.deadline && std::chrono::steady_clock::now() >= *execution.deadline) {
    throw Error(Error::Cause::stopped, Message("the time limit passed before the work was done"));
  }
  if (execution.should_stop && execution.should_stop()) {
    throw Error(Error::Cause::stopped, Message("stopped before the work was done"));
  }
}

bool until_stopped(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    if (error.cause() != Error::Cause::stopped) throw;
    return false;
  }
}

void report_progress(const Execution& execution, std::string_view stage, double done) {
  if (execution.on_progress && !stage.empty())
    execution.on_progress(stage, std::clamp(done, 0.0, 1.0));
}

std::uint64_t blocks_holding(const BlockSource& source, std::uint64_t incidences) {
  const std::uint64_t blocks = std::max<std::uint64_t>(source.block_count(), 1);
  return std::max<std::uint64_t>(incidences / (source.incidence_count() / blocks + 1), 1);
}

Loop::Loop(const Execution& execution, std::uint64_t count, std::uint64_t grain,
           std::string_view stage)
    : execution_(&execution),
      count_(count),
      grain_(std::max<std::uint64_t>(grain, 1)),
      stage_(stage),
      workers_(static_cast<unsigned>(
          std::clamp<std::uint64_t>((count + grain_ - 1) / grain_, 1, thread_count(execution)))) {}

void Loop::run(const Body& body) const {
  std::atomic<std::uint64_t> next = 0;
  const auto task = [&](unsigned worker) {
    for (auto first = next.fetch_add(grain_); first < count_; first = next.fetch_add(grain_)) {
      check_stop(*execution_);
      if (worker == 0) {
        report_progress(*execution_, stage_,
                        static_cast<double>(first) / static_cast<double>(count_));
      }
      body(first, std::min(first + grain_, count_), worker);
    }
  };
#ifdef _OPENMP
  if (workers_ > 1) return run_team(workers_, task, [&] { next = count_; });
#endif
  task(0);
}

void for_each_task(std::size_t count, const Execution& execution, std::string_view stage,
                   const std::function<void(std::size_t, const Execution&)>& task) {
  if (count == 1) return task(0, execution);
  const Execution outer{.threads = execution.threads, .on_progress = execution.on_progress};
  const Execution inner{1, execution.deadline, execution.should_stop};
  Loop(outer, count, 1, stage).each([&](std::uint64_t index) { task(index, inner); });
}

void Pipeline::run(const Execution& execution) const {
#ifdef _OPENMP
  if (workers > 1) {
    PipelineRun state(*this, execution);
    return run_team(
        workers, [&](unsigned worker) { state.take_part(worker); }, [&] { state.abandon(); });
  }
#endif
  for (check_stop(execution); fetch(0); check_stop(execution)) {
    work(0, 0);
    finish(0);
  }
}

}  // namespace fano::detail::inline threads
