// Verifying one structure that is in memory.
#include "fano/jobs/verify/verify.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano {

using namespace detail;

void verifying::check_options(const VerifyOptions& options) {
  if (options.as != Kind::mols) {
    static_cast<void>(axioms::required_kind(options));
  } else if (options.shared || options.t || options.lambda || options.points || options.k) {
    refuse_usage("Latin squares take no expected parameters");
  }
}

VerifyReport verifying::report_on(const LabelledDesign& design, const VerifyOptions& options,
                                  const Execution& execution, std::optional<Verdict> verdict) {
  const bool expects_squares = options.as == Kind::mols;
  if (design.squares != expects_squares && (expects_squares || axioms::required_kind(options))) {
    refuse_input(design.origin.name, 0,
                 design.squares
                     ? clauses({"holds Latin squares", if_offered({"check them with {option}",
                                                                   option_name("as", "mols")})},
                               ": ")
                     : Message("holds a design, not Latin squares"));
  }
  VerifyReport report{
      .name = design.origin.name,
      .index = 1,
      .format = design.origin.format,
      .rows = design.rows,
      .verdict = verdict ? *std::move(verdict) : reading::verdict_on(design, options, execution)};
  report.status = status_of(report.verdict.valid);
  describe(design, options, report);
  return report;
}

VerifyReport verify_design(const LabelledDesign& design, const VerifyOptions& options,
                           const Execution& execution) {
  reading::check_fields(design);
  verifying::check_options(options);
  return verifying::report_on(design, options, execution);
}

}  // namespace fano
