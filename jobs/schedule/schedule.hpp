// The verb schedule, and verify's judging of schedules. generators/schedules and
// verifiers/schedules know people by numbers; here they have names. All but the verb itself is
// portable.
#pragma once

#include <unordered_map>

#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/schedule.hpp"
#include "fano/verifiers/schedules/schedules.hpp"

namespace fano::detail::inline verbs {
class Call;
}

namespace fano::detail::scheduling {

inline constexpr std::uint64_t schedule_version = 1;

/// Numbers people by their names. Spellings that differ only invisibly, or in case, are one name.
class Roster {
 public:
  [[nodiscard]] const People& names() const { return names_; }
  [[nodiscard]] std::optional<Point> find(const std::string& name) const;
  /// The number of that person, who is added if need be. Throws Error past the limit on people.
  Point add(const std::string& name);

 private:
  People names_;
  std::unordered_map<std::string, Point> numbers_;
};

/// Throws Error past the limits on people and rounds.
void check_size(std::uint64_t people, std::uint64_t rounds);

[[nodiscard]] ScheduleQuality quality_of(const schedules::Tally& tally,
                                         const schedules::RepeatBound& bound);

/// What it means that a round does not name someone. People may have joined or left in the course
/// of an earlier schedule.
enum class Absence : std::uint8_t { is_fault, rests, may_have_left };

/// Does the work of verify_schedule().
[[nodiscard]] ScheduleReport report_on(const std::vector<ScheduleRound>& rounds, Absence absence,
                                       const std::string& file);

/// The names of a list, which is read as a list of words for cards is. Throws Error, also for a
/// name that is there twice.
[[nodiscard]] People people_in(const cards::TypedList& list, Notes& notes);
/// The rounds of a schedule as people write it, or in JSON. Throws Error.
[[nodiscard]] std::vector<ScheduleRound> rounds_in(const cards::TypedList& list, Notes& notes);

/// Throws Error for a name that no font can print.
[[nodiscard]] std::vector<sheets::Page> pages_of(const ScheduleResult& result,
                                                 const sheets::Paper& paper,
                                                 const words::Language& language,
                                                 const words::MeasureText& measure);

/// What verify does with each of the call's inputs, if they are to be schedules.
void verify_inputs(bool sit_out, verbs::Call& call);

}  // namespace fano::detail::scheduling
