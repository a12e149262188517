// A verdict in words. One slip breaks many pairs, so the findings are the likely causes where there
// are any, and the faults that follow from them are only counted.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano::detail::verifying {
namespace {

// Fewer cards of a proper deck can easily share one symbol.
constexpr std::uint64_t many_cards = 5;

// What follows the headline of a valid deck with several cards.
Message how_it_plays(const Verdict& verdict, std::uint64_t shared) {
  if (shared != 1) return {"Every two cards share exactly {count|symbol}, so it plays", shared};
  const std::uint64_t k = verdict.usual_size;
  // Deza: with more cards than this, some symbol is on all of them.
  const std::uint64_t most = plane_size(k - 1);
  if (verdict.blocks >= most || (verdict.common_point && verdict.blocks > k))
    return {"Every two cards share exactly one symbol, so it plays"};
  const Message plays(
      "Every two cards share exactly one symbol, so it plays; at most {count|more card} could "
      "exist",
      most - verdict.blocks);
  return if_offered({"{plays}, and {command} looks for them", plays, verb_name("complete")}, plays);
}

Message valid_headline(const Verdict& verdict) {
  const std::uint64_t order = verdict.order.value_or(0);
  switch (verdict.kind) {
    case Kind::projective_plane:
      return {"valid projective plane of order {order}: {points} points and as many lines", order,
              verdict.points};
    case Kind::affine_plane:
      return {
          "valid affine plane of order {order}: {points} points, and {lines} lines in {classes} "
          "parallel classes",
          order, verdict.points, verdict.blocks, order + 1};
    case Kind::design: {
      Message design("valid {t}-({v},{k},{lambda}) design: {count|block}", verdict.t.value_or(0),
                     verdict.points, verdict.usual_size, verdict.lambda.value_or(0),
                     verdict.blocks);
      if (verdict.resolvable != true) return design;
      return {"{design}, resolvable into {count} parallel classes", design,
              verdict.blocks * verdict.usual_size / verdict.points};
    }
    case Kind::deck:
      return {"valid deck: {cards|card} with {per_card|symbol} each, {symbols} in all",
              verdict.blocks, verdict.usual_size, verdict.points};
    case Kind::mols:
      if (verdict.blocks == 1) return {"valid Latin square of order {order}", order};
      if (verdict.blocks + 1 == order)
        return {
            "valid set of {count} mutually orthogonal Latin squares of order {order}, a complete "
            "one",
            verdict.blocks, order};
      return {"valid set of {count} mutually orthogonal Latin squares of order {order}",
              verdict.blocks, order};
  }
  return {};
}

Message valid_summary(const Message& headline, const Verdict& verdict, std::uint64_t shared) {
  std::vector<Message> sentences{headline};
  if (verdict.kind == Kind::projective_plane)
    sentences[0] = {"{plane}; a full deck with {count} symbols a card", headline,
                    verdict.usual_size};
  if (verdict.kind == Kind::deck && verdict.blocks != 1)
    sentences.push_back(how_it_plays(verdict, shared));
  if (!verdict.exact)
    sentences.emplace_back(
        "Not a proof: the random check passes a wrong file with probability below 2^-64");
  return Message::joined(std::move(sentences), ". ");
}

Message invalid_headline(const Verdict& verdict, std::uint64_t count) {
  const Message faults = std::ranges::all_of(verdict.violations, &Violation::counted)
                             ? Message("{count|fault}", count)
                             : Message("at least {count|fault}", count);
  const std::uint64_t b = verdict.blocks;
  const std::uint64_t v = verdict.points;
  switch (verdict.kind) {
    case Kind::projective_plane:
      return {"invalid projective plane: {faults} among {lines|line} and {points|point}", faults, b,
              v};
    case Kind::affine_plane:
      return {"invalid affine plane: {faults} among {lines|line} and {points|point}", faults, b, v};
    case Kind::design:
      return {"invalid design: {faults} among {blocks|block} and {points|point}", faults, b, v};
    case Kind::deck:
      return {"invalid deck: {faults} among {cards|card} and {symbols|symbol}", faults, b, v};
    case Kind::mols:
      return {"invalid set of orthogonal Latin squares: {faults}", faults};
  }
  return {};
}

void add_warnings(const DesignTerms& terms, const Verdict& verdict,
                  std::vector<Message>& warnings) {
  if (verdict.common_point && verdict.blocks >= many_cards) {
    warnings.emplace_back(
        "{symbol} is on every card, so every match is the same and the game is no fun",
        terms.point(*verdict.common_point));
  }
  if (verdict.kind == Kind::deck && verdict.blocks == 1)
    warnings.emplace_back("there is only one card, so nothing was compared");
  if (verdict.unused_points > 0)
    warnings.emplace_back("it declares {count|symbol} that no card has", verdict.unused_points);
  if (verdict.repeated_blocks > 0)
    warnings.emplace_back("it is not simple: it has {count|repeated block}",
                          verdict.repeated_blocks);
  if (verdict.maybe_stronger)
    warnings.push_back(clauses({"a higher strength was not tested",
                                if_offered({"ask for one with {option}", option_name("t")})}));
}

bool counts_sets(Rule rule) {
  return rule == Rule::joining || rule == Rule::meeting || rule == Rule::parallel;
}

// Whether a cause on the same block already says it.
bool is_explained(const Finding& witness, const std::vector<Finding>& causes) {
  return std::ranges::any_of(causes, [&](const Finding& cause) {
    if (cause.blocks.empty() || witness.blocks.empty()) return false;
    return cause.type == "line-break" ? std::ranges::count(cause.blocks, witness.blocks[0]) > 0
                                      : cause.blocks[0] == witness.blocks[0];
  });
}

void add_faults(const DesignTerms& terms, const WrongBreaks& breaks, VerifyReport& report) {
  const Verdict& verdict = report.verdict;
  std::vector<Finding> causes = breaks.findings;
  if (!breaks.explain_all) {
    for (Finding& cause : likely_causes(terms, verdict)) {
      if (!is_explained(cause, breaks.findings)) causes.push_back(std::move(cause));
    }
    std::ranges::stable_sort(causes, {}, line_of);
  }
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
      if (!is_consequence && !is_known && !breaks.explain_all)
        report.faults.push_back(std::move(witness));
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
    report.headline = valid_headline(verdict);
    report.summary = valid_summary(report.headline, verdict, options.shared.value_or(1));
    add_warnings(terms, verdict, report.warnings);
    return;
  }
  const WrongBreaks breaks = options.diagnose ? wrong_breaks(terms, verdict) : WrongBreaks();
  add_faults(terms, breaks, report);
  if (structure.origin.end == FileEnd::unclear)
    report.warnings.emplace_back("the file has no final line break, and may be cut off");
  report.summary = report.headline = invalid_headline(verdict, report.fault_count);
  if (!verdict.causes.empty() && verdict.unexplained > 0 && breaks.findings.empty())
    report.warnings.emplace_back("mending these would still leave {count|faulty pair}",
                                 verdict.unexplained);
}

}  // namespace fano::detail::verifying
