// The rows of the table for the designs that generators/recursions plans, or a search finds. They
// have no `build`. The jobs make those designs themselves, since the outcome may be that there is
// none.
#include "fano/core/messages/messages.hpp"
#include "fano/generators/designs/designs.hpp"

namespace fano::detail::designs {

extern constinit const Construction any_design{
    "design", "any", [] { return Message("V, K and LAMBDA; it tries all that we have"); },
    [](const Recipe&) { return true; }, nullptr};
extern constinit const Construction searched_design{
    "design", "search", [] { return Message("the same; it only searches, for 10 s by default"); },
    [](const Recipe&) { return true; }, nullptr};
extern constinit const Construction some_squares{
    "mols", "any", [] { return Message("any order, and {squares}", option_name("squares", "S")); },
    [](const Recipe& recipe) { return recipe.squares > 0; }, nullptr};

}  // namespace fano::detail::designs
