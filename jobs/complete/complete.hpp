// The verb complete: generators/completion finds the cards, and this gives them names and words.
#pragma once

#include "fano/generators/completion/completion.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::completing {

/// Sets the summary, the remarks and, if asked, the explanation. `terms` names the new symbols too.
void put_into_words(const completion::Completion& completion, const DesignTerms& terms,
                    const CompleteOptions& options, CompleteResult& result);

}  // namespace fano::detail::completing
