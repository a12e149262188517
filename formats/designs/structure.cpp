
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::design_formats {

bool has_own_names(const DesignToWrite& design) {
  const Names* const names = design.points;
  return names != nullptr &&
         (!names->typed.empty() || (names->numbers_are_typed && names->first_number != 0));
}

bool has_words(const Names& names) { return !std::ranges::all_of(names.typed, text::is_digits); }

}  // namespace fano::detail::design_formats
