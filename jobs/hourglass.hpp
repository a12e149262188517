// Measuring a time with hourglasses. Sand runs out only at multiples of the glasses' greatest
// common divisor, so no other time can be measured. Every plan has been simulated before it is
// returned.
//
// Times are text, such as "7", "3.5" or "7/2". Results have them in lowest terms.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct HourglassRequest {
  std::vector<std::string> glasses{};
  std::string target{};
  /// Glasses may run before the measurement starts.
  bool prepare = false;
  /// Otherwise a plan has fewest waits.
  bool least_time = false;
  /// For a search. Empty: 250.
  std::optional<std::uint64_t> megabytes{};
  /// The result is to have a picture of the plan too.
  bool draws = false;
};

struct HourglassResult {
  /// Undecided if `measurable` is, or if a limit that the caller set kept a plan from being
  /// minimal.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  std::optional<bool> measurable{};
  Message reason{};
  std::string gcd{};
  /// If the gcd divides the target: whole multiples of the glasses that add up to it.
  std::vector<std::string> coefficients{};

  /// The lines of a plan that has passed the verifier, if one was asked for and there is one.
  std::vector<std::string> plan{};
  /// The plan as an SVG picture, if that was asked for.
  std::string timeline{};
  /// Both include preparation.
  std::string waits{}, total_time{};
  /// Proved. Otherwise `least_waits` is a lower bound.
  bool minimal = false;
  std::string least_waits{};
};

/// Whether a time can be measured takes at most its cube root in steps for two glasses. For more,
/// and for a minimal plan, a search visits each state of the sand; with no deadline it has 10
/// seconds. All of these throw Error.
[[nodiscard]] HourglassResult hourglass_measurable(const HourglassRequest& request,
                                                   const Execution& execution = {});
[[nodiscard]] HourglassResult hourglass_solve(const HourglassRequest& request,
                                              const Execution& execution = {});

struct HourglassGaps {
  std::string gcd{};
  /// The multiples of the gcd that cannot be measured; no other time can be, either.
  std::vector<std::string> unmeasurable{};
};

/// For two glasses, or with preparation. The target is not used. Each time below the product
/// of the glasses may be tried, and more than a million gaps are refused.
[[nodiscard]] HourglassGaps hourglass_gaps(const HourglassRequest& request,
                                           const Execution& execution = {});

struct HourglassReport {
  Status status = Status::yes;
  std::string file{};
  bool valid = false;
  Message summary{};
  /// The first that cannot be done or observed, from 1, and its line.
  std::optional<std::uint64_t> step{}, line{};
  Message reason{};
  /// Of a valid plan.
  std::string measured{}, waits{}, total_time{};
  /// On how the file was read.
  Notes notes{};
  /// What was not used: the first 1000 parts for each reason.
  std::vector<SetAside> set_aside{};
};

/// Simulates a plan, in a few operations a step however long that lasts. A `target`
/// takes the place of the plan's own. Of `reading`, only `encoding` and `strict` apply.
[[nodiscard]] HourglassReport hourglass_verify(const Source& source, const std::string& target = {},
                                               const ReadOptions& reading = {},
                                               const Execution& execution = {});

[[nodiscard]] std::string to_text(const HourglassResult& result);
[[nodiscard]] std::string to_text(const HourglassGaps& gaps);
[[nodiscard]] std::string to_text(const HourglassReport& report);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const HourglassResult& result);
[[nodiscard]] std::string to_json(const HourglassGaps& gaps);
[[nodiscard]] std::string to_json(const HourglassReport& report);

}  // namespace fano
