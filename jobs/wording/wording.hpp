// Sentences for results. Results reach here as enums and numbers, and no code looks inside a
// sentence afterwards. The public to_text() functions are defined here, and to_json() in jobs/json.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/read_options.hpp"
#include "fano/generators/completion/completion.hpp"
#include "fano/generators/repair/repair.hpp"
#include "fano/jobs/analyze.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/explore.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/status.hpp"
#include "fano/jobs/verify.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano::detail {

/// As JSON has it.
[[nodiscard]] constexpr std::string_view kind_key(Kind kind) {
  constexpr std::array keys{"projective-plane", "affine-plane", "design", "deck", "mols"};
  return keys.at(static_cast<std::size_t>(kind));
}

/// As a sentence has it.
[[nodiscard]] constexpr std::string_view kind_name(Kind kind) {
  constexpr std::array names{"projective plane", "affine plane", "design", "deck",
                             "set of orthogonal Latin squares"};
  return names.at(static_cast<std::size_t>(kind));
}

[[nodiscard]] constexpr std::string_view rows_key(Rows rows) {
  return rows == Rows::points ? "points" : "blocks";
}

/// Empty for none.
[[nodiscard]] constexpr std::string_view obstacle_key(Obstacle obstacle) {
  constexpr std::array keys{"", "time", "memory", "open", "no-construction"};
  return keys.at(static_cast<std::size_t>(obstacle));
}

/// Of the answer to a question that may be undecided.
[[nodiscard]] constexpr Status status_of(std::optional<bool> answer) {
  return !answer ? Status::undecided : *answer ? Status::yes : Status::no;
}

/// Also sets the key that the result has beside it.
template <typename Result>
void set_obstacle(Result& result, Obstacle obstacle) {
  result.obstacle = obstacle;
  result.undecided = obstacle_key(obstacle);
}

/// Otherwise its design could not be read, or the time ran out first.
[[nodiscard]] inline bool has_verdict(const Analysis& analysis) {
  return analysis.verdict.valid || !analysis.verdict.violations.empty();
}

/// The likeliest line to look at; 0 if there is none.
[[nodiscard]] inline std::uint64_t line_of(const Finding& finding) {
  return finding.lines.empty() ? 0 : finding.lines.front();
}

/// As one sentence.
[[nodiscard]] std::string guesses_of(const Origin& origin);

/// The reader's warnings, each with the file's name.
[[nodiscard]] std::vector<std::string> warnings_on(const LabelledDesign& design);

/// The guesses about its layout and the reader's warnings, each with the file's name.
[[nodiscard]] std::vector<std::string> notes_on(const LabelledDesign& design);

/// The user's own words for the parts of one structure: cards and symbols, or lines and points.
class DesignTerms {
 public:
  DesignTerms(const LabelledDesign& structure, Kind kind);

  [[nodiscard]] const LabelledDesign& structure() const { return *structure_; }
  [[nodiscard]] std::string_view point_noun() const { return is_deck_ ? "symbol" : "point"; }
  [[nodiscard]] std::string_view block_noun() const { return block_noun_; }
  /// A point is "on" a line or a card, and "in" a block.
  [[nodiscard]] std::string_view on() const { return block_noun_ == "block" ? "in" : "on"; }

  /// `"dog"`, or `7`.
  [[nodiscard]] std::string point(Point index) const;
  /// `"dog" and "cat"`; of `total`, if the list was cut.
  [[nodiscard]] std::string points(std::span<const Point> indices, std::uint64_t total = 0) const;
  /// `card 3`, or `cards 3 and 5 (line 7)`.
  [[nodiscard]] std::string blocks(std::span<const std::uint64_t> indices,
                                   std::uint64_t total = 0) const;
  [[nodiscard]] std::string block(std::uint64_t index) const { return blocks({&index, 1}); }

  /// With the names and lines of the blocks and points filled in.
  [[nodiscard]] Finding finding(std::string_view type, std::string message,
                                std::span<const std::uint64_t> blocks,
                                std::span<const Point> points) const;

 private:
  [[nodiscard]] std::string block_name(std::uint64_t index) const;

  const LabelledDesign* structure_;
  bool is_deck_;
  std::string_view block_noun_;
  bool named_by_line_ = false;
};

/// As JSON has it.
[[nodiscard]] std::string_view rule_key(Rule rule);

[[nodiscard]] Finding witness_of(const DesignTerms& terms, Rule rule, const Fault& fault,
                                 const Violation& violation);
[[nodiscard]] std::string summary_of(const DesignTerms& terms, const Verdict& verdict,
                                     const Violation& violation);

/// The verdict's causes, a cut-off end, and names that are nearly another's; by line.
[[nodiscard]] std::vector<Finding> likely_causes(const DesignTerms& terms, const Verdict& verdict);

/// Puts the report's verdict into words: its summary, findings and warnings.
void describe(const LabelledDesign& structure, const VerifyOptions& options, VerifyReport& report);

/// Sets the summary, the remarks and, if asked, the explanation. `terms` names the new symbols too.
void put_into_words(const completion::Completion& completion, const DesignTerms& terms,
                    const CompleteOptions& options, CompleteResult& result);

/// Sets the summary, the changes and the alternatives. `names` has the new symbols too.
void put_into_words(const repairs::Repairs& repairs, const VerifyReport& report,
                    const DesignTerms& terms, const std::vector<std::string>& names,
                    RepairResult& result);

/// The line of a result's text that sums it up.
[[nodiscard]] std::string headline_of(const HanoiBounds& bounds);
[[nodiscard]] std::string headline_of(const Enumeration& result);
[[nodiscard]] std::string headline_of(const Exploration& result);

/// "1 + 3 x 20", from sizes in increasing order.
[[nodiscard]] std::string as_sum(const std::vector<std::uint64_t>& sizes);

inline constexpr std::array<std::string_view, 3> step_keys{"dual", "derive", "lift"};

[[nodiscard]] constexpr std::string_view step_key(PlaneStep step) {
  return step_keys.at(static_cast<std::size_t>(step));
}

inline constexpr std::array<std::string_view, 10> exploration_columns{
    "label", "name", "group",   "point orbits", "line orbits",
    "rank",  "dual", "derived", "lifted",       "reached"};

/// One for each of those columns.
[[nodiscard]] std::vector<std::string> cells_of(const ExploredPlane& plane,
                                                const Exploration& exploration);

/// A report's page, up to its heading.
[[nodiscard]] std::string html_start(std::string_view title);

}  // namespace fano::detail
