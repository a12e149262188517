#include <fmt/core.h>

#include <array>
#include <unordered_set>

#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail {
namespace {

constexpr std::int64_t most_pixels = 250'000'000;

// The decoders accept a file that stops short, and paint the rest grey.
bool is_cut_off(std::string_view bytes) {
  const auto byte = [&](std::size_t at) -> std::size_t {
    return static_cast<unsigned char>(bytes[at]);
  };
  if (bytes.starts_with("\x89PNG")) return bytes.rfind("IEND") == std::string_view::npos;
  if (bytes.starts_with("GIF8"))
    return bytes.rfind(std::string_view("\0;", 2)) + 64 < bytes.size() || bytes.size() < 24;
  if (bytes.starts_with("RIFF"))
    return bytes.size() < 8 ||
           bytes.size() < 8 + (byte(4) | byte(5) << 8 | byte(6) << 16 | byte(7) << 24);
  if (!bytes.starts_with("\xff\xd8")) return false;
  constexpr unsigned char start_of_scan = 0xda;
  // Steps over the segments before the first scan, which may hold a whole thumbnail.
  std::size_t at = 2;
  while (at + 4 <= bytes.size() && byte(at) == 0xff && byte(at + 1) != start_of_scan) {
    at += byte(at + 1) == 0xff ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
  }
  return bytes.find("\xff\xd9", at) == std::string_view::npos;
}

struct Decoding {
  int across;  // the most pixels wanted along the longer side
  bool was_reduced = false;
  bool too_large = false;

  static void choose_size(GdkPixbufLoader* loader, int width, int height, Decoding* self) {
    self->too_large = std::int64_t{width} * height > most_pixels;
    const double scale = static_cast<double>(self->across) / std::max(width, height);
    const auto scaled = [&](int side) {
      return self->too_large ? 0 : std::max(1, static_cast<int>(std::lround(side * scale)));
    };
    self->was_reduced = scale < 1;
    if (self->was_reduced) gdk_pixbuf_loader_set_size(loader, scaled(width), scaled(height));
  }
};

Pixels converted(GdkPixbuf* decoded) {
  if (decoded == nullptr) throw std::bad_alloc();
  const std::ptrdiff_t channels = gdk_pixbuf_get_n_channels(decoded);
  Pixels pixels(gdk_pixbuf_get_width(decoded), gdk_pixbuf_get_height(decoded), channels == 3);
  auto out = pixels.all().begin();
  for (std::ptrdiff_t y = 0; y < pixels.height(); ++y) {
    const guint8* in = gdk_pixbuf_read_pixels(decoded) + y * gdk_pixbuf_get_rowstride(decoded);
    for (int x = 0; x < pixels.width(); ++x, in += channels) {
      const std::uint32_t alpha = channels == 4 ? in[3] : 255;
      const auto dimmed = [&](std::uint32_t value) { return (value * alpha + 127) / 255; };
      *out++ = alpha << 24 | dimmed(in[0]) << 16 | dimmed(in[1]) << 8 | dimmed(in[2]);
    }
  }
  cairo_surface_mark_dirty(pixels.surface().get());
  return pixels;
}

std::string advice_on(std::string_view bytes, const char* error) {
  const std::string_view brand = bytes.substr(std::min<std::size_t>(bytes.size(), 4), 8);
  const char* const package = brand.starts_with("ftyp")   ? "heif-gdk-pixbuf"
                              : bytes.starts_with("RIFF") ? "webp-pixbuf-loader"
                                                          : nullptr;
  return package == nullptr
             ? error
             : fmt::format("{}; this format needs the package {}, or save it as JPEG", error,
                           package);
}

Object<GdkPixbuf> decode(std::string_view bytes, const std::filesystem::path& file,
                         Decoding& decoding) {
  const Object<GdkPixbufLoader> loader(gdk_pixbuf_loader_new());
  g_signal_connect_data(loader.get(), "size-prepared",
                        reinterpret_cast<GCallback>(Decoding::choose_size), &decoding, nullptr,
                        GConnectFlags{});
  GlibError error;
  const gboolean written = gdk_pixbuf_loader_write(
      loader.get(), reinterpret_cast<const guchar*>(bytes.data()), bytes.size(), error.slot());
  const gboolean closed = gdk_pixbuf_loader_close(loader.get(), error.slot());
  if (decoding.too_large)
    refuse_picture(file,
                   fmt::format("it is past the limit of {} megapixels", most_pixels / 1'000'000));
  GdkPixbuf* const decoded = gdk_pixbuf_loader_get_pixbuf(loader.get());
  if (written == FALSE || closed == FALSE || decoded == nullptr)
    refuse_picture(file, advice_on(bytes, error.text()));
  return Object<GdkPixbuf>(gdk_pixbuf_apply_embedded_orientation(decoded));
}

bool has_many_colours(const Pixels& pixels) {
  constexpr std::size_t many = 1500;
  std::unordered_set<std::uint32_t> colours;
  for (std::size_t i = 0; i < pixels.all().size() && colours.size() < many; i += 7)
    colours.insert(pixels.all()[i]);
  return colours.size() == many;
}

// Cairo would store a photo without loss, at ten times the size.
void embed_as_jpeg(GdkPixbuf* photo, const Surface& surface) {
  gchar* jpeg = nullptr;
  gsize size = 0;
  std::string key = "quality";
  std::string value = "88";
  std::array<char*, 2> keys{key.data(), nullptr};
  std::array<char*, 2> values{value.data(), nullptr};
  if (gdk_pixbuf_save_to_bufferv(photo, &jpeg, &size, "jpeg", keys.data(), values.data(),
                                 nullptr) == FALSE)
    return;
  cairo_surface_set_mime_data(surface.get(), CAIRO_MIME_TYPE_JPEG,
                              reinterpret_cast<unsigned char*>(jpeg), size, g_free, jpeg);
}

// Without its margins, and decoded again in more detail if those were wide.
Object<GdkPixbuf> trimmed(std::string_view bytes, const std::filesystem::path& file,
                          const PictureOptions& options, bool& is_on_white) {
  constexpr int most_across = 6000;
  Decoding decoding{options.pixels_across};
  Object<GdkPixbuf> decoded = decode(bytes, file, decoding);
  const Pixels whole = converted(decoded.get());
  is_on_white = whole.is_on_white();
  if (options.is_backdrop || (is_on_white && options.keep_white)) return decoded;
  const PixelBox box = whole.box_around(is_on_white ? is_white : is_clear);
  if (box.width == 0)
    refuse_picture(file, is_on_white
                             ? "it is all white; " + options.keep_white_name + " prints it so"
                             : "it is blank");
  const int filled = std::max(box.width, box.height);
  if (decoding.was_reduced && 10 * filled < 8 * decoding.across) {
    decoding.across = std::min(decoding.across * decoding.across / filled, most_across);
    decoded = decode(bytes, file, decoding);
  }
  const int width = gdk_pixbuf_get_width(decoded.get());
  const int height = gdk_pixbuf_get_height(decoded.get());
  const auto moved = [](int at, int from, int to) {
    return std::clamp(static_cast<int>(std::int64_t{at} * to / from), 0, to);
  };
  const int left = moved(box.x - 2, whole.width(), width);
  const int top = moved(box.y - 2, whole.height(), height);
  const Object<GdkPixbuf> part(gdk_pixbuf_new_subpixbuf(
      decoded.get(), left, top, moved(box.x + box.width + 2, whole.width(), width) - left,
      moved(box.y + box.height + 2, whole.height(), height) - top));
  // A part would keep the whole alive; a copy at its own size does not.
  return Object<GdkPixbuf>(gdk_pixbuf_scale_simple(part.get(), gdk_pixbuf_get_width(part.get()),
                                                   gdk_pixbuf_get_height(part.get()),
                                                   GDK_INTERP_NEAREST));
}

}  // namespace

Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                    const PictureOptions& options) {
  if (is_cut_off(bytes)) refuse_picture(file, "it is cut off");
  bool is_on_white = false;
  const std::shared_ptr<GdkPixbuf> content = trimmed(bytes, file, options, is_on_white);
  const Pixels pixels = converted(content.get());
  const bool is_opaque = pixels.is_opaque();
  const bool suits_jpeg = is_opaque && (bytes.starts_with("\xff\xd8") || has_many_colours(pixels));
  const auto cutout = is_opaque && !options.is_backdrop
                          ? std::make_shared<Cutout>(pixels, is_on_white, options)
                          : nullptr;
  const double width = pixels.width();
  const double height = pixels.height();
  const auto reduced = [=](double share) {
    const auto scaled = [&](double side) {
      return static_cast<int>(std::clamp(std::ceil(side * share), 1.0, side));
    };
    const Object<GdkPixbuf> fewer(
        gdk_pixbuf_scale_simple(content.get(), scaled(width), scaled(height), GDK_INTERP_BILINEAR));
    const Surface image = converted(fewer.get()).surface();
    if (suits_jpeg) embed_as_jpeg(fewer.get(), image);
    if (cutout) return cutout->applied_to(image, scaled(width), scaled(height));
    Surface recording = recording_of(width, height);
    paint_stretched(Canvas(cairo_create(recording.get())).get(), image, width / scaled(width),
                    height / scaled(height));
    return recording;
  };
  return {cutout ? cutout->applied_to(pixels.surface(), width, height) : pixels.surface(), width,
          height, reduced, cutout && cutout->is_photo()};
}

}  // namespace fano::detail
