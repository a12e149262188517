// The command's standard output and standard error: results, notes, progress, and last words at a
// time limit.
#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "fano/jobs/verbs/verbs.hpp"

namespace fano::command {

using namespace detail::fields;
using namespace detail::verbs;

/// Where a verb's words go, and the options that all verbs have. It shows progress on a terminal.
class Console {
 public:
  bool json = false;
  bool quiet = false;
  bool has_output_file = false;
  Execution execution;

  Console();
  ~Console() { clear_progress(); }

  /// Sets the deadline. If the work has not stopped half a second after it, the process is ended.
  void set_time_limit(double seconds);

  /// Results go to this file, and not to standard output. Refuses to replace any of `inputs`.
  void report_to(const std::string& path, std::span<const std::string> inputs = {});
  /// Ends the results; only now does their file appear.
  void finish();
  /// Ends them with word that the time is up. Any thread may call it.
  void give_up(std::string_view reason);

  [[nodiscard]] bool has_results() const { return has_results_; }

  /// A line of results.
  void print(std::string_view text);
  /// A line on standard error.
  void complain(std::string_view text);

  /// Its notes, and then its JSON or its text.
  void show(const Outcome& outcome, const Call& call);

 private:
  using Clock = std::chrono::steady_clock;

  void clear_progress();
  void show_progress(std::string_view stage, double done);

  std::recursive_mutex results_mutex_;
  detail::TextOutput results_;
  bool are_results_in_file_ = false;
  std::atomic<bool> has_results_ = false;
  bool has_finished_ = false;
  // The designs of one file mostly have the same notes, which are shown once.
  Notes last_notes_;

  std::mutex mutex_;
  std::string stage_;
  Clock::time_point stage_began_;
  Clock::time_point next_shown_;
  double done_ = 0;
  bool is_showing_ = false;
  // It comes last, so that it ends before what it uses.
  std::jthread backstop_;
};

}  // namespace fano::command
