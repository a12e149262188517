// The two ways to reach "valid" without counting pairs: a proof by coordinates for Method::exact,
// and the random check for Method::random. Neither is used to say "invalid". When one fails, the
// caller counts pairs, which gives counterexamples.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/axioms/detail/coordinates.hpp"
#include "fano/verifiers/axioms/detail/fingerprint.hpp"

namespace fano::detail::axioms {

std::optional<Verdict> valid_by_shortcut(const Design& design, const VerifyOptions& options,
                                         const Execution& execution) {
  if (options.method == Method::exact) {
    // Up to about order 64, counting is quicker than looking for a translation line.
    constexpr std::uint64_t most_counted = plane_size(64);
    std::uint64_t projective = prove_projective_by_coordinates(design, execution);
    if (projective == 0 && design.point_count() > most_counted)
      projective = prove_translation_plane(design, execution);
    const std::uint64_t order =
        projective != 0 ? projective : prove_affine_by_coordinates(design, execution);
    if (order == 0) return std::nullopt;
    Verdict verdict =
        plane_verdict(projective != 0 ? Kind::projective_plane : Kind::affine_plane, order);
    verdict.by_coordinates = true;
    if (meets_requirements(verdict, options)) return verdict;
  } else if (options.method == Method::random && design.block_count() > 0) {
    const Fingerprint fingerprint(design, execution, fingerprint_depth(design[0].size(), options));
    if (Verdict verdict = judge_fingerprint(fingerprint, options); verdict.valid) return verdict;
  }
  return std::nullopt;
}

}  // namespace fano::detail::axioms
