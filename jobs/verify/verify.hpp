// The verb verify: from the verifier's verdict, which has only indices, to a report in the user's
// terms. Other verbs use it to say what is wrong with their input.
#pragma once

#include "fano/jobs/verify.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/print/figures/figures.hpp"

namespace fano::detail::verifying {

/// Throws Error for options that make no sense together.
void check_options(const VerifyOptions& options);

/// verify_design() for what the library has read or built. A `verdict` that is known already is
/// used.
[[nodiscard]] VerifyReport report_on(const LabelledDesign& design, const VerifyOptions& options,
                                     const Execution& execution,
                                     std::optional<Verdict> verdict = {});

/// Puts the report's verdict into words: its summary, findings and warnings.
void describe(const LabelledDesign& structure, const VerifyOptions& options, VerifyReport& report);

/// What to_text() says of it.
[[nodiscard]] Message in_full(const VerifyReport& report);

/// The verdict's causes, a cut-off end, and names that are nearly another's; by line.
[[nodiscard]] std::vector<Finding> likely_causes(const DesignTerms& terms, const Verdict& verdict);

struct WrongBreaks {
  std::vector<Finding> findings{};
  /// The deck is valid once they are mended.
  bool explain_all = false;
};

/// The lines of a deck that evidently hold several cards, or part of one.
[[nodiscard]] WrongBreaks wrong_breaks(const DesignTerms& terms, const Verdict& verdict);

/// The likely causes where the verifier has any, and otherwise its first faults.
[[nodiscard]] figures::FaultMarks fault_marks(const Design& design, const Verdict& verdict);

}  // namespace fano::detail::verifying
