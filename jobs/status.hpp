#pragma once

#include <initializer_list>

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

}  // namespace fano
