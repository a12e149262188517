// From the bytes of a bitmap to its pixels, upright and in sRGB.
#pragma once

#include <lcms2.h>

#include <filesystem>

#include "fano/print/cairo/detail/handles.hpp"

namespace fano::detail::cairo {

struct Decoded {
  Object<GdkPixbuf> pixels;
  bool was_reduced;
};

/// With at most `across` pixels along its longer side. Throws Error, naming the file.
[[nodiscard]] Decoded decode(std::string_view bytes, const std::filesystem::path& file, int across);

using Transform = std::unique_ptr<void, Release<cmsDeleteTransform>>;

/// Null if the profile does not suit the layout `from`.
[[nodiscard]] Transform transform_to_srgb(cmsHPROFILE profile, cmsUInt32Number from,
                                          cmsUInt32Number to);

/// Gives the pixels that gdk-pixbuf made of a CMYK file the colours that its profile says.
void convert_inks(std::string_view bytes, cmsHPROFILE profile, GdkPixbuf* pixels);

}  // namespace fano::detail::cairo
