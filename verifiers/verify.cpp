#include "fano/verifiers/verify.hpp"

#include "fano/verifiers/detail/diagnosis/diagnose.hpp"
#include "fano/verifiers/detail/exact_evidence.hpp"
#include "fano/verifiers/detail/kernels/coordinates.hpp"
#include "fano/verifiers/detail/random_evidence.hpp"
#include "fano/verifiers/detail/reshape.hpp"
#include "fano/verifiers/detail/rules/resolution.hpp"

namespace fano {
namespace {

std::optional<Verdict> by_coordinates(const Design& design, const Execution& execution) {
  std::optional<Verdict> verdict;
  if (const auto q = detail::prove_projective_by_coordinates(design, execution)) {
    verdict = detail::plane_verdict(Kind::projective_plane, q);
  } else if (const auto affine_q = detail::prove_affine_by_coordinates(design, execution)) {
    verdict = detail::plane_verdict(Kind::affine_plane, affine_q);
  }
  if (verdict) verdict->by_coordinates = true;
  return verdict;
}

Verdict judge_blocks(const Design& design, const VerifyOptions& options,
                     const Execution& execution) {
  if (options.method == Method::exact) {
    const auto verdict = by_coordinates(design, execution);
    if (verdict && detail::meets_requirements(*verdict, options)) return *verdict;
  }
  if (options.method == Method::random && design.block_count() > 0) {
    const detail::Fingerprint fingerprint(design, execution,
                                          detail::fingerprint_depth(design[0].size(), options));
    // With the blocks at hand, a mismatch is followed up below for its witnesses.
    if (Verdict verdict = detail::judge_fingerprint(fingerprint, options); verdict.valid) {
      return verdict;
    }
  }
  detail::ExactEvidence evidence(design, options.method, execution);
  Verdict verdict = detail::judge(evidence, options);
  if (!verdict.valid && options.diagnose) detail::diagnose(evidence, verdict);
  return verdict;
}

}  // namespace

Verdict verify(const Design& design, const VerifyOptions& options, const Execution& execution) {
  Verdict verdict = judge_blocks(design, options, execution);
  if (!options.classes.empty()) {
    bool resolved = true;
    for (Violation& violation : detail::resolution_faults(design, options.classes)) {
      if (violation.count == 0) continue;
      verdict.violations.push_back(std::move(violation));
      resolved = false;
    }
    if (!resolved) {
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
    if (!verdict.resolvable) verdict.resolvable = detail::is_resolvable(design);
    verdict.repeated_blocks = detail::repeated_blocks(design).size();
  }
  return verdict;
}

}  // namespace fano
