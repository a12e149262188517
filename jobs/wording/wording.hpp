// The words that several verbs share: the names of enums, notes on how a file was read, and the
// user's own terms for points and blocks. No code looks inside a sentence.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/jobs/status.hpp"
#include "fano/jobs/verify.hpp"

namespace fano::detail::inline wording {

/// As JSON has it.
[[nodiscard]] constexpr std::string_view kind_key(Kind kind) {
  constexpr std::array keys{"projective-plane", "affine-plane", "design", "deck", "mols"};
  return keys.at(static_cast<std::size_t>(kind));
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

/// Of such a question about existence. `is_open` says that nobody knows the answer.
[[nodiscard]] constexpr Obstacle obstacle_to(std::optional<bool> exists, bool is_open) {
  if (exists) return Obstacle::none;
  return is_open ? Obstacle::open_problem : Obstacle::no_construction;
}

/// The likeliest line to look at; 0 if there is none.
[[nodiscard]] inline std::uint64_t line_of(const Finding& finding) {
  return finding.lines.empty() ? 0 : finding.lines.front();
}

/// As one sentence.
[[nodiscard]] Message guesses_of(const Origin& origin);

/// "file: note: ..." and "file: warning: ...". The file may be empty.
[[nodiscard]] Note note_on(std::string_view file, const Message& message);
[[nodiscard]] Note warning_on(std::string_view file, const Message& message);

/// The guesses about its layout, and the reader's warnings.
[[nodiscard]] Notes notes_on(const LabelledDesign& design);

/// Appends those that are not there yet.
void add_notes(Notes& notes, const Notes& more);

/// The user's own words for the parts of one structure: cards and symbols, or lines and points.
class DesignTerms {
 public:
  DesignTerms(const LabelledDesign& structure, Kind kind);

  [[nodiscard]] const LabelledDesign& structure() const { return *structure_; }
  [[nodiscard]] bool is_deck() const { return kind_ == Kind::deck; }
  [[nodiscard]] bool is_design() const { return kind_ == Kind::design; }
  /// The one that has the user's words. Each is a whole clause, since in most languages the words
  /// around a noun depend on it.
  [[nodiscard]] Message choose(Message of_deck, Message of_plane, Message of_design) const;

  /// `1 card`, `57 symbols`.
  [[nodiscard]] Message block_count(std::uint64_t count) const;
  [[nodiscard]] Message point_count(std::uint64_t count) const;

  /// `"dog"`, or `7`.
  [[nodiscard]] std::string point(Point index) const;
  /// `"dog" and "cat"`; of `total`, if the list was cut.
  [[nodiscard]] Message points(std::span<const Point> indices, std::uint64_t total = 0) const;
  /// `card 3`, or `cards 3 and 5 (line 7)`.
  [[nodiscard]] Message blocks(std::span<const std::uint64_t> indices,
                               std::uint64_t total = 0) const;
  [[nodiscard]] Message block(std::uint64_t index) const { return blocks({&index, 1}); }

  /// With the names and lines of the blocks and points filled in.
  [[nodiscard]] Finding finding(std::string_view type, Message message,
                                std::span<const std::uint64_t> blocks,
                                std::span<const Point> points) const;

 private:
  [[nodiscard]] bool has_lines() const { return !is_deck() && !is_design(); }
  [[nodiscard]] std::string block_name(std::uint64_t index) const;

  const LabelledDesign* structure_;
  Kind kind_;
  bool named_by_line_ = false;
};

/// As JSON has it.
[[nodiscard]] std::string_view rule_key(Rule rule);

[[nodiscard]] Finding witness_of(const DesignTerms& terms, Rule rule, const Fault& fault,
                                 const Violation& violation);
[[nodiscard]] Message summary_of(const DesignTerms& terms, const Verdict& verdict,
                                 const Violation& violation);

/// "1 + 3 x 20", from sizes in increasing order.
[[nodiscard]] std::string as_sum(const std::vector<std::uint64_t>& sizes);

/// A report's page, up to its heading.
[[nodiscard]] std::string html_start(std::string_view title);

}  // namespace fano::detail::inline wording
