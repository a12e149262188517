// Answers the judge's questions from a Fingerprint, when the blocks themselves are gone. The sums
// show that a rule is broken but not where, apart from naming suspect points. So these violations
// have counts that are only lower bounds.
#include "fano/verifiers/axioms/detail/fingerprint.hpp"

namespace fano::detail::axioms {
namespace {

// A violation that says only that there is at least one fault, somewhere.
Violation unplaced(Rule rule, std::uint64_t expected) {
  return {rule, 1, {{.expected = expected}}, false};
}

class RandomEvidence final : public Evidence {
 public:
  explicit RandomEvidence(const Fingerprint& fingerprint)
      : fingerprint_(&fingerprint), census_(fingerprint.census()) {}

  [[nodiscard]] const Census& census() const override { return census_; }

  Violation joining(std::uint64_t t, std::uint64_t lambda) override {
    if (is_spoilt()) return {};
    if (t == 1)
      return census().lambda_for(1) == lambda ? Violation{} : unplaced(Rule::joining, lambda);
    if (t > 2) {
      const bool holds = t <= fingerprint_->depth() && fingerprint_->is_balanced(t, lambda);
      return holds ? Violation{} : unplaced(Rule::joining, lambda);
    }
    const std::vector<Point> suspects = fingerprint_->suspects(lambda);
    // Each suspect is in a faulty pair, and a pair accounts for at most two suspects.
    Violation violation{Rule::joining, (suspects.size() + 1) / 2, {}, false};
    // Points of an unusual degree are listed first. The mistake is likely to be at one of them,
    // while the other suspects only share its block.
    const std::uint64_t usual = suspects.empty() ? 0 : census().usual_degree();
    for (const bool unusual : {true, false}) {
      for (const Point point : suspects) {
        if (violation.examples.size() == Violation::max_examples) break;
        if ((census().degree(point) != usual) != unusual) continue;
        violation.examples.push_back({.points = {point}, .expected = lambda});
      }
    }
    return violation;
  }

  Violation meeting(std::uint64_t shared) override {
    if (is_spoilt() || fingerprint_->blocks_share(shared)) return {};
    return unplaced(Rule::meeting, shared);
  }

  // The judge asks these two only of a structure that is not the plane it was meant to be. With
  // equal lines, the counts say which axiom fails; unequal lines are a fault by themselves.
  Violation parallel() override {
    const std::uint64_t k = census().usual_size();
    if (!census().lambda_for(1) || census().points() == k || census().degree(0) == k + 1) return {};
    return unplaced(Rule::parallel, 1);
  }

  Violation four_points() override {
    if (is_spoilt()) return {};
    const std::uint64_t points = census().points();
    if (points < 4) return {Rule::four_points, 1, {{{}, {}, points, 4}}};
    return census().usual_size() + 1 >= points ? unplaced(Rule::four_points, 4) : Violation{};
  }

  void find_strength(Verdict& verdict) override {
    for (std::uint64_t t = 3; const auto lambda = census().lambda_for(t); ++t) {
      verdict.maybe_stronger = t > fingerprint_->depth();
      if (verdict.maybe_stronger || !fingerprint_->is_balanced(t, *lambda)) return;
      verdict.t = t;
      verdict.lambda = lambda;
    }
  }

 private:
  // A point listed twice is a fault already, and upsets the sums.
  [[nodiscard]] bool is_spoilt() const { return census().repeated_points().count > 0; }

  const Fingerprint* fingerprint_;
  Census census_;
};

}  // namespace

std::uint64_t fingerprint_depth(std::uint64_t block_size, const VerifyOptions& options) {
  // Each step of depth costs as much as the rest of the check, and blocks of high strength are
  // short.
  constexpr std::uint64_t short_block = 16;
  const bool of_plane = options.as == Kind::projective_plane || options.as == Kind::affine_plane;
  const std::uint64_t unasked = block_size <= short_block && !of_plane ? block_size : 2;
  return std::max(unasked, std::min(options.t.value_or(2), block_size));
}

Verdict judge_fingerprint(const Fingerprint& fingerprint, const VerifyOptions& options) {
  RandomEvidence evidence(fingerprint);
  Verdict verdict = judge(evidence, options);
  verdict.exact = !verdict.valid;
  return verdict;
}

}  // namespace fano::detail::axioms
