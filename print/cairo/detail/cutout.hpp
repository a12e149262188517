#pragma once

#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {

/// A drawing of this `size` that shows `content`, magnified by `stretch` and clipped to the cutout.
[[nodiscard]] Surface cut_out(const symbols::Cutout& cutout, const Surface& content,
                              words::Spot size, words::Spot stretch = {1, 1});

}  // namespace fano::detail::cairo
