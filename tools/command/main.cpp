// The command's entry. Whatever is thrown ends here, as a message and an exit status.
#include <fmt/format.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "command.hpp"

namespace {

using fano::Error;
using fano::Status;
using fano::command::Console;

std::atomic<bool> has_answered = false;

// OpenMP and nauty call exit(1) when they get no memory, and from us that would mean "no".
void correct_foreign_exit() {
  if (has_answered) return;
  std::fputs("fano: a library ended the run, most likely for lack of memory\n", stderr);
  fano::detail::give_up_on_files();
  std::_Exit(static_cast<int>(Status::error));
}

Status run(int argc, const char* const* argv, Console& console) {
  try {
    const Status status = fano::command::run_command_line(argc, argv, console);
    // A run that could read nothing leaves an older report alone.
    if (status != Status::error || console.has_results()) console.finish();
    return status;
  } catch (const Error& error) {
    // The reader has what it wanted, as with "| head".
    if (error.cause() == Error::Cause::closed_pipe) return Status::yes;
    if (error.cause() == Error::Cause::stopped) {
      console.give_up(error.what());
      return Status::undecided;
    }
    const bool names_its_file = error.cause() == Error::Cause::input;
    console.complain(fmt::format("{}{}", names_its_file ? "" : "fano: ", error.what()));
    return Status::error;
  } catch (const std::bad_alloc&) {
    console.complain("fano: out of memory");
    return Status::error;
  }
}

}  // namespace

int main(int argc, char** argv) {
  // Both then come back from write() as errors, and no partial file is left.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::atexit(correct_foreign_exit);
  Status status = Status::error;
  try {
    fano::command::name_flags_in_messages();
    Console console;
    status = run(argc, argv, console);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "fano: %s\n", error.what());
  }
  has_answered = true;
  return static_cast<int>(status);
}
