// Any verb of the command, from C++: by its name, with its options as text, on files or on values.
// It is the way to have a verb read and write files as the command does.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct VerbResult {
  Status status = Status::yes;
  /// What the command would print with and without --json: a line or more for each input.
  std::string json{}, text{};
  Notes notes{};
  /// The designs that the verb made, whether or not they were written.
  std::vector<SharedDesign> designs{};
  /// What the output "-" was given.
  std::string written{};
};

/// `verb` is such as "complete" or "hanoi solve". Options are called as in a batch's plan, such as
/// {"per_card", "8"} and {"explain", "yes"}; one that may come many times is given many times. It
/// costs what the verb's own function does. Throws Error, also for the first input that cannot be
/// read.
VerbResult run_verb(const std::string& verb, std::vector<Source> inputs = {},
                    const std::multimap<std::string, std::string>& options = {},
                    const Execution& execution = {});

}  // namespace fano
