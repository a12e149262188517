// Calls Traces in a way that can be stopped, and that is safe from several threads.
//
// Traces is C. It reports automorphisms to a plain function, keeps state between calls, and has one
// flag that ends every search in the process. So a search that may be stopped runs on a thread of
// its own and owns all its data. A caller who is stopped returns at once, and leaves the search to
// end.
#include "fano/verifiers/traces/traces.hpp"

#include <atomic>
#include <memory>
#include <mutex>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"

#define _Thread_local thread_local  // NOLINT(readability-identifier-naming): nauty's headers are C
#include <naurng.h>
#include <traces.h>

namespace fano::detail::traces {
namespace {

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

// Everything that one search uses. It is shared with the search's thread, which may outlive the
// caller.
struct Search {
  Graph graph;
  std::size_t points = 0;
  // nauty's `lab` and `ptn`: the vertices by colour, and 0 at the last of each colour.
  std::vector<int> labels, goes_on;
  TracesResult result;
  std::atomic<bool> is_abandoned = false;
  bool has_lost_a_generator = false;
};

// Traces passes its callback no pointer of ours, so collect() finds its search through this.
thread_local Search* current_search = nullptr;

void collect(int /*count*/, int* permutation, int /*size*/) noexcept {
  try {
    current_search->result.generators.emplace_back(permutation,
                                                   permutation + current_search->points);
  } catch (const std::exception&) {  // none may cross Traces, which is C
    current_search->has_lost_a_generator = true;
  }
}

// Lets `change` alter the list of running searches, or abandon one. nauty has one flag that ends
// the searches of every thread. It is raised only while all of them are abandoned, so that no
// caller's stop costs another its work.
void change_running(const std::function<void(std::vector<const Search*>&)>& change) {
  // These are never destroyed, because an abandoned search may outlast main().
  static std::mutex& mutex = *new std::mutex;
  static std::vector<const Search*>& running = *new std::vector<const Search*>;
  const std::scoped_lock lock(mutex);
  change(running);
  const auto is_abandoned = [](const Search* search) { return search->is_abandoned.load(); };
  nauty_kill_request = !running.empty() && std::ranges::all_of(running, is_abandoned) ? 1 : 0;
}

void run(Search& search) {
#if HAVE_TLS
  thread_local WorkSpace space;
#else
  // This nauty keeps its state in globals, so threads take turns.
  static WorkSpace& space = *new WorkSpace;
  static std::mutex& only_caller = *new std::mutex;
  const std::scoped_lock turn(only_caller);
#endif
  sparsegraph view = search.graph.view();
  std::vector<int> orbits(search.labels.size());
  DEFAULTOPTIONS_TRACES(options);
  options.getcanon = TRUE;
  options.defaultptn = FALSE;
  options.userautomproc = collect;
  TracesStats stats{};
  // Traces makes random choices. The same seed each time gives the same generators.
  ran_init(1);
  change_running([&](auto& running) { running.push_back(&search); });
  current_search = &search;
  Traces(&view, search.labels.data(), search.goes_on.data(), orbits.data(), &options, &stats,
         &space.canonical);
  current_search = nullptr;
  change_running([&](auto& running) { std::erase(running, &search); });
  if (search.is_abandoned) return;
  if (search.has_lost_a_generator) throw std::bad_alloc();
  if (stats.errstatus != 0) fail_own_check("Traces ended before it was done");
  search.result.order.assign(search.labels.begin(), search.labels.end());
  search.result.orbits.assign(orbits.begin(), orbits.end());
  search.result.mantissa = stats.grpsize1;
  search.result.exponent = stats.grpsize2;
}

}  // namespace

TracesResult run_traces(const Design& design, const Design& blocks_on,
                        const std::vector<std::uint32_t>& order, const std::vector<bool>& ends,
                        const Execution& execution) {
  require_room_for_traces(design);
  const auto search = std::make_shared<Search>();
  search->graph.neighbours.reserve(2 * design.incidence_count() + 1);
  search->graph.add_vertices(blocks_on, design.point_count());
  search->graph.add_vertices(design, 0);
  search->points = design.point_count();
  search->labels.assign(order.begin(), order.end());
  for (const bool is_last : ends) search->goes_on.push_back(is_last ? 0 : 1);
  try {
    run_detachable(execution, [search] { run(*search); });
  } catch (...) {
    change_running([&](auto&) { search->is_abandoned = true; });
    throw;
  }
  return std::move(search->result);
}

}  // namespace fano::detail::traces
