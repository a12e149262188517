// What the results of all verbs have in common: how the work ended, and notes on the way there.
#pragma once

#include <initializer_list>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/message.hpp"

namespace fano {

/// How a job ended. The values are the command's exit statuses.
enum class Status {
  yes = 0,        ///< done; valid
  no = 1,         ///< invalid or impossible, with a reason
  error = 2,      ///< wrong usage, unreadable input, a limit, a failed write
  undecided = 3,  ///< an open problem, or out of time
};

/// The status of several inputs: the first of error, no, undecided and yes that either has.
[[nodiscard]] constexpr Status combined(Status left, Status right) noexcept {
  for (const Status status : {Status::error, Status::no, Status::undecided}) {
    if (left == status || right == status) return status;
  }
  return Status::yes;
}

/// Something to know beside the answer, such as a guess about a file's layout. Its message starts
/// with the file that it is about.
struct Note {
  Message message{};
  /// The user should see it even after asking for quiet.
  bool is_warning = false;

  friend bool operator==(const Note&, const Note&) = default;
};

using Notes = std::vector<Note>;

}  // namespace fano
