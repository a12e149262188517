// A report of verify as text and as JSON.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/json/json.hpp"
#include "fano/jobs/verify/verify.hpp"

namespace fano {

using namespace detail;

namespace {

Json finding_json(const Finding& finding) {
  return object({{"type", finding.type},
                 {"message", finding.message},
                 {"line", when(!finding.lines.empty(), line_of(finding))},
                 {"lines", finding.lines},
                 {"blocks", finding.blocks},
                 {"points", finding.points},
                 {"suggestion", finding.suggestion}});
}

}  // namespace

Message verifying::in_full(const VerifyReport& report) {
  if (report.status == Status::error || report.status == Status::undecided) return report.summary;
  std::vector<Message> lines;
  const auto add_line = [&](std::uint64_t line, Message message) {
    lines.push_back(message_at(report.name, line, std::move(message)));
  };
  const bool is_one_of_several = report.line > 0 || report.index > 1;
  add_line(report.line, is_one_of_several
                            ? Message("no. {index}: {summary}", report.index, report.summary)
                            : report.summary);
  constexpr std::size_t most_shown = 20;
  for (const Finding& finding :
       std::span(report.faults).first(std::min(report.faults.size(), most_shown))) {
    add_line(line_of(finding), finding.message);
  }
  if (report.faults.size() > most_shown) {
    const std::size_t more = report.faults.size() - most_shown;
    add_line(0,
             if_offered({"and {count} more, which {option} lists", more, option_name("to_json()")},
                        {"and {count} more", more}));
  }
  for (const BrokenRule& rule : report.broken_rules) {
    const bool is_shown =
        std::ranges::count(report.faults, rule.witness.message, &Finding::message) > 0;
    // The findings say all there is to say of a few blocks that are merely short or long.
    const bool is_local = rule.rule == Rule::equal_blocks || rule.rule == Rule::distinct_points;
    if (is_local && rule.count <= Violation::max_examples) continue;
    lines.push_back(
        Message::verbatim("  ") +
        (is_shown ? rule.summary
                  : Message("{rule}; for example, {witness}", rule.summary, rule.witness.message)));
  }
  for (const Message& warning : report.warnings)
    add_line(report.line, {"warning: {message}", warning});
  return Message::joined(std::move(lines), "\n");
}

std::string to_text(const VerifyReport& report) { return to_text(verifying::in_full(report)); }

std::string to_json(const VerifyReport& report) {
  const Verdict& verdict = report.verdict;
  const bool is_decided = report.status == Status::yes || report.status == Status::no;
  const bool has_blocks = is_decided && verdict.kind != Kind::mols;

  Json faults = Json::array();
  for (const Finding& fault : report.faults) faults.push_back(finding_json(fault));
  Json rules = Json::array();
  for (const BrokenRule& rule : report.broken_rules) {
    rules.push_back(object({{"rule", rule.witness.type},
                            {"count", rule.count},
                            {"summary", rule.summary},
                            {"witness", finding_json(rule.witness)}}));
  }
  return json_line(object({{"file", report.file},
                           {"index", report.index},
                           {"name", when(is_decided, report.name)},
                           {"format", when(is_decided, report.format)},
                           {"rows", when(has_blocks, rows_key(report.rows))},
                           {"reading", report.reading},
                           {"valid", when(is_decided, verdict.valid)},
                           {"undecided", undecided(report.obstacle)},
                           {"kind", when(verdict.valid, kind_key(verdict.kind))},
                           {"judged_as", when(is_decided, kind_key(verdict.kind))},
                           {"points", when(has_blocks, verdict.points)},
                           {"blocks", when(has_blocks, verdict.blocks)},
                           {"squares", when(is_decided && !has_blocks, verdict.blocks)},
                           {"order", verdict.order},
                           {"t", verdict.t},
                           {"k", verdict.k},
                           {"lambda", verdict.lambda},
                           {"resolvable", verdict.resolvable},
                           {"exact", when(is_decided, verdict.exact)},
                           {"error_bound", when(!verdict.exact, "2^-64")},
                           {"proof", when(verdict.valid && verdict.exact,
                                          verdict.by_coordinates ? "coordinates" : "counting")},
                           {"summary", report.summary},
                           {"fault_count", when(is_decided, report.fault_count)},
                           {"faults", faults},
                           {"broken_rules", rules},
                           {"warnings", report.warnings},
                           {"set_aside", as_json(report.set_aside)}}));
}

}  // namespace fano
