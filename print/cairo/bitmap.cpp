// Makes a Drawing from a bitmap: decoded, trimmed or cropped, and cut out. The drawing keeps its
// pixels, so that once layout has settled how large it is printed, it can be embedded with no more
// of them than it needs.
#include <array>

#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/decoding.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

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

// Attaches a JPEG of the photo to the surface, for Cairo to embed. Cairo would otherwise store it
// without loss, at ten times the size.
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

Object<GdkPixbuf> part_of(GdkPixbuf* whole, const symbols::PixelBox& box) {
  return Object<GdkPixbuf>(gdk_pixbuf_new_subpixbuf(whole, box.x, box.y, box.width, box.height));
}

// Decodes the picture, sets `kind`, and returns the part that is kept. If the picture was reduced,
// and that part has under four fifths of the pixels wanted across, it is decoded again in more
// detail.
Object<GdkPixbuf> trimmed(std::string_view bytes, const std::filesystem::path& file,
                          const PictureOptions& options, symbols::Content::Kind& kind) {
  constexpr int most_across = 6000;
  const int across = options.pixels_across;
  Decoded decoded = decode(bytes, file, across);
  const Pixels whole = converted(decoded.pixels.get());
  const symbols::Content content =
      options.is_backdrop
          ? symbols::Content{{0, 0, whole.width(), whole.height()}, symbols::Content::Kind::photo}
          : symbols::content_of(whole, file.native(), options.cutting);
  kind = content.kind;
  symbols::PixelBox box = content.box;
  const int filled = std::max(box.width, box.height);
  if (decoded.was_reduced && 10 * filled < 8 * across) {
    Decoded finer = decode(bytes, file, std::min(across * across / filled, most_across));
    const auto moved = [&](int at, int (*side)(const GdkPixbuf*)) {
      return static_cast<int>(std::int64_t{at} * side(finer.pixels.get()) /
                              side(decoded.pixels.get()));
    };
    box = {moved(box.x, gdk_pixbuf_get_width), moved(box.y, gdk_pixbuf_get_height),
           moved(box.width, gdk_pixbuf_get_width), moved(box.height, gdk_pixbuf_get_height)};
    decoded = std::move(finer);
  }
  // A part shares the pixels of the whole, and would keep them alive. Scaling it to its own size
  // makes a copy.
  return Object<GdkPixbuf>(gdk_pixbuf_scale_simple(part_of(decoded.pixels.get(), box).get(),
                                                   box.width, box.height, GDK_INTERP_NEAREST));
}

}  // namespace

Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                    const PictureOptions& options) {
  auto kind = symbols::Content::Kind::photo;
  const std::shared_ptr<GdkPixbuf> content = trimmed(bytes, file, options, kind);
  const Pixels pixels = converted(content.get());
  const bool suits_jpeg =
      pixels.is_opaque() && (bytes.starts_with("\xff\xd8") || symbols::has_many_colours(pixels));
  std::shared_ptr<const symbols::Cutout> cutout;
  if (!options.is_backdrop) {
    if (auto found = symbols::bitmap_cutout(pixels, kind, options.cutting.frame))
      cutout = std::make_shared<const symbols::Cutout>(*std::move(found));
  }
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
    const words::Spot stretch{width / scaled(width), height / scaled(height)};
    if (cutout) return cut_out(*cutout, image, {width, height}, stretch);
    Surface recording = recording_of(width, height);
    paint_stretched(Canvas(cairo_create(recording.get())).get(), image, stretch.x, stretch.y);
    return recording;
  };
  return {cutout ? cut_out(*cutout, pixels.surface(), {width, height}) : pixels.surface(),
          width,
          height,
          reduced,
          cutout ? cutout->is_photo : options.is_backdrop && pixels.is_opaque(),
          options.is_backdrop ? pixels.low_face() : std::nullopt};
}

}  // namespace fano::detail::cairo
