#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "fano/print/detail/graphics.hpp"
#include "fano/print/detail/symbols/symbol.hpp"

namespace fano::detail {
namespace {

// 300 dpi across 60 mm, which few symbols on a card of 85 mm exceed.
constexpr int most_pixels_across = 720;
constexpr std::int64_t most_pixels = 250'000'000;

// gdk-pixbuf accepts a JPEG that stops short, and paints the rest grey.
bool is_cut_off_jpeg(std::string_view bytes) {
  if (!bytes.starts_with("\xff\xd8")) return false;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  constexpr unsigned char start_of_scan = 0xda;
  // Steps over the segments before the first scan, which may hold a whole thumbnail.
  std::size_t at = 2;
  while (at + 4 <= bytes.size() && byte(at) == 0xff && byte(at + 1) != start_of_scan) {
    at += byte(at + 1) == 0xff ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
  }
  return bytes.find("\xff\xd9", at) == std::string_view::npos;
}

bool is_cut_off_png(std::string_view bytes) {
  return bytes.starts_with("\x89PNG") && bytes.rfind("IEND") == std::string_view::npos;
}

void choose_size(GdkPixbufLoader* loader, int width, int height, bool* too_large) {
  *too_large = std::int64_t{width} * height > most_pixels;
  const double scale = static_cast<double>(most_pixels_across) / std::max(width, height);
  const auto scaled = [&](int side) {
    return *too_large ? 0 : std::max(1, static_cast<int>(std::lround(side * scale)));
  };
  if (scale < 1) gdk_pixbuf_loader_set_size(loader, scaled(width), scaled(height));
}

Object<GdkPixbuf> decode(std::string_view bytes, const std::filesystem::path& file) {
  if (is_cut_off_jpeg(bytes) || is_cut_off_png(bytes)) refuse_picture(file, "it is cut off");
  const Object<GdkPixbufLoader> loader(gdk_pixbuf_loader_new());
  bool too_large = false;
  g_signal_connect_data(loader.get(), "size-prepared", reinterpret_cast<GCallback>(choose_size),
                        &too_large, nullptr, GConnectFlags{});
  Complaint complaint;
  const gboolean written = gdk_pixbuf_loader_write(
      loader.get(), reinterpret_cast<const guchar*>(bytes.data()), bytes.size(), complaint.slot());
  const gboolean closed = gdk_pixbuf_loader_close(loader.get(), complaint.slot());
  if (too_large)
    refuse_picture(file,
                   fmt::format("it is past the limit of {} megapixels", most_pixels / 1'000'000));
  GdkPixbuf* const pixels = gdk_pixbuf_loader_get_pixbuf(loader.get());
  if (written == FALSE || closed == FALSE || pixels == nullptr)
    refuse_picture(file, complaint.text());
  return Object<GdkPixbuf>(gdk_pixbuf_apply_embedded_orientation(pixels));
}

Surface as_surface(GdkPixbuf* pixels) {
  const int width = gdk_pixbuf_get_width(pixels);
  const int height = gdk_pixbuf_get_height(pixels);
  const std::ptrdiff_t channels = gdk_pixbuf_get_n_channels(pixels);
  Surface surface = owned(cairo_image_surface_create(
      channels == 4 ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height));
  auto* out = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  if (out == nullptr) throw std::bad_alloc();
  for (std::ptrdiff_t y = 0; y < height; ++y) {
    const guint8* in = gdk_pixbuf_read_pixels(pixels) + y * gdk_pixbuf_get_rowstride(pixels);
    for (int x = 0; x < width; ++x, in += channels) {
      const std::uint32_t alpha = channels == 4 ? in[3] : 255;
      const auto dimmed = [&](std::uint32_t value) { return (value * alpha + 127) / 255; };
      *out++ = alpha << 24 | dimmed(in[0]) << 16 | dimmed(in[1]) << 8 | dimmed(in[2]);
    }
  }
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

// Cairo would store a photo without loss, at ten times the size.
void embed_as_jpeg(GdkPixbuf* pixels, cairo_surface_t* surface) {
  gchar* jpeg = nullptr;
  gsize size = 0;
  std::string key = "quality";
  std::string value = "90";
  std::array<char*, 2> keys{key.data(), nullptr};
  std::array<char*, 2> values{value.data(), nullptr};
  if (gdk_pixbuf_save_to_bufferv(pixels, &jpeg, &size, "jpeg", keys.data(), values.data(),
                                 nullptr) == FALSE)
    return;
  cairo_surface_set_mime_data(surface, CAIRO_MIME_TYPE_JPEG, reinterpret_cast<unsigned char*>(jpeg),
                              size, g_free, jpeg);
}

}  // namespace

Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file) {
  const Object<GdkPixbuf> pixels = decode(bytes, file);
  if (!pixels) throw std::bad_alloc();
  Surface surface = as_surface(pixels.get());
  if (bytes.starts_with("\xff\xd8")) embed_as_jpeg(pixels.get(), surface.get());
  return {std::move(surface), static_cast<double>(gdk_pixbuf_get_width(pixels.get())),
          static_cast<double>(gdk_pixbuf_get_height(pixels.get()))};
}

}  // namespace fano::detail
