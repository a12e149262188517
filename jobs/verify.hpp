// The verifier's verdict in the terms of the user's file: its names, its line numbers, and the
// slips that are likely to have caused the faults.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

/// Something wrong, in the file's own terms.
struct Finding {
  /// The rule that is broken, or the kind of slip; docs/command.md lists them.
  std::string type{};
  Message message{};
  /// The lines of the file to look at, the likeliest first.
  std::vector<std::uint64_t> lines{};
  std::vector<std::string> blocks{};
  std::vector<std::string> points{};
  /// The points that the block should have in place of `points`.
  std::vector<std::string> suggestion{};
};

struct BrokenRule {
  /// A sentence that names the rule and counts its faults.
  Message summary{};
  std::uint64_t count = 0;
  Finding witness{};
  Rule rule{};
};

struct VerifyReport {
  /// If it is undecided, `summary` says why and there is no verdict.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  std::string file{};
  /// As messages call it: with the member of an archive, or the sheet of a workbook.
  std::string name{};
  /// Its place in the file, from 1.
  std::uint64_t index = 0;
  /// Where it starts, if the file holds several; otherwise 0.
  std::uint64_t line = 0;
  std::string format{};
  Rows rows = Rows::blocks;
  /// The guesses that were made about the file's layout, as one sentence.
  Message reading{};

  Verdict verdict{};
  Message summary{};
  /// The first clause of the summary.
  Message headline{};
  /// The faulty pairs, or sets of points; where there are none, the other faults.
  std::uint64_t fault_count = 0;
  std::vector<BrokenRule> broken_rules{};
  /// The likely causes where we see any, and otherwise the first few faults.
  std::vector<Finding> faults{};
  std::vector<Message> warnings{};
  std::vector<SetAside> set_aside{};
};

/// verify(), at its cost, with the findings in the design's own labels. `as` may also be
/// Kind::mols. Throws Error for options that make no sense, and when stopped.
[[nodiscard]] VerifyReport verify_design(const LabelledDesign& design,
                                         const VerifyOptions& options = {},
                                         const Execution& execution = {});

/// The summary on the first line, then findings and warnings; no final line break.
[[nodiscard]] std::string to_text(const VerifyReport& report);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const VerifyReport& report);

}  // namespace fano
