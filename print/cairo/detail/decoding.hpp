// From the bytes of a bitmap to its pixels, upright and in sRGB.
#pragma once

#include <filesystem>

#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {

struct Decoded {
  Object<GdkPixbuf> pixels;
  bool was_reduced;
};

/// With at most `across` pixels along its longer side. Throws Error, naming the file.
[[nodiscard]] Decoded decode(std::string_view bytes, const std::filesystem::path& file, int across);

}  // namespace fano::detail::cairo
