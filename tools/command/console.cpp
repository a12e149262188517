// Where the command's words go. Results go to standard output or to the report's file. Notes,
// complaints and the progress bar go to standard error, and so does an answer when standard output
// is taken by a design. The backstop's thread may also print, so the results are written under a
// lock, and nothing is added to them after finish().
#include "console.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "fano/core/messages/messages.hpp"

namespace fano::command {
namespace {

// The progress line is padded to this width, so that it covers the one before.
constexpr int line_width = 72;

// Work that ends sooner than this shows no progress bar.
constexpr std::chrono::milliseconds delay_before_progress{400};

constexpr std::chrono::milliseconds time_between_redraws{100};

void write_error(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

// A unit is used up to one and a half of the next: 90 seconds, and 90 minutes.
std::string time_left(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60)
                        : fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace

Console::Console() : next_shown_(Clock::now() + delay_before_progress) {
  if (isatty(STDERR_FILENO) == 0) return;
  execution.on_progress = [this](std::string_view stage, double done) {
    show_progress(stage, done);
  };
}

void Console::report_to(const std::string& path, std::span<const std::string> inputs) {
  // Opening a named pipe may take for ever, so the lock comes after it.
  detail::TextOutput opened = detail::open_text(path, inputs);
  const std::scoped_lock lock(results_mutex_);
  results_ = std::move(opened);
  are_results_in_file_ = !path.empty() && path != "-";
}

void Console::finish() {
  const std::scoped_lock lock(results_mutex_);
  if (!std::exchange(has_finished_, true) && results_.commit) results_.commit();
}

void Console::give_up(std::string_view reason) {
  const std::scoped_lock lock(results_mutex_);
  if (has_finished_) return;
  complain(fmt::format("fano: {}", reason));
  if (json) print(R"({"undecided":"time"})");
  if (!json && are_results_in_file_) print(fmt::format("undecided: {}", reason));
  finish();
}

void Console::print(std::string_view text) {
  const std::scoped_lock lock(results_mutex_);
  if (has_finished_) return;
  clear_progress();
  if (!results_.write) report_to("");
  has_results_ = true;
  results_.write(detail::printable_lines(text) + '\n');
}

void Console::show(const Outcome& outcome, const Call& call) {
  const bool prints_json = json && outcome.json && !call.has_printed();
  // Notes that are the same as those of the outcome before are not repeated.
  if (outcome.notes != std::exchange(last_notes_, outcome.notes)) {
    for (const Note& remark : outcome.notes) {
      if (remark.is_warning || !(quiet || prints_json)) complain(to_text(remark.message));
    }
  }
  if (prints_json) print(outcome.json());
  if (outcome.channel == Channel::none || (prints_json && outcome.channel == Channel::answer))
    return;
  const bool is_output_free = are_results_in_file_ || !call.reserves_standard_output();
  if (outcome.channel == Channel::answer && is_output_free) return print(outcome.text());
  const std::string text = (outcome.channel == Channel::refusal ? "fano: " : "") + outcome.text();
  if (outcome.status != Status::yes || !quiet) complain(text);
}

void Console::complain(std::string_view text) {
  clear_progress();
  write_error(detail::printable_lines(text) + '\n');
}

void Console::clear_progress() {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(is_showing_, false)) write_error(fmt::format("\r{:{}}\r", "", line_width));
}

void Console::show_progress(std::string_view stage, double done) {
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  // If progress falls by more than this, the stage has begun again, and is timed afresh.
  constexpr double fall_that_restarts = 0.5;
  if (stage != stage_ || done + fall_that_restarts < done_) {
    stage_ = stage;
    stage_began_ = now;
  }
  done_ = done;
  // A design that is being written to the terminal is its own sign of progress.
  if (quiet || now < next_shown_ ||
      (stage == "writing" && isatty(STDOUT_FILENO) != 0 && !has_output_file))
    return;
  next_shown_ = now + time_between_redraws;
  constexpr std::size_t bar_width = 24;
  std::string line = fmt::format("{} [{:.<{}}] {:3.0f}%", stage,
                                 std::string(static_cast<std::size_t>(done_ * bar_width), '#'),
                                 bar_width, 100 * done_);
  const double spent = std::chrono::duration<double>(now - stage_began_).count();
  if (spent > 1 && done_ > 0)
    line += fmt::format(", about {} left", time_left(spent * (1 - done_) / done_));
  write_error(fmt::format("\r{:{}}\r", line, line_width));
  is_showing_ = true;
}

}  // namespace fano::command
