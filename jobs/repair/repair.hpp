// The verb repair: generators/repair finds the changes, and this gives them names and words.
#pragma once

#include "fano/generators/repair/repair.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::repairing {

/// As JSON has it.
[[nodiscard]] constexpr std::string_view action_key(Change::Action action) {
  return std::array{"replace", "add", "remove", "drop"}.at(static_cast<std::size_t>(action));
}

/// Sets the summary, the changes and the alternatives. `names` has the new symbols too.
void put_into_words(const repairs::Repairs& repairs, const VerifyReport& report,
                    const DesignTerms& terms, const std::vector<std::string>& names,
                    RepairResult& result);

}  // namespace fano::detail::repairing
