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
  /// Of a crash: how it ended.
  Packet message{};
  double seconds = 0;
};

struct Work {
  std::string_view stage;
  std::size_t count = 0;
  /// They are handed out in order.
  std::function<std::pair<Packet, Limits>(std::size_t)> request;
  std::function<void(std::size_t, const Reply&)> on_reply;
  /// After each few replies.
  std::function<void()> on_pause = [] {};
  /// How much of the whole each is; by default they are equal.
  std::function<double(std::size_t)> share{};
};

/// Each worker is told `setup`, followed by its number of threads. They add up to the execution's.
void run_workers(const std::string& program, const Packet& setup, const Work& work,
                 const Execution& execution);

}  // namespace fano::detail::batch
