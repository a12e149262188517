// Which part of a picture is printed, and what a project stores of it. print/symbols decides, from
// a small copy, and the browser then draws that part from the original.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/xml/xml.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

// The pixels of a request, and a view of them.
struct GivenImage {
  explicit GivenImage(const Json& json)
      : storage(json.at("width").get<std::size_t>() * json.at("height").get<std::size_t>()),
        image(json.at("width"), json.at("height"), storage) {
    copy_pixels(json.at("bytes"), image);
  }

  std::vector<std::uint32_t> storage;
  symbols::Image image;
};

// The picture that a request is about, which is the first symbol of its draft.
struct GivenPicture {
  explicit GivenPicture(const Json& request)
      : project(project_of(request.at("draft"))),
        form(project.symbols.at(0).forms[0]),
        is_back(request.value("is_back", false)),
        options(cut_options(project.options, form, is_back)) {
    for (const Json& face : request.value("faces", Json::array()))
      options.faces.push_back({face.at(0), face.at(1), face.at(2), face.at(3)});
  }

  Project project;
  Form form;
  bool is_back;
  symbols::CutOptions options;
};

// In shares of the image's size.
Json box_json(const symbols::PixelBox& box, const symbols::Image& image) {
  const double width = image.width();
  const double height = image.height();
  return {box.x / width, box.y / height, box.width / width, box.height / height};
}

Json part_json(const symbols::Content& content, const symbols::Image& image) {
  return object({{"window", box_json(content.window, image)},
                 {"source", box_json(content.source, image)},
                 {"mat", when(content.mat != 0, words::hex_of(words::rgb(content.mat & 0xffffff)))},
                 {"circle", when(content.is_round, symbols::Content::circle_room)}});
}

}  // namespace

Json call::content(const Json& request) {
  const auto [storage, image] = GivenImage(request.at("image"));
  const GivenPicture picture(request);
  const std::string name = request.at("name");
  const Json& has_bitmaps = request.at("has_bitmaps");
  if (!has_bitmaps.is_null() && picture.options.keeps_vector(has_bitmaps)) {
    // The whole of a drawing would do, but its preview is sharper without the margins.
    const symbols::PixelBox ink = image.box_around(symbols::is_clear);
    if (ink.width == 0) symbols::refuse_picture(name, "it is blank");
    const int x = std::max(ink.x - 2, 0);
    const int y = std::max(ink.y - 2, 0);
    const symbols::PixelBox box{x, y, std::min(ink.width + 4, image.width() - x),
                                std::min(ink.height + 4, image.height() - y)};
    return object({{"part", part_json({box, box}, image)}, {"bitmap", nullptr}});
  }
  const symbols::Content content = symbols::content_of(image, name, picture.options);
  Json crop = object({{"zoom", content.crop.zoom}});
  if (const auto& centre = content.crop.centre) crop["centre"] = {centre->x, centre->y};
  const symbols::Paper paper = content.paper.value_or(symbols::Paper());
  return object(
      {{"part", part_json(content, image)},
       {"bitmap",
        object({{"stored", part_json(stored_content(content), image)},
                {"crop", content.crop.is_given() ? crop : Json::object()},
                {"is_round", content.is_round},
                {"paper", when(content.paper.has_value(), Json{paper.colour, paper.darkest})}})}});
}

Json call::cutout(const Json& request) {
  const auto [storage, image] = GivenImage(request.at("image"));
  const GivenPicture picture(request);
  const Json& bitmap = request.at("bitmap");
  std::optional<symbols::Cutout> cut;
  if (bitmap.is_null()) {
    cut = symbols::vector_cutout(image, picture.options);
  } else if (!picture.is_back) {
    symbols::Content content{.source = {}, .window = {}, .is_round = bitmap.at("is_round")};
    if (const Json& paper = bitmap.at("paper"); !paper.is_null())
      content.paper = {paper.at(0), paper.at(1)};
    cut = symbols::bitmap_cutout(image, content, picture.options.frame);
  }
  const symbols::Cutout shape = cut.value_or(symbols::Cutout());
  std::string path = shape.is_photo ? path_of(shape.frame, shape.corner_radius) : "";
  for (const symbols::Image::Polygon& loop : shape.loops) {
    std::vector<words::Spot> spots;
    for (const auto& [x, y] : loop) spots.push_back({1.0 * x, 1.0 * y});
    path += path_of(spots, true);
  }
  return object(
      {{"clip", when(cut.has_value(), path)},
       {"border", shape.border},
       {"border_colour", words::hex_of(symbols::Cutout::border_colour)},
       {"is_photo", picture.is_back ? image.is_opaque() : shape.is_photo && !bitmap.is_null()},
       {"is_opaque", image.is_opaque()},
       {"has_many_colours", symbols::has_many_colours(image)}});
}

Json call::faces(const Json& request) {
  const auto [storage, image] = GivenImage(request.at("image"));
  Json faces = Json::array();
  // Clip art is left whole, but a portrait may be against a white wall.
  if (!image.is_opaque() || (image.paper() && !symbols::has_many_colours(image))) return faces;
  for (const auto& [x, y, across, down] :
       find_faces(image, bytes_at(request.at("weights")), request.at("manifest")))
    faces.push_back(
        {x / image.width(), y / image.height(), across / image.width(), down / image.height()});
  return faces;
}

Json call::stored_pixels(const Json& request) {
  GivenPicture picture(request);
  picture.project.options.keep_uncropped = request.at("is_whole");
  return cards::stored_pixels(picture.project.options, picture.is_back);
}

Json call::stored_form(const Json& request) {
  GivenPicture picture(request);
  std::optional<symbols::Content> content;
  if (!request.at("is_whole").get<bool>())
    content = {.source = {},
               .window = {},
               .is_round = request.at("is_round"),
               .crop = picture.form.look.crop};
  take_stored(picture.form, content, request.at("is_jpeg"), picture.is_back);
  picture.form.bytes = std::make_shared<const std::string>(picture.form.file);
  return form_json(picture.form);
}

Json call::bare_svg(const Json& request) {
  const std::string name = request.at("name");
  try {
    return xml::bare_svg(request.at("svg").get<std::string>(), name);
  } catch (const Error&) {
    // The XML parser's own words cannot be translated.
    symbols::refuse_picture(name, "it is damaged");
  }
}

Json call::resolution_chunk(const Json& request) {
  const std::string chunk = sheets::png_resolution(request.at("dpi"));
  return object({{"at", sheets::png_header_bytes},
                 {"bytes", std::vector<std::uint8_t>(chunk.begin(), chunk.end())}});
}

}  // namespace fano::web
