// Items run in other processes, which can be killed at a limit and whose crash harms no other item.
// They are started by exec, since a bare fork hangs once OpenMP has run.
#pragma once

#include "fano/jobs/batch/detail/plan.hpp"

namespace fano::detail::batch {

/// What passes between a run and its workers. No field holds a zero byte.
using Packet = std::vector<std::string>;

[[nodiscard]] std::string packed(const Packet& message);
/// Takes the first message off `bytes`, if all of it is there.
[[nodiscard]] std::optional<Packet> take_message(std::string_view& bytes);

struct Reply {
  enum class Ending : std::uint8_t { answered, time, memory, crash };

  Ending ending = Ending::answered;
  /// The worker's answer. After a crash, its one field says how the process ended.
  Packet message{};
  double seconds = 0;
};

struct Work {
  std::string_view stage;
  std::size_t count = 0;
  /// Gives the request with this index, and its limits. Requests are handed out in order.
  std::function<std::pair<Packet, Limits>(std::size_t)> request;
  std::function<void(std::size_t, const Reply&)> on_reply;
  /// Called after each poll of the workers, whether or not any has replied.
  std::function<void()> on_pause = [] {};
  /// The fraction of the whole work that a request is, for progress. By default all are equal.
  std::function<double(std::size_t)> share{};
};

/// Runs all the requests. Each worker is told `setup`, followed by its number of threads. The
/// execution's threads are divided among the workers.
void run_workers(const std::string& program, const Packet& setup, const Work& work,
                 const Execution& execution);

}  // namespace fano::detail::batch
