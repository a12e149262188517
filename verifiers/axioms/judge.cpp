// The definitions of the kinds of structure, applied to what the evidence says.
//
// Every finite projective plane is a 2-(q^2+q+1, q+1, 1) design with q >= 2, every affine one a
// 2-(q^2, q, 1) design, and conversely. So a valid structure is named from its parameters, and the
// single axioms are looked at only to say which of them an invalid one breaks.
//
// If the caller did not say what an invalid structure was meant to be, its counts suggest a kind.
// That guess decides only which faults are reported, and never whether the structure is valid.
#include <cmath>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {
namespace {

Verdict counts_of(const Census& census) {
  return {.points = census.points(), .blocks = census.blocks(), .usual_size = census.usual_size()};
}

// If the structure is a 2-design, the verdict with the strongest kind that holds.
std::optional<Verdict> as_design(Evidence& evidence) {
  const Census& census = evidence.census();
  const std::uint64_t k = census.usual_size();
  const auto lambda = census.lambda_for(2);
  if (!lambda || k == census.points() || evidence.joining(2, *lambda).count > 0)
    return std::nullopt;
  if (lambda == 1 && k > 2 && census.points() == plane_size(k - 1)) {
    return plane_verdict(Kind::projective_plane, k - 1);
  }
  if (lambda == 1 && census.points() == k * k) return plane_verdict(Kind::affine_plane, k);
  Verdict verdict = counts_of(census);
  verdict.valid = true;
  verdict.kind = Kind::design;
  verdict.t = 2;
  verdict.k = k;
  verdict.lambda = lambda;
  evidence.find_strength(verdict);
  return verdict;
}

// Guesses the lambda of a t-design that may have faults, from its usual block size k and degree r:
// r (k - 1) ... (k - t + 1) / ((v - 1) ... (v - t + 1)), rounded.
std::uint64_t likely_lambda(const Census& census, std::uint64_t t) {
  if (const auto exact = census.lambda_for(t)) return *exact;
  auto lambda = static_cast<double>(census.usual_degree());
  if (lambda == 0) return 1;
  // Estimate v as incidences / r. The true count is too high if some points are misspelt.
  const double points = static_cast<double>(census.incidences()) / lambda;
  for (std::uint64_t i = 1; i < t && i < census.usual_size(); ++i) {
    lambda *=
        static_cast<double>(census.usual_size() - i) /
        std::max(points - static_cast<double>(i), static_cast<double>(census.usual_size() - i));
  }
  return std::max<std::uint64_t>(std::llround(lambda), 1);
}

// Guesses from the counts alone which kind a structure that is no 2-design was meant to be.
Kind nearest_kind(const Census& census, bool prefer_deck) {
  const std::uint64_t k = census.usual_size();
  const std::uint64_t degree = census.usual_degree();
  const std::uint64_t lambda = likely_lambda(census, 2);
  // A design needs as many blocks as points (Fisher's inequality). Four fifths is enough here,
  // since some blocks may be missing or some points misspelt.
  const bool enough_blocks = 10 * census.blocks() >= 8 * census.points();
  // A structure with a projective plane's exact counts is not judged by its degrees, since in a
  // small plane one wrong line can change the usual degree.
  const bool has_plane_counts =
      k >= 2 && census.blocks() == plane_size(k - 1) && census.points() == census.blocks();
  if (k >= 2 && k < census.points() && enough_blocks && census.blocks() > 3 && !has_plane_counts) {
    if (degree == k + 1 && lambda == 1) return Kind::affine_plane;
    // No symbol of a useful deck is on more than k cards, and its cards share about one symbol.
    if (degree > k || (lambda > 1 && census.mean_meeting() > 1.5)) return Kind::design;
  }
  const bool plane_sized = k >= 2 && census.blocks() >= plane_size(k - 1);
  return plane_sized && !prefer_deck ? Kind::projective_plane : Kind::deck;
}

// The rules of `kind` that the structure breaks. It is valid as that kind if there are none.
std::vector<Violation> violations_of(Kind kind, Evidence& evidence, const VerifyOptions& options) {
  const Census& census = evidence.census();
  const std::uint64_t k = census.usual_size();
  std::vector<Violation> found;
  // Keeps a violation if it has any faults, and returns whether the rule holds.
  const auto note = [&](Violation violation) {
    const bool holds = violation.count == 0;
    if (!holds) found.push_back(std::move(violation));
    return holds;
  };
  note(census.repeated_points());
  if (options.points.value_or(census.points()) != census.points()) {
    note({Rule::point_count, 1, {{{}, {}, census.points(), *options.points}}});
  }
  const Violation unequal = census.unequal_blocks(options.k.value_or(k));
  if (kind == Kind::deck) {
    if (k == 0) note({Rule::proper_blocks, 1, {{{}, {}, 0, 1}}});
    note(unequal);
    note(evidence.meeting(options.shared.value_or(1)));
  } else if (kind == Kind::design) {
    const std::uint64_t t = options.t.value_or(2);
    note(unequal);
    if (k < t || k == census.points()) {
      note({Rule::proper_blocks, 1, {{{}, {}, k, t}}});
    } else {
      note(evidence.joining(t, options.lambda.value_or(likely_lambda(census, t))));
    }
  } else {
    const bool linear = note(evidence.joining(2, 1));
    if (kind == Kind::projective_plane) note(evidence.meeting(1));
    if (kind == Kind::affine_plane && linear) note(evidence.parallel());
    // Equal lines are no axiom but follow from them, and an odd one shows where to look.
    if (note(evidence.four_points()) || options.k) note(unequal);
  }
  return found;
}

}  // namespace

std::optional<Kind> required_kind(const VerifyOptions& options) {
  const auto refuse_if = [](bool wrong, const Message& message) {
    if (wrong) refuse_usage(message);
  };
  constexpr std::uint64_t too_large = std::uint64_t{1} << 32;
  for (const auto& count : {options.shared, options.t, options.lambda}) {
    refuse_if(count == 0 || count >= too_large,
              "expected t, lambda and the number of shared symbols to be from 1 to 2^32 - 1");
  }
  refuse_if(options.as == Kind::mols, "Latin squares are not blocks of points");
  const bool of_design = options.t || options.lambda;
  refuse_if(options.shared && (of_design || options.as.value_or(Kind::deck) != Kind::deck),
            "a number of shared symbols applies only to a deck");
  refuse_if(of_design && options.as.value_or(Kind::design) != Kind::design,
            "t and lambda apply only to a design");
  if (options.shared) return Kind::deck;
  return of_design ? Kind::design : options.as;
}

bool meets_requirements(const Verdict& found, const VerifyOptions& options) {
  if (options.points.value_or(found.points) != found.points) return false;
  if (options.k && options.k != found.k) return false;
  const Kind required = required_kind(options).value_or(found.kind);
  if (required != Kind::design && required != Kind::deck) return required == found.kind;
  if (!found.t || !found.lambda) return required == found.kind;
  // The lambda of the same design at a lower strength t.
  const auto lambda_at = [&](std::uint64_t t) {
    std::uint64_t lambda = *found.lambda;
    for (auto i = *found.t; i-- > t;) lambda = lambda * (found.points - i) / (found.usual_size - i);
    return lambda;
  };
  // Ryser: in a design with as many blocks as points, two blocks share lambda points.
  if (required == Kind::deck) {
    return found.blocks == found.points && lambda_at(2) == options.shared.value_or(1);
  }
  const std::uint64_t t = options.t.value_or(2);
  return t <= *found.t && (!options.lambda || options.lambda == lambda_at(t));
}

Verdict plane_verdict(Kind kind, std::uint64_t order) {
  const bool projective = kind == Kind::projective_plane;
  const std::uint64_t k = projective ? order + 1 : order;
  return {.valid = true,
          .kind = kind,
          .points = projective ? plane_size(order) : order * order,
          .blocks = projective ? plane_size(order) : order * order + order,
          .usual_size = k,
          .order = order,
          .t = 2,
          .k = k,
          .lambda = 1,
          .resolvable = !projective};
}

Verdict judge(Evidence& evidence, const VerifyOptions& options) {
  const Census& census = evidence.census();
  const std::optional<Kind> required = required_kind(options);
  const std::optional<Verdict> design = as_design(evidence);
  if (design && meets_requirements(*design, options)) return *design;

  Verdict verdict = counts_of(census);
  verdict.kind =
      required.value_or(design ? design->kind : nearest_kind(census, options.prefer_deck));
  // A valid deck is accepted even if its counts are nearer to another kind. Its cards share one
  // symbol on average, and that test spares most other structures the counting of pairs.
  if (!required && !design && census.mean_meeting() == 1 &&
      violations_of(Kind::deck, evidence, options).empty()) {
    verdict.kind = Kind::deck;
  }
  verdict.violations = violations_of(verdict.kind, evidence, options);
  verdict.valid = verdict.violations.empty();
  if (!verdict.valid) return verdict;

  verdict.k = census.usual_size();
  if (verdict.kind == Kind::design) {  // of strength 1, or it was found above
    verdict.t = options.t;
    verdict.lambda = census.lambda_for(options.t.value_or(2));
    return verdict;
  }
  for (Point point = 0; point < census.points(); ++point) {
    if (census.degree(point) == 0) ++verdict.unused_points;
    if (census.degree(point) == census.blocks() && !verdict.common_point) {
      verdict.common_point = point;
    }
  }
  return verdict;
}

}  // namespace fano::detail::axioms
