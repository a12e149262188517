// A bitmap as a drawing: trimmed or cropped, cut out, and embedded with no more pixels than it
// needs.
#include <array>
#include <unordered_set>

#include "fano/print/cairo/detail/cutout.hpp"
#include "fano/print/cairo/detail/decoding.hpp"
#include "fano/print/cairo/detail/drawing.hpp"

namespace fano::detail {
namespace {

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

Object<GdkPixbuf> part_of(GdkPixbuf* whole, const PixelBox& box) {
  return Object<GdkPixbuf>(gdk_pixbuf_new_subpixbuf(whole, box.x, box.y, box.width, box.height));
}

// `box` is within `area`, and is given two more pixels each way as far as that reaches.
PixelBox with_margin(const PixelBox& box, const PixelBox& area) {
  const int x = std::max(box.x - 2, 0);
  const int y = std::max(box.y - 2, 0);
  return {area.x + x, area.y + y, std::min(box.x + box.width + 2, area.width) - x,
          std::min(box.y + box.height + 2, area.height) - y};
}

struct Content {
  PixelBox box;
  /// How it is cut out, if it is opaque.
  Cutout::Kind kind;
};

// `pixels` are those of `area`.
PixelBox photo_within(const Pixels& pixels, const PixelBox& area, const PictureOptions& options) {
  const bool is_circle = options.frame == PhotoFrame::circle && pixels.is_opaque();
  Crop crop = options.crop;
  if (is_circle && !crop.centre) crop.centre = pixels.low_face();
  const Rectangle window =
      cropped(area.width, area.height, is_circle ? std::optional(1.0) : std::nullopt, crop);
  return {area.x + static_cast<int>(window.x), area.y + static_cast<int>(window.y),
          std::max(static_cast<int>(window.width), 1),
          std::max(static_cast<int>(window.height), 1)};
}

// The share of a box's row that is not white.
double inked_share(const Pixels& pixels, const PixelBox& box, int row) {
  const auto line =
      pixels.all().subspan(std::size_t{1} * (box.y + row) * pixels.width() + box.x, box.width);
  return 1 - static_cast<double>(std::ranges::count_if(line, is_white)) / box.width;
}

Content content_of(GdkPixbuf* decoded, const std::filesystem::path& file,
                   const PictureOptions& options) {
  using enum Cutout::Kind;
  const PixelBox all{0, 0, gdk_pixbuf_get_width(decoded), gdk_pixbuf_get_height(decoded)};
  if (options.is_backdrop) return {all, photo};
  const Pixels whole = converted(decoded);
  const auto pixels_in = [&](const PixelBox& area) {
    return area.width == all.width && area.height == all.height
               ? whole
               : converted(part_of(decoded, area).get());
  };
  const bool is_opaque = whole.is_opaque();
  const auto as_photo = [&] {
    return Content{photo_within(whole, all, options), whole.is_on_white() ? photo_on_white : photo};
  };
  if (options.crop.is_given() || (is_opaque && options.keep_white)) return as_photo();
  const PixelBox paper = is_opaque ? whole.within_scanner_edges() : all;
  const Pixels inner = pixels_in(paper);
  if (is_opaque && !inner.is_on_white()) return as_photo();
  const PixelBox box = is_opaque ? inner.content_box(is_paper) : inner.box_around(is_clear);
  if (box.width == 0)
    refuse_picture(file, is_opaque ? "it is all white; " + options.keep_white_name + " prints it so"
                                   : "it is blank");
  // Where circles are asked for, a print with a white border gets one, and so does a portrait
  // against a white wall.
  if (is_opaque && options.frame == PhotoFrame::circle && std::min(box.width, box.height) > 8) {
    const double bottom = inked_share(inner, box, box.height - 3);
    const PixelBox print{paper.x + box.x + 2, paper.y + box.y + 2, box.width - 4, box.height - 4};
    if (std::min(inked_share(inner, box, 2), bottom) > 0.95)
      return {photo_within(pixels_in(print), print, options), photo};
    if (box.y + box.height == paper.height && bottom > 0.5) return as_photo();
  }
  return {with_margin(box, paper), drawing_on_white};
}

// Its content, decoded again in more detail if that is a small part of it.
Object<GdkPixbuf> trimmed(std::string_view bytes, const std::filesystem::path& file,
                          const PictureOptions& options, Cutout::Kind& kind) {
  constexpr int most_across = 6000;
  const int across = options.pixels_across;
  Decoded decoded = decode(bytes, file, across);
  const Content content = content_of(decoded.pixels.get(), file, options);
  kind = content.kind;
  PixelBox box = content.box;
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
  // A part would keep the whole alive; a copy at its own size does not.
  return Object<GdkPixbuf>(gdk_pixbuf_scale_simple(part_of(decoded.pixels.get(), box).get(),
                                                   box.width, box.height, GDK_INTERP_NEAREST));
}

std::shared_ptr<Cutout> cutout_for(const Pixels& pixels, Cutout::Kind kind,
                                   const PictureOptions& options) {
  const bool is_opaque = pixels.is_opaque();
  if (options.is_backdrop || (!is_opaque && !pixels.has_white_edge())) return nullptr;
  return std::make_shared<Cutout>(pixels, is_opaque ? kind : Cutout::Kind::white_shape,
                                  options.frame);
}

}  // namespace

Drawing draw_bitmap(std::string_view bytes, const std::filesystem::path& file,
                    const PictureOptions& options) {
  auto kind = Cutout::Kind::photo;
  const std::shared_ptr<GdkPixbuf> content = trimmed(bytes, file, options, kind);
  const Pixels pixels = converted(content.get());
  const bool suits_jpeg =
      pixels.is_opaque() && (bytes.starts_with("\xff\xd8") || has_many_colours(pixels));
  const auto cutout = cutout_for(pixels, kind, options);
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
  return {cutout ? cutout->applied_to(pixels.surface(), width, height) : pixels.surface(),
          width,
          height,
          reduced,
          cutout ? cutout->is_photo() : options.is_backdrop && pixels.is_opaque(),
          options.is_backdrop ? pixels.low_face() : std::nullopt};
}

}  // namespace fano::detail
