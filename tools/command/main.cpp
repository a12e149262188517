#include <fmt/core.h>

#include <csignal>
#include <cstdio>
#include <new>

#include "fano/core/error.hpp"

#include "verb.hpp"

namespace {

using fano::Error;
using fano::Status;
using fano::command::Console;

Status run(int argc, const char* const* argv, Console& console) {
  try {
    return fano::command::run_command_line(argc, argv, console);
  } catch (const Error& error) {
    // The reader has what it wanted, as with "| head".
    if (error.cause() == Error::Cause::closed_pipe) return Status::yes;
    const bool names_its_file = error.cause() == Error::Cause::input;
    console.complain(fmt::format("{}{}", names_its_file ? "" : "fano: ", error.what()));
    if (error.cause() != Error::Cause::stopped) return Status::error;
    if (console.json) console.print(R"({"undecided":"time"})");
    return Status::undecided;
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
  try {
    fano::command::name_flags_in_messages();
    Console console;
    return static_cast<int>(run(argc, argv, console));
  } catch (const std::exception& error) {
    std::fputs("fano: ", stderr);
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return static_cast<int>(Status::error);
  }
}
