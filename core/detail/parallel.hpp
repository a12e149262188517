// The only code that talks to OpenMP. An exception thrown by any thread stops the others and
// reaches the caller, and the deadline is checked between pieces of work.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "fano/core/blocks.hpp"
#include "fano/core/execution.hpp"

namespace fano::detail {

[[nodiscard]] unsigned thread_count(const Execution& execution);

/// Throws Error::Cause::stopped if the deadline has passed or a stop was requested.
void check_stop(const Execution& execution);

void report_progress(const Execution& execution, std::string_view stage, double done);

/// How many average blocks of `source` hold about that many incidences; at least 1.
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

 private:
  const Execution* execution_;
  std::uint64_t count_;
  std::uint64_t grain_;
  std::string_view stage_;
  unsigned workers_;
};

/// Streams pieces through a ring of slots: `fetch` and `finish` take one piece at a time, in order,
/// and `work` takes many at once. Memory is that of the slots, however long the stream.
struct Pipeline {
  unsigned workers = 1;
  std::function<bool(unsigned slot)> fetch;  ///< false at the end of the stream
  std::function<void(unsigned slot, unsigned worker)> work;
  std::function<void(unsigned slot)> finish;

  [[nodiscard]] unsigned slots() const noexcept { return workers == 1 ? 1 : 2 * workers + 2; }

  void run(const Execution& execution) const;
};

}  // namespace fano::detail
