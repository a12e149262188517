#include "fano/verifiers/symmetry/detail/traces.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "fano/core/error.hpp"
#include "fano/core/threads/threads.hpp"

#define _Thread_local thread_local  // NOLINT(readability-identifier-naming): nauty's headers are C
#include <naurng.h>
#include <traces.h>

#include <cmath>

namespace fano::detail {
namespace {

bool is_stopped(const Execution* execution) {
  return (execution->deadline && std::chrono::steady_clock::now() >= *execution->deadline) ||
         (execution->should_stop && execution->should_stop());
}

// nauty has one flag that stops every thread. This raises it while a running call is overdue; the
// other calls then start again.
class Watchdog {
 public:
  static Watchdog& instance() {
    static Watchdog watchdog;
    return watchdog;
  }

  void watch(const Execution* execution) {
    const std::scoped_lock lock(mutex_);
    watched_.push_back(execution);
  }

  void release(const Execution* execution) {
    const std::scoped_lock lock(mutex_);
    watched_.erase(std::ranges::find(watched_, execution));
    update();
  }

 private:
  void update() { nauty_kill_request = std::ranges::any_of(watched_, is_stopped) ? 1 : 0; }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::vector<const Execution*> watched_;
  std::jthread thread_{[this](const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (!wake_.wait_for(lock, stop, std::chrono::milliseconds(20),
                           [&] { return stop.stop_requested(); }))
      update();
  }};
};

struct Collector {
  std::vector<Permutation>* generators;
  std::size_t points;
  bool has_failed = false;
};
thread_local Collector* collector = nullptr;

void collect(int /*count*/, int* permutation, int /*size*/) noexcept {
  try {
    collector->generators->emplace_back(permutation, permutation + collector->points);
  } catch (const std::exception&) {  // none may cross Traces, which is C
    collector->has_failed = true;
  }
}

struct Graph {
  std::vector<std::size_t> starts;
  std::vector<int> degrees;
  std::vector<int> neighbours;

  void add_vertices(const Design& rows, std::uint64_t offset) {
    for (std::uint64_t row = 0; row < rows.block_count(); ++row) {
      starts.push_back(neighbours.size());
      degrees.push_back(static_cast<int>(rows[row].size()));
      for (const Point other : rows[row]) neighbours.push_back(static_cast<int>(offset + other));
    }
  }

  sparsegraph view() {
    return {neighbours.size(),
            starts.data(),
            static_cast<int>(starts.size()),
            degrees.data(),
            neighbours.data(),
            nullptr,
            starts.size(),
            degrees.size(),
            neighbours.size(),
            0};
  }
};

// Traces keeps its work space from call to call.
struct WorkSpace {
  WorkSpace() = default;
  WorkSpace(const WorkSpace&) = delete;
  WorkSpace& operator=(const WorkSpace&) = delete;
  ~WorkSpace() {
    SG_FREE(canonical);
    traces_freedyn();
    schreier_freedyn();
    nausparse_freedyn();
  }

  sparsegraph canonical{};
};

}  // namespace

TracesResult run_traces(const Design& design, const Design& blocks_on,
                        const std::vector<std::uint32_t>& order, const std::vector<bool>& ends,
                        const Execution& execution) {
  constexpr std::size_t most_vertices = 1 << 24;
  if (order.size() > most_vertices)
    throw Error(Error::Cause::limit, "a search stops at 2^24 points and blocks");
  require_memory(1024 * order.size() + 64 * design.incidence_count(), "the search");
  Graph graph;
  graph.neighbours.reserve(2 * design.incidence_count() + 1);
  graph.add_vertices(blocks_on, design.point_count());
  graph.add_vertices(design, 0);
  sparsegraph view = graph.view();
#if HAVE_TLS
  thread_local WorkSpace space;
#else
  // This nauty keeps its state in globals, so threads take turns.
  static WorkSpace space;
  static std::timed_mutex only_caller;
  std::unique_lock turn(only_caller, std::defer_lock);
  while (!turn.try_lock_for(std::chrono::milliseconds(20))) check_stop(execution);
#endif
  const bool may_stop = execution.deadline || execution.should_stop;
  for (;;) {
    check_stop(execution);
    TracesResult result;
    Collector sink{&result.generators, design.point_count()};
    collector = &sink;
    std::vector<int> labels(order.begin(), order.end());
    std::vector<int> goes_on(order.size());
    std::vector<int> orbits(order.size());
    std::transform(ends.begin(), ends.end(), goes_on.begin(), std::logical_not());
    DEFAULTOPTIONS_TRACES(options);
    options.getcanon = TRUE;
    options.defaultptn = FALSE;
    options.userautomproc = collect;
    TracesStats stats{};
    ran_init(1);
    if (may_stop) Watchdog::instance().watch(&execution);
    Traces(&view, labels.data(), goes_on.data(), orbits.data(), &options, &stats, &space.canonical);
    if (may_stop) Watchdog::instance().release(&execution);
    collector = nullptr;
    if (sink.has_failed) throw std::bad_alloc();
    if (stats.errstatus != 0) continue;
    result.order.assign(labels.begin(), labels.end());
    result.orbits.assign(orbits.begin(), orbits.end());
    result.mantissa = stats.grpsize1;
    result.exponent = stats.grpsize2;
    return result;
  }
}

std::string nauty_version() {
  const std::string version = NAUTYVERSION;
  return version.substr(0, version.find(' '));
}

}  // namespace fano::detail
