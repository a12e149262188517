// Makes a Drawing from a bitmap: decoded, trimmed or cropped, and cut out. The drawing keeps its
// pixels, so that once layout has settled how large it is printed, it can be embedded with no more
// of them than it needs.
#include <bit>

#include "fano/core/error.hpp"
#include "fano/print/cairo/detail/decoding.hpp"
#include "fano/print/cairo/detail/drawing.hpp"
#include "fano/print/cairo/detail/pixels.hpp"

namespace fano::detail::cairo {
namespace {

// Converts gdk-pixbuf's bytes to Cairo's words, in which the colours are multiplied by alpha.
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

// A JPEG of that quality, or a PNG if there is none. It has only pixels, and no tags.
std::string encoded(GdkPixbuf* pixels, const char* quality) {
  gchar* bytes = nullptr;
  gsize size = 0;
  GlibError error;
  const gboolean saved =
      quality != nullptr
          ? gdk_pixbuf_save_to_buffer(pixels, &bytes, &size, "jpeg", error.slot(), "quality",
                                      quality, nullptr)
          : gdk_pixbuf_save_to_buffer(pixels, &bytes, &size, "png", error.slot(), nullptr);
  const std::unique_ptr<gchar, Release<g_free>> owner(bytes);
  if (saved == FALSE) throw Error(Error::Cause::write, error.text());
  return {bytes, size};
}

// Attaches a JPEG of the photo to the surface, for Cairo to embed. Cairo would otherwise store it
// without loss, at ten times the size.
void embed_as_jpeg(GdkPixbuf* photo, const Surface& surface) {
  auto* const jpeg = new std::string(encoded(photo, "88"));
  cairo_surface_set_mime_data(
      surface.get(), CAIRO_MIME_TYPE_JPEG, reinterpret_cast<unsigned char*>(jpeg->data()),
      jpeg->size(), [](void* bytes) { delete static_cast<std::string*>(bytes); }, jpeg);
}

bool suits_jpeg(const Pixels& pixels, std::string_view original) {
  return pixels.is_opaque() &&
         (original.starts_with("\xff\xd8") || symbols::has_many_colours(pixels));
}

// A copy of the content's window, in which nothing is left of the pixels that do not print.
Object<GdkPixbuf> composed(GdkPixbuf* whole, const symbols::Content& content) {
  const symbols::PixelBox& source = content.source;
  const symbols::PixelBox& window = content.window;
  const bool has_alpha = gdk_pixbuf_get_has_alpha(whole) == TRUE;
  Object<GdkPixbuf> part(
      gdk_pixbuf_new(GDK_COLORSPACE_RGB, has_alpha ? TRUE : FALSE, 8, window.width, window.height));
  if (!part) throw std::bad_alloc();
  gdk_pixbuf_fill(part.get(), std::rotl(content.mat, 8));
  gdk_pixbuf_copy_area(whole, source.x, source.y, source.width, source.height, part.get(),
                       source.x - window.x, source.y - window.y);
  const int channels = gdk_pixbuf_get_n_channels(whole);
  for (int y = 0; y < window.height && (has_alpha || content.is_round); ++y) {
    guint8* pixel = gdk_pixbuf_get_pixels(part.get()) +
                    std::ptrdiff_t{y} * gdk_pixbuf_get_rowstride(part.get());
    for (int x = 0; x < window.width; ++x, pixel += channels) {
      // An editor that erases a background may leave its colours under the transparency.
      if (has_alpha && pixel[3] == 0) std::fill_n(pixel, 3, 0);
      if (!content.is_round || !symbols::Content::is_in_corner(x, y, window.width)) continue;
      for (int channel = 0; channel < 3; ++channel)
        pixel[channel] = static_cast<guint8>(symbols::channel_of(content.mat, 2 - channel));
    }
  }
  return part;
}

// Decodes the picture, sets `content`, and returns its pixels. If the picture was reduced, and the
// content has under four fifths of the pixels wanted across, it is decoded again in more detail.
Object<GdkPixbuf> kept_part(std::string_view bytes, const std::filesystem::path& file,
                            const PictureOptions& options, bool is_stored,
                            symbols::Content& content) {
  constexpr int most_across = 6000;
  const int across = options.pixels_across;
  Decoded decoded = decode(bytes, file, across);
  content = symbols::content_of(converted(decoded.pixels.get()), file.native(), options.cutting);
  if (is_stored) content = symbols::stored_content(content);
  const int filled = std::max(content.window.width, content.window.height);
  if (decoded.was_reduced && 10 * filled < 8 * across) {
    Decoded finer = decode(bytes, file, std::min(across * across / filled, most_across));
    const auto moved = [&](int at, int (*side)(const GdkPixbuf*)) {
      return static_cast<int>(std::int64_t{at} * side(finer.pixels.get()) /
                              side(decoded.pixels.get()));
    };
    // Edges are moved, and not lengths, so that the source stays within the window.
    for (symbols::PixelBox* const box : {&content.source, &content.window}) {
      const int x = moved(box->x, gdk_pixbuf_get_width);
      const int y = moved(box->y, gdk_pixbuf_get_height);
      *box = {x, y, moved(box->x + box->width, gdk_pixbuf_get_width) - x,
              moved(box->y + box->height, gdk_pixbuf_get_height) - y};
    }
    decoded = std::move(finer);
  }
  return composed(decoded.pixels.get(), content);
}

}  // namespace

StoredBitmap stored_bitmap(std::string_view bytes, const std::filesystem::path& file,
                           const PictureOptions& options, bool is_whole) {
  StoredBitmap stored;
  Object<GdkPixbuf> part;
  if (is_whole) {
    const Decoded decoded = decode(bytes, file, options.pixels_across);
    const symbols::PixelBox all{0, 0, gdk_pixbuf_get_width(decoded.pixels.get()),
                                gdk_pixbuf_get_height(decoded.pixels.get())};
    part = composed(decoded.pixels.get(), {all, all});
  } else {
    part = kept_part(bytes, file, options, true, stored.content.emplace());
  }
  stored.is_jpeg = suits_jpeg(converted(part.get()), bytes);
  stored.bytes = encoded(part.get(), stored.is_jpeg ? "92" : nullptr);
  return stored;
}

photos::Bitmap decode_photo(std::string_view bytes, const std::string& file, int across) {
  const Pixels pixels = converted(decode(bytes, file, across).pixels.get());
  return {pixels.width(), pixels.height(), {pixels.all().begin(), pixels.all().end()}};
}

std::string png_of(const photos::Bitmap& bitmap) {
  std::vector<guchar> channels;
  for (const std::uint32_t pixel : bitmap.pixels) {
    for (const int channel : {2, 1, 0})
      channels.push_back(static_cast<guchar>(symbols::channel_of(pixel, channel)));
  }
  const Object<GdkPixbuf> picture(gdk_pixbuf_new_from_data(channels.data(), GDK_COLORSPACE_RGB,
                                                           FALSE, 8, bitmap.width, bitmap.height,
                                                           3 * bitmap.width, nullptr, nullptr));
  return encoded(picture.get(), nullptr);
}

Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                    const PictureOptions& options) {
  symbols::Content kept;
  const std::shared_ptr<GdkPixbuf> content = kept_part(bytes, file, options, false, kept);
  const Pixels pixels = converted(content.get());
  const bool as_jpeg = suits_jpeg(pixels, bytes);
  const bool is_back = options.cutting.card.has_value();
  std::shared_ptr<const symbols::Cutout> cutout;
  if (auto found =
          is_back ? std::nullopt : symbols::bitmap_cutout(pixels, kept, options.cutting.frame))
    cutout = std::make_shared<const symbols::Cutout>(*std::move(found));
  const double width = pixels.width();
  const double height = pixels.height();
  const auto reduced = [=](double share) {
    const auto scaled = [&](double side) {
      return static_cast<int>(std::clamp(std::ceil(side * share), 1.0, side));
    };
    const Object<GdkPixbuf> fewer(
        gdk_pixbuf_scale_simple(content.get(), scaled(width), scaled(height), GDK_INTERP_BILINEAR));
    const Surface image = converted(fewer.get()).surface();
    if (as_jpeg) embed_as_jpeg(fewer.get(), image);
    const words::Spot stretch{width / scaled(width), height / scaled(height)};
    if (cutout) return cut_out(*cutout, image, {width, height}, stretch);
    Surface recording = recording_of(width, height);
    paint_stretched(Canvas(cairo_create(recording.get())).get(), image, stretch.x, stretch.y);
    return recording;
  };
  return {cutout ? cut_out(*cutout, pixels.surface(), {width, height}) : pixels.surface(), width,
          height, reduced, cutout ? cutout->is_photo : is_back && pixels.is_opaque()};
}

}  // namespace fano::detail::cairo
