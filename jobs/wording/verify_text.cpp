
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano {
using namespace detail;

std::string to_text(const VerifyReport& report) {
  if (report.status == Status::error || report.status == Status::undecided) return report.summary;
  const bool is_one_of_several = report.line > 0 || report.index > 1;
  std::string text =
      located(report.name, report.line,
              (is_one_of_several ? fmt::format("no. {}: ", report.index) : "") + report.summary);
  const auto add_line = [&](std::uint64_t line, const std::string& message) {
    text += '\n' + located(report.name, line, message);
  };
  constexpr std::size_t most_shown = 20;
  for (const Finding& finding :
       std::span(report.faults).first(std::min(report.faults.size(), most_shown))) {
    add_line(line_of(finding), finding.message);
  }
  if (report.faults.size() > most_shown)
    add_line(0, fmt::format("and {} more, which {} lists", report.faults.size() - most_shown,
                            option_name("to_json()")));
  for (const BrokenRule& rule : report.broken_rules) {
    const bool is_shown =
        std::ranges::count(report.faults, rule.witness.message, &Finding::message) > 0;
    // The findings say all there is to say of a few blocks that are merely short or long.
    const bool is_local = rule.rule == Rule::equal_blocks || rule.rule == Rule::distinct_points;
    if (is_local && rule.count <= Violation::max_examples) continue;
    text += fmt::format("\n  {}{}", rule.summary,
                        is_shown ? "" : "; for example, " + rule.witness.message);
  }
  for (const std::string& warning : report.warnings) add_line(report.line, "warning: " + warning);
  return text;
}

}  // namespace fano
