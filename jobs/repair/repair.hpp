// The verb repair: generators/repair finds the changes, and this gives them names and words.
#pragma once

#include "fano/generators/repair/repair.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::repairing {

/// As JSON has it.
[[nodiscard]] constexpr std::string_view action_key(Change::Action action) {
  return std::array{"replace", "add", "remove", "drop", "split", "join"}.at(
      static_cast<std::size_t>(action));
}

/// The repair's changes, in the order of the lines. `names` has the new symbols too.
[[nodiscard]] std::vector<Change> changes_of(const DesignTerms& terms,
                                             const std::vector<std::string>& names,
                                             const repairs::Repair& repair);

/// Sets the summary, the changes and the alternatives. `doubtful` has the repair's doubtful lines.
void put_into_words(const repairs::Repairs& repairs, std::span<const std::uint64_t> doubtful,
                    const VerifyReport& report, const DesignTerms& terms,
                    const std::vector<std::string>& names, RepairResult& result);

}  // namespace fano::detail::repairing
