#include "fano/formats/detail/structure.hpp"

#include <algorithm>

#include "fano/formats/detail/text/scanner.hpp"

namespace fano::detail {

bool has_own_names(const Outgoing& design) {
  const Names* const names = design.points;
  return names != nullptr &&
         (!names->typed.empty() || (names->numbers_are_typed && names->first_number != 0));
}

bool has_words(const Names& names) { return !std::ranges::all_of(names.typed, is_digits); }

}  // namespace fano::detail
