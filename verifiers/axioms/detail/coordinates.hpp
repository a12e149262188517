#pragma once

#include <cstdint>

#include "fano/core/design.hpp"

namespace fano::detail::axioms {

/// Each returns the order of the plane that it proves `design` to be, in time linear in its size,
/// or 0, from which nothing follows. They succeed on a Desarguesian plane however it is numbered.
[[nodiscard]] std::uint64_t prove_projective_by_coordinates(const Design& design,
                                                            const Execution& execution);
[[nodiscard]] std::uint64_t prove_affine_by_coordinates(const Design& design,
                                                        const Execution& execution);
/// The same for a projective translation plane, or the dual of one. It builds the dual, and so
/// needs twice the memory.
[[nodiscard]] std::uint64_t prove_translation_plane(const Design& design,
                                                    const Execution& execution);

}  // namespace fano::detail::axioms
