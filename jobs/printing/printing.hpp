// The cards and draw verbs, where they meet files and the graphics libraries.
#pragma once

#include "fano/jobs/cards/cards.hpp"

namespace fano::detail {

/// Reads all that the request names, and chooses the deck. Where there is none, the result says
/// why. `inputs` gets the path of each file that must not be overwritten.
[[nodiscard]] std::optional<Project> assembled_project(const CardsRequest& request,
                                                       std::vector<std::string>& inputs,
                                                       CardsResult& result,
                                                       const Execution& execution);

/// From its file, unless it has them already. Throws Error.
[[nodiscard]] std::shared_ptr<const std::string> bytes_of(const Form& picture);

/// Gives every picture its bytes, and returns those of the project's file. Throws Error past the
/// limits within which it could be opened again.
[[nodiscard]] std::string packed_project(Project& project, const std::string& path);

}  // namespace fano::detail
