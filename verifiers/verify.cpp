// The order of the steps in verify(). A shortcut may prove a structure valid in linear time. If
// none does, pairs are counted, which also finds the counterexamples, and their causes are looked
// for. Parallel classes are checked last.
#include "fano/verifiers/verify.hpp"

#include "fano/core/reshape/reshape.hpp"
#include "fano/verifiers/axioms/axioms.hpp"
#include "fano/verifiers/diagnosis/diagnosis.hpp"

namespace fano {
namespace {

Verdict judge_blocks(const Design& design, const VerifyOptions& options,
                     const Execution& execution) {
  if (auto verdict = detail::axioms::valid_by_shortcut(design, options, execution))
    return *std::move(verdict);
  detail::axioms::ExactEvidence evidence(design, options.method, execution);
  Verdict verdict = detail::axioms::judge(evidence, options);
  if (!verdict.valid && options.diagnose) detail::diagnosis::diagnose(evidence, verdict);
  return verdict;
}

}  // namespace

Verdict verify(const Design& design, const VerifyOptions& options, const Execution& execution) {
  Verdict verdict = judge_blocks(design, options, execution);
  if (!options.classes.empty()) {
    bool resolved = true;
    for (Violation& violation : detail::axioms::resolution_faults(design, options.classes)) {
      if (violation.count == 0) continue;
      verdict.violations.push_back(std::move(violation));
      resolved = false;
    }
    if (!resolved) {
      // Keep only the members that apply to an invalid structure.
      return {.kind = verdict.kind,
              .points = verdict.points,
              .blocks = verdict.blocks,
              .usual_size = verdict.usual_size,
              .violations = std::move(verdict.violations),
              .causes = std::move(verdict.causes),
              .unexplained = verdict.unexplained};
    }
    verdict.resolvable = true;
  }
  if (verdict.valid && verdict.kind == Kind::design) {
    if (!verdict.resolvable) verdict.resolvable = detail::axioms::is_resolvable(design);
    verdict.repeated_blocks = detail::repeated_blocks(design).size();
  }
  return verdict;
}

}  // namespace fano
