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

/// What a worker is told about one item. With no id, it is only to count the structures of the
/// file.
struct Assignment {
  std::uint64_t job = 0;
  std::string id{}, plain_id{};
  /// Among the structures of a file, from 0.
  std::uint64_t index = 0;
  std::uint64_t count = 1;
  Limits limits{};
  std::vector<std::string> words{};

  [[nodiscard]] Packet message() const;
  [[nodiscard]] static Assignment from(const Packet& message);
};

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
  /// Gives the request with this index. Requests are handed out in order.
  std::function<Assignment(std::size_t)> request;
  std::function<void(std::size_t, const Reply&)> on_reply;
  /// Called after each poll of the workers, whether or not any has replied.
  std::function<void()> on_pause = [] {};
  /// The estimated cost of a request, for progress. By default all are equal.
  std::function<std::uint64_t(std::size_t)> cost = [](std::size_t) { return 1; };
};

/// Runs all the requests. Each worker is told `setup`, followed by its number of threads. The
/// execution's threads are divided among the workers.
void run_workers(const std::string& program, const Packet& setup, const Work& work,
                 const Execution& execution);

/// A worker's side, on standard input and output, until the run closes them.
void serve();

}  // namespace fano::detail::batch
