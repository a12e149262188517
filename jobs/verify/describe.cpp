// A verdict in words. One slip breaks many pairs, so the findings are the likely causes where there
// are any, and the faults that follow from them are only counted.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::verifying {
namespace {

// Fewer cards of a proper deck can easily share one symbol.
constexpr std::uint64_t many_cards = 5;

// What follows the headline of a valid deck.
std::string how_it_plays(const Verdict& verdict, std::uint64_t shared) {
  const std::uint64_t k = verdict.usual_size;
  if (verdict.blocks == 1) return "";
  std::string text = fmt::format(". Every two cards share exactly {}, so it plays",
                                 shared == 1 ? "one symbol" : counted(shared, "symbol"));
  // Deza: with more cards than this, some symbol is on all of them.
  const std::uint64_t most = plane_size(k - 1);
  if (shared == 1 && verdict.blocks < most && !(verdict.common_point && verdict.blocks > k)) {
    text += fmt::format("; at most {} could exist, and {} looks for them",
                        counted(most - verdict.blocks, "more card"), verb_name("complete"));
  }
  return text;
}

std::string valid_headline(const Verdict& verdict) {
  const std::uint64_t order = verdict.order.value_or(0);
  switch (verdict.kind) {
    case Kind::projective_plane:
      return fmt::format("valid projective plane of order {}: {} points and as many lines", order,
                         verdict.points);
    case Kind::affine_plane:
      return fmt::format(
          "valid affine plane of order {}: {} points, and {} lines in {} parallel classes", order,
          verdict.points, verdict.blocks, order + 1);
    case Kind::design:
      return fmt::format("valid {}-({},{},{}) design: {}{}", verdict.t.value_or(0), verdict.points,
                         verdict.usual_size, verdict.lambda.value_or(0),
                         counted(verdict.blocks, "block"),
                         verdict.resolvable == true
                             ? fmt::format(", resolvable into {} parallel classes",
                                           verdict.blocks * verdict.usual_size / verdict.points)
                             : "");
    case Kind::deck:
      return fmt::format("valid deck: {} with {} each, {} in all", counted(verdict.blocks, "card"),
                         counted(verdict.usual_size, "symbol"), verdict.points);
    case Kind::mols:
      if (verdict.blocks == 1) return fmt::format("valid Latin square of order {}", order);
      return fmt::format("valid set of {} mutually orthogonal Latin squares of order {}{}",
                         verdict.blocks, order,
                         verdict.blocks + 1 == order ? ", a complete one" : "");
  }
  return {};
}

void add_warnings(const DesignTerms& terms, const Verdict& verdict,
                  std::vector<std::string>& warnings) {
  if (verdict.common_point && verdict.blocks >= many_cards) {
    warnings.push_back(
        fmt::format("{} is on every card, so every match is the same and the game is no fun",
                    terms.point(*verdict.common_point)));
  }
  if (verdict.kind == Kind::deck && verdict.blocks == 1)
    warnings.emplace_back("there is only one card, so nothing was compared");
  if (verdict.unused_points > 0)
    warnings.push_back(
        fmt::format("it declares {} that no card has", counted(verdict.unused_points, "symbol")));
  if (verdict.repeated_blocks > 0)
    warnings.push_back(fmt::format("it is not simple: it has {}",
                                   counted(verdict.repeated_blocks, "repeated block")));
  if (verdict.maybe_stronger)
    warnings.emplace_back("a higher strength was not tested; ask for one with " + option_name("t"));
}

bool counts_sets(Rule rule) {
  return rule == Rule::joining || rule == Rule::meeting || rule == Rule::parallel;
}

// Whether a cause on the same block already says it.
bool is_explained(const Finding& witness, const std::vector<Finding>& causes) {
  return std::ranges::any_of(causes, [&](const Finding& cause) {
    return !cause.blocks.empty() && !witness.blocks.empty() && cause.blocks[0] == witness.blocks[0];
  });
}

void add_faults(const DesignTerms& terms, VerifyReport& report) {
  const Verdict& verdict = report.verdict;
  const std::vector<Finding> causes = likely_causes(terms, verdict);
  report.faults = causes;
  const bool has_sets = std::ranges::any_of(verdict.violations, counts_sets, &Violation::rule);
  for (const Violation& violation : verdict.violations) {
    if (counts_sets(violation.rule) == has_sets)
      report.fault_count += std::min(violation.count, ~report.fault_count);
    for (const Fault& fault : violation.examples) {
      Finding witness = witness_of(terms, violation.rule, fault, violation);
      if (&fault == violation.examples.data()) {
        report.broken_rules.push_back(
            {summary_of(terms, verdict, violation), violation.count, witness, violation.rule});
      }
      const bool is_consequence =
          counts_sets(violation.rule) ? !causes.empty() : is_explained(witness, causes);
      // A block with a point twice is too long for that very reason.
      const bool is_known =
          violation.rule == Rule::equal_blocks && is_explained(witness, report.faults);
      if (!is_consequence && !is_known) report.faults.push_back(std::move(witness));
    }
  }
}

}  // namespace

void describe(const LabelledDesign& structure, const VerifyOptions& options, VerifyReport& report) {
  const Verdict& verdict = report.verdict;
  const DesignTerms terms(structure, verdict.kind);
  report.reading = guesses_of(structure.origin);
  report.warnings = structure.origin.warnings;
  report.set_aside = structure.origin.set_aside;
  if (verdict.valid) {
    report.summary = report.headline = valid_headline(verdict);
    if (verdict.kind == Kind::projective_plane)
      report.summary += fmt::format("; a full deck with {} symbols a card", verdict.usual_size);
    if (verdict.kind == Kind::deck)
      report.summary += how_it_plays(verdict, options.shared.value_or(1));
    if (!verdict.exact)
      report.summary +=
          ". Not a proof: the random check passes a wrong file with probability below 2^-64";
    add_warnings(terms, verdict, report.warnings);
    return;
  }
  add_faults(terms, report);
  if (structure.origin.end == FileEnd::unclear)
    report.warnings.emplace_back("the file has no final line break, and may be cut off");
  const bool is_total = std::ranges::all_of(verdict.violations, &Violation::counted);
  report.summary = fmt::format("invalid {}: {}{}", kind_name(verdict.kind),
                               is_total ? "" : "at least ", counted(report.fault_count, "fault"));
  if (verdict.kind != Kind::mols) {
    report.summary += fmt::format(" among {} and {}", counted(verdict.blocks, terms.block_noun()),
                                  counted(verdict.points, terms.point_noun()));
  }
  report.headline = report.summary;
  if (!verdict.causes.empty() && verdict.unexplained > 0) {
    report.warnings.push_back(fmt::format("mending these would still leave {}",
                                          counted(verdict.unexplained, "faulty pair")));
  }
}

}  // namespace fano::detail::verifying
