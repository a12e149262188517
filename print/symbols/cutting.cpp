// Decides what a picture is taken for, and so how it is cut out.
//
// - An opaque picture with paper around it is a drawing, and is cut along its outline.
// - Any other opaque bitmap is a photo, and gets a frame. So does one that keeps its white.
// - A picture with transparency keeps its own shape.
//
// Where the edge of what is cut out is white, a grey line is drawn along it so that it shows on the
// card.
#include <numbers>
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

PixelBox common_part(const PixelBox& left, const PixelBox& right) {
  const int x = std::max(left.x, right.x);
  const int y = std::max(left.y, right.y);
  return {x, y, std::min(left.x + left.width, right.x + right.width) - x,
          std::min(left.y + left.height, right.y + right.height) - y};
}

PixelBox cropped_part(const PixelBox& area, std::optional<double> aspect, const Crop& crop) {
  const words::Rectangle window = cropped(area.width, area.height, aspect, crop);
  return {area.x + static_cast<int>(window.x), area.y + static_cast<int>(window.y),
          std::max(static_cast<int>(window.width), 1),
          std::max(static_cast<int>(window.height), 1)};
}

// The median colour of a photo's border. As a mat, it continues a plain background.
std::uint32_t mat_for(const Image& photo) {
  if (!photo.is_opaque()) return 0;
  std::vector<std::uint32_t> border = photo.border();
  const auto middle = border.begin() + std::ssize(border) / 2;
  std::uint32_t mat = 0xff000000;
  for (int channel = 0; channel < 3; ++channel) {
    std::ranges::nth_element(border, middle, {},
                             [&](std::uint32_t pixel) { return channel_of(pixel, channel); });
    mat |= *middle & 255U << 8 * channel;
  }
  return mat;
}

// That area of the picture as a photo in its frame.
Content as_photo(const Image& whole, const PixelBox& area, const CutOptions& options) {
  std::vector<std::uint32_t> storage;
  const Image photo = copy_of(whole, area, storage);
  const bool is_round = !options.card && options.frame == PhotoFrame::circle;
  const bool has_own_shape = !options.card && !is_round;
  const Frame frame = options.card ? *options.card
                      : is_round   ? Frame::circle()
                                   : Frame::rectangle(area.width, area.height);
  Content content{area, area, 0, is_round, std::nullopt, false, options.crop};
  // The faces are placed in the whole picture, so they say nothing of a print within it.
  const auto faces =
      std::span(options.faces).first(area.width == whole.width() ? options.faces.size() : 0);
  if (!content.crop.is_given() && photo.is_opaque() && !(has_own_shape && faces.empty()))
    content.crop =
        safe_crop(photo, frame, faces, options.card ? 1 : Crop::most_zoom).value_or(Crop());
  if (content.crop.is_given()) {
    content.window = cropped_part(
        area, has_own_shape ? std::nullopt : std::optional(frame.aspect()), content.crop);
  } else if (!has_own_shape) {
    content.window = window_around(area, frame);
  }
  content.source = common_part(content.window, area);
  content.mat = mat_for(copy_of(whole, content.source, storage));
  return content;
}

// Where circles are asked for, two kinds of picture on paper are photos after all. A print with a
// white border is inked right across near its top and bottom. A portrait against a white wall has
// shoulders that run off the bottom. Returns the photo's area, where `ink` is that of the picture.
std::optional<PixelBox> photo_on_paper(const Image& whole, const PixelBox& ink) {
  if (std::min(ink.width, ink.height) <= 8) return std::nullopt;
  const double bottom = inked_share(whole, ink, ink.height - 3);
  if (std::min(inked_share(whole, ink, 2), bottom) > 0.95)
    return PixelBox{ink.x + 2, ink.y + 2, ink.width - 4, ink.height - 4};
  if (ink.y + ink.height == whole.height() && bottom > 0.5)
    return PixelBox{0, 0, whole.width(), whole.height()};
  return std::nullopt;
}

// Whether so much of a frame's edge is white that its shape would be lost on the card.
bool has_white_side(const Image& pixels, bool is_round) {
  std::vector<std::uint32_t> edge = pixels.border();
  for (std::size_t i = 0; is_round && i < edge.size(); ++i) {
    const double angle =
        2 * std::numbers::pi * static_cast<double>(i) / static_cast<double>(edge.size());
    edge[i] = pixels.at(static_cast<int>(pixels.width() * (0.5 + 0.49 * std::cos(angle))),
                        static_cast<int>(pixels.height() * (0.5 + 0.49 * std::sin(angle))));
  }
  return 6 * std::ranges::count_if(edge, is_white) > std::ssize(edge);
}

// A line's thickness is a share of the longer side, and the corners' radius of the shorter.

Cutout framed(const Image& pixels, PhotoFrame frame) {
  constexpr double borders_a_side = 50;
  constexpr double corner_share = 0.14;
  const double shorter = std::min(pixels.width(), pixels.height());
  const bool is_round = frame == PhotoFrame::circle;
  Cutout cutout{.is_photo = true, .frame = {0, 0, 1.0 * pixels.width(), 1.0 * pixels.height()}};
  if (frame != PhotoFrame::square) cutout.corner_radius = shorter * (is_round ? 0.5 : corner_share);
  if (has_white_side(pixels, is_round))
    cutout.border = std::max(pixels.width(), pixels.height()) / borders_a_side;
  return cutout;
}

std::optional<Cutout> outlined_if_white(const Image& pixels) {
  constexpr double borders_a_side = 25;
  if (!pixels.has_white_edge()) return std::nullopt;
  return Cutout{.loops = pixels.foreground(is_faint),
                .border = std::max(pixels.width(), pixels.height()) / borders_a_side};
}

}  // namespace

void refuse_picture(std::string_view file, const Message& reason) {
  refuse_input(file, 0, {"cannot use this picture: {reason}", reason});
}

Content content_of(const Image& whole, std::string_view file, const CutOptions& options) {
  const PixelBox all{0, 0, whole.width(), whole.height()};
  const bool is_opaque = whole.is_opaque();
  const bool wants_circle = is_opaque && options.frame == PhotoFrame::circle;
  if (options.card || (is_opaque && options.keep_white) ||
      (wants_circle && options.crop.is_given()))
    return as_photo(whole, all, options);
  std::vector<std::uint32_t> storage;
  PixelBox area = is_opaque ? whole.within_scanner_edges() : all;
  const std::optional<Paper> paper = copy_of(whole, area, storage).paper();
  // A face on paper is a portrait against a wall.
  if (is_opaque && (!paper || !options.faces.empty())) return as_photo(whole, all, options);

  if (options.crop.is_given()) area = cropped_part(all, std::nullopt, options.crop);
  const Image inner = copy_of(whole, area, storage);
  const PixelBox ink = paper ? inner.content_box(*paper) : inner.box_around(is_clear);
  if (ink.width == 0 && paper && !is_white(paper->colour)) return as_photo(whole, all, options);
  if (ink.width == 0)
    refuse_picture(
        file, is_opaque ? clauses({"it is all white",
                                   if_offered({"{option} prints it so", options.keep_white_name})})
                        : Message("it is blank"));
  if (wants_circle) {
    if (const auto photo =
            photo_on_paper(whole, {area.x + ink.x, area.y + ink.y, ink.width, ink.height}))
      return as_photo(whole, *photo, options);
  }
  const PixelBox kept = with_margin(ink, area);
  return {kept, kept, paper ? paper->colour : 0, false, paper, true, options.crop};
}

Content stored_content(Content content) {
  // A mat around a whole photo is laid again whenever it is printed.
  content.window = content.source;
  content.is_round &= content.crop.is_given();
  if (content.is_drawing) {
    // A drawing needs paper around it to be taken for one.
    const int margin = 4 + std::max(content.source.width, content.source.height) / 50;
    const auto [x, y, width, height] = content.source;
    content.window = {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
  }
  return content;
}

std::optional<Cutout> bitmap_cutout(const Image& pixels, const Content& content, PhotoFrame frame) {
  if (content.paper) return Cutout{.loops = pixels.foreground(*content.paper)};
  if (!pixels.is_opaque()) return outlined_if_white(pixels);
  // A cropped part of a picture with transparency may be opaque. It has no room for a circle.
  return framed(pixels,
                frame == PhotoFrame::circle && !content.is_round ? PhotoFrame::rounded : frame);
}

std::optional<Cutout> vector_cutout(const Image& pixels, const CutOptions& options) {
  if (!pixels.is_opaque()) return outlined_if_white(pixels);
  if (const std::optional<Paper> paper = pixels.paper(); paper && !options.keep_white) {
    Cutout drawing{.loops = pixels.foreground(*paper)};
    if (!drawing.loops.empty() || is_white(paper->colour)) return drawing;
  }
  // One that fills its page, as a flag does, keeps its corners.
  const Cutout cutout = framed(pixels, pixels.is_on_white() ? options.frame : PhotoFrame::square);
  return cutout.border > 0 ? std::optional(cutout) : std::nullopt;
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
