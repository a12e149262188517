// Decides what a picture is taken for, and so how it is cut out.
//
// - An opaque picture with a white border is a drawing on paper, and is cut along its outline.
// - Any other opaque bitmap is a photo, and gets a frame.
// - A picture with transparency keeps its own shape. If its edge is white, a grey line is drawn
//   around it so that it shows on the card.
//
// The options override this: a bitmap that is cropped, or keeps its white, is treated as a photo.
#include <unordered_set>

#include "fano/core/messages/messages.hpp"
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail::symbols {
namespace {

// Widens `box` by two pixels each way, as far as `area` allows. `box` is relative to the corner of
// `area`, and the result is relative to the whole image.
PixelBox with_margin(const PixelBox& box, const PixelBox& area) {
  const int x = std::max(box.x - 2, 0);
  const int y = std::max(box.y - 2, 0);
  return {area.x + x, area.y + y, std::min(box.x + box.width + 2, area.width) - x,
          std::min(box.y + box.height + 2, area.height) - y};
}

// The part of `area` that a photo's crop keeps. `pixels` are those of `area` alone.
PixelBox photo_within(const Image& pixels, const PixelBox& area, const CutOptions& options) {
  const bool is_circle = options.frame == PhotoFrame::circle && pixels.is_opaque();
  Crop crop = options.crop;
  if (is_circle && !crop.centre) crop.centre = pixels.low_face();
  const words::Rectangle window =
      cropped(area.width, area.height, is_circle ? std::optional(1.0) : std::nullopt, crop);
  return {area.x + static_cast<int>(window.x), area.y + static_cast<int>(window.y),
          std::max(static_cast<int>(window.width), 1),
          std::max(static_cast<int>(window.height), 1)};
}

// The share of a box's row that is not white.
double inked_share(const Image& pixels, const PixelBox& box, int row) {
  const auto line =
      pixels.all().subspan(std::size_t{1} * (box.y + row) * pixels.width() + box.x, box.width);
  return 1 - static_cast<double>(std::ranges::count_if(line, is_white)) / box.width;
}

Image copy_of(const Image& whole, const PixelBox& area, std::vector<std::uint32_t>& storage) {
  if (area.width == whole.width() && area.height == whole.height()) return whole;
  storage.clear();
  for (std::size_t y = area.y; y < std::size_t{1} * area.y + area.height; ++y) {
    const auto row = whole.all().subspan(y * whole.width() + area.x, area.width);
    storage.insert(storage.end(), row.begin(), row.end());
  }
  return {area.width, area.height, storage};
}

Cutout cut_as(const Image& pixels, Content::Kind kind, PhotoFrame frame) {
  using enum Content::Kind;
  // The border's thickness is a share of the longer side, and the corners' radius of the shorter.
  constexpr double photo_borders_a_side = 50;
  constexpr double shape_borders_a_side = 25;
  constexpr double corner_share = 0.14;
  const double shorter = std::min(pixels.width(), pixels.height());
  Cutout cutout{.is_photo = kind == photo || kind == photo_on_white};
  if (kind == photo_on_white || kind == white_shape)
    cutout.border = std::max(pixels.width(), pixels.height()) /
                    (cutout.is_photo ? photo_borders_a_side : shape_borders_a_side);
  if (!cutout.is_photo) {
    cutout.loops = pixels.foreground(kind == white_shape ? is_faint : is_paper);
  } else if (frame == PhotoFrame::circle) {
    cutout.frame = {(pixels.width() - shorter) / 2, (pixels.height() - shorter) / 2, shorter,
                    shorter};
    cutout.corner_radius = shorter / 2;
  } else {
    cutout.frame = {0, 0, 1.0 * pixels.width(), 1.0 * pixels.height()};
    cutout.corner_radius = frame == PhotoFrame::rounded ? corner_share * shorter : 0;
  }
  return cutout;
}

}  // namespace

void refuse_picture(std::string_view file, std::string_view reason) {
  refuse_input(file, 0,
               "cannot use this picture: " + printable(reason.substr(0, reason.find('\n'))));
}

Content content_of(const Image& whole, std::string_view file, const CutOptions& options) {
  using enum Content::Kind;
  const PixelBox all{0, 0, whole.width(), whole.height()};
  const bool is_opaque = whole.is_opaque();
  const auto as_photo = [&] {
    return Content{photo_within(whole, all, options), whole.is_on_white() ? photo_on_white : photo};
  };
  if (options.crop.is_given() || (is_opaque && options.keep_white)) return as_photo();
  const PixelBox paper = is_opaque ? whole.within_scanner_edges() : all;
  std::vector<std::uint32_t> storage;
  const Image inner = copy_of(whole, paper, storage);
  if (is_opaque && !inner.is_on_white()) return as_photo();
  const PixelBox box = is_opaque ? inner.content_box(is_paper) : inner.box_around(is_clear);
  if (box.width == 0)
    refuse_picture(file, is_opaque ? "it is all white; " + options.keep_white_name + " prints it so"
                                   : "it is blank");
  // Where circles are asked for, two kinds of picture on white are photos after all. A print with a
  // white border is inked right across near its top and bottom. A portrait against a white wall has
  // shoulders that run off the bottom.
  if (is_opaque && options.frame == PhotoFrame::circle && std::min(box.width, box.height) > 8) {
    const double bottom = inked_share(inner, box, box.height - 3);
    const PixelBox print{paper.x + box.x + 2, paper.y + box.y + 2, box.width - 4, box.height - 4};
    if (std::min(inked_share(inner, box, 2), bottom) > 0.95)
      return {photo_within(copy_of(whole, print, storage), print, options), photo};
    if (box.y + box.height == paper.height && bottom > 0.5) return as_photo();
  }
  return {with_margin(box, paper), drawing_on_white};
}

std::optional<Cutout> bitmap_cutout(const Image& content, Content::Kind kind, PhotoFrame frame) {
  if (content.is_opaque()) return cut_as(content, kind, frame);
  if (!content.has_white_edge()) return std::nullopt;
  return cut_as(content, Content::Kind::white_shape, frame);
}

std::optional<Cutout> vector_cutout(const Image& pixels, const CutOptions& options) {
  using enum Content::Kind;
  if (pixels.is_on_white())
    return cut_as(pixels, options.keep_white ? photo_on_white : drawing_on_white, options.frame);
  if (!pixels.has_white_edge()) return std::nullopt;
  return cut_as(pixels, white_shape, options.frame);
}

bool has_many_colours(const Image& pixels) {
  constexpr std::size_t many = 1500;
  constexpr std::size_t sample_stride = 7;
  std::unordered_set<std::uint32_t> colours;
  for (std::size_t i = 0; i < pixels.all().size() && colours.size() < many; i += sample_stride)
    colours.insert(pixels.all()[i]);
  return colours.size() == many;
}

}  // namespace fano::detail::symbols
