// The one guarantee behind --time-limit. Work looks at the deadline itself wherever it can, and
// then reports what it has found. Whatever does not, in any verb, is ended from here.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace fano::command {

/// Half a second after the deadline, unless the result is destroyed first: gives `last_words` a
/// moment to run, removes unfinished files, and ends the process with the status for "undecided".
[[nodiscard]] std::jthread start_backstop(std::chrono::steady_clock::time_point deadline,
                                          std::function<void()> last_words);

}  // namespace fano::command
