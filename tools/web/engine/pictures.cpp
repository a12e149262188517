// Which part of a picture is printed.
#include <Eigen/Geometry>

#include "fano/core/messages/messages.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

class GivenImage {
 public:
  explicit GivenImage(const Json& json)
      : storage_(json.at("width").get<std::size_t>() * json.at("height").get<std::size_t>()),
        image_(json.at("width"), json.at("height"), storage_) {
    copy_pixels(json.at("bytes"), image_);
  }

  [[nodiscard]] const symbols::Image& get() const { return image_; }

 private:
  std::vector<std::uint32_t> storage_;
  symbols::Image image_;
};

symbols::CutOptions cut_options(const Json& request) {
  const Project project = project_of(request.at("draft"));
  return {project.options.style.photo_frame, project.options.style.keep_white,
          option_name("keep_white"), project.symbols.at(0).forms[0].look.crop};
}

// Room for hair and chin, in sizes of a face.
constexpr double head_room = 1.9;

}  // namespace

Json call::content(const Json& request) {
  const GivenImage given(request.at("image"));
  const symbols::Image& image = given.get();
  const symbols::CutOptions options = cut_options(request);
  const std::string name = request.at("name");
  if (!request.at("is_vector").get<bool>()) {
    const auto [box, kind] = symbols::content_of(image, name, options);
    return object({{"box", {box.x, box.y, box.width, box.height}}, {"kind", kind}});
  }
  // The whole of a drawing would do, but its preview is sharper without the margins.
  const symbols::PixelBox ink = image.box_around(symbols::is_clear);
  if (ink.width == 0) symbols::refuse_picture(name, "it is blank");
  const words::Rectangle box =
      options.crop.is_given()
          ? cropped(image.width(), image.height(), std::nullopt, options.crop)
          : words::Rectangle{ink.x - 2.0, ink.y - 2.0, ink.width + 4.0, ink.height + 4.0};
  const double x = std::max(box.x, 0.0);
  const double y = std::max(box.y, 0.0);
  return object(
      {{"box",
        {x, y, std::min(box.width, image.width() - x), std::min(box.height, image.height() - y)}},
       {"kind", nullptr}});
}

Json call::cutout(const Json& request) {
  const GivenImage given(request.at("image"));
  const symbols::Image& image = given.get();
  const symbols::CutOptions options = cut_options(request);
  const Json& kind = request.at("kind");
  const std::optional<symbols::Cutout> cut =
      kind.is_null() ? symbols::vector_cutout(image, options)
                     : symbols::bitmap_cutout(image, kind, options.frame);
  const symbols::Cutout shape = cut.value_or(symbols::Cutout());
  std::string path = shape.is_photo ? path_of(shape.frame, shape.corner_radius) : "";
  for (const symbols::Image::Polygon& loop : shape.loops) {
    std::vector<words::Spot> spots;
    for (const auto& [x, y] : loop) spots.push_back({1.0 * x, 1.0 * y});
    path += path_of(spots, true);
  }
  return object({{"clip", when(cut.has_value(), path)},
                 {"border", shape.border},
                 {"border_colour", words::hex_of(symbols::Cutout::border_colour)},
                 {"is_photo", shape.is_photo && !kind.is_null()},
                 {"is_opaque", image.is_opaque()},
                 {"has_many_colours", symbols::has_many_colours(image)}});
}

Json call::face_crop(const Json& request) {
  const GivenImage given(request.at("image"));
  const symbols::Image& image = given.get();
  // Clip art is left whole, but a portrait may be against a white wall.
  if (!image.is_opaque() || (image.is_on_white() && !symbols::has_many_colours(image)))
    return nullptr;
  const double width = image.width();
  const double height = image.height();
  const std::vector<words::Rectangle> faces =
      find_faces(image, bytes_at(request.at("weights")), request.at("manifest"));
  if (faces.empty()) return nullptr;
  // Around the heads, but for those in the background.
  const double largest = std::ranges::max(faces, {}, &words::Rectangle::height).height;
  Eigen::AlignedBox2d heads;
  for (const words::Rectangle& face : faces) {
    if (2 * face.height < largest) continue;
    const Eigen::Vector2d centre(face.x + face.width / 2, face.y + 0.42 * face.height);
    const Eigen::Vector2d reach = Eigen::Vector2d::Constant(head_room / 2 * face.height);
    heads.extend(centre - reach).extend(centre + reach);
  }
  const double zoom = std::min(width / heads.sizes().x(), height / heads.sizes().y());
  return object({{"centre",
                  {std::clamp(heads.center().x() / width, 0.0, 1.0),
                   std::clamp(heads.center().y() / height, 0.0, 1.0)}},
                 {"zoom", std::clamp(zoom, 1.0, symbols::Crop::most_zoom)}});
}

Json call::resolution_chunk(const Json& request) {
  const std::string chunk = sheets::png_resolution(request.at("dpi"));
  return object({{"at", sheets::png_header_bytes},
                 {"bytes", std::vector<std::uint8_t>(chunk.begin(), chunk.end())}});
}

}  // namespace fano::web
