// The verb cards, where it meets files and the graphics libraries. jobs/cards has the portable
// part.
#pragma once

#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::printing {

using cards::Form;
using cards::Project;

/// Reads all that the request names, and chooses the deck. Where there is none, the result says
/// why.
[[nodiscard]] std::optional<Project> assembled_project(const CardsRequest& request,

                                                       CardsResult& result,
                                                       const Execution& execution);

/// From its file, unless it has them already. Throws Error.
[[nodiscard]] std::shared_ptr<const std::string> bytes_of(const Form& picture);

/// Gives every picture its bytes, and returns those of the project's file. Throws Error past the
/// limits within which it could be opened again.
[[nodiscard]] std::string packed_project(Project& project, const std::string& path);

}  // namespace fano::detail::printing
