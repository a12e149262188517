#pragma once

#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {

/// `content`, stretched by `stretch` to a picture of that size, and cut out.
[[nodiscard]] Surface cut_out(const symbols::Cutout& cutout, const Surface& content,
                              words::Spot size, words::Spot stretch = {1, 1});

}  // namespace fano::detail::cairo
