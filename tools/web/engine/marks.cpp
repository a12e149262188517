// Pages as JSON. Boxes, circles and lines all become paths, which a canvas and a PDF both take.
#include "fano/core/messages/messages.hpp"

#include "engine.hpp"

namespace fano::web {
namespace {

Json style_json(const words::TextStyle& style) {
  return object({{"size", style.size},
                 {"bold", style.bold},
                 {"width", style.width},
                 {"centred", style.centred},
                 {"leading", style.leading},
                 {"font", style.face.font},
                 {"language", style.face.language}});
}

Json path_json(const std::string& path, words::Colour colour, double thickness = 0,
               double dash = 0) {
  return object({{"kind", "path"},
                 {"path", path},
                 {"colour", words::hex_of(colour)},
                 {"thickness", thickness},
                 {"dash", dash}});
}

Json group_json(words::Spot origin, double angle, double scale, Json marks) {
  return object({{"kind", "group"},
                 {"x", origin.x},
                 {"y", origin.y},
                 {"angle", angle},
                 {"scale", scale},
                 {"marks", std::move(marks)}});
}

struct MarkWriter {
  const StandIns* stand_ins;

  Json operator()(const sheets::mark::Box& box) const {
    return path_json(path_of(box.area), box.colour);
  }

  Json operator()(const sheets::mark::Circle& circle) const {
    const auto& [centre, radius, colour, thickness] = circle;
    return path_json(
        path_of({centre.x - radius, centre.y - radius, 2 * radius, 2 * radius}, radius), colour,
        thickness);
  }

  Json operator()(const sheets::mark::Line& line) const {
    return path_json(path_of(line.spots, line.is_closed), line.colour, line.thickness, line.dash);
  }

  Json operator()(const sheets::mark::Words& words) const {
    return object({{"kind", "words"},
                   {"text", words.text},
                   {"style", style_json(words.style)},
                   {"x", words.top_left.x},
                   {"y", words.top_left.y},
                   {"colour", words::hex_of(words.colour)}});
  }

  Json operator()(const sheets::mark::Stamp& stamp) const {
    const auto stand_in = stand_ins->find(stamp.picture);
    Json content = stand_in != stand_ins->end()
                       ? marks_json(stand_in->second)
                       : Json::array({object({{"kind", "picture"}, {"index", stamp.picture}})});
    return group_json(
        stamp.spot, stamp.angle, stamp.scale,
        Json::array({group_json({-stamp.origin.x, -stamp.origin.y}, 0, 1, std::move(content))}));
  }

  Json operator()(const sheets::mark::Group& group) const {
    Json json =
        group_json(group.origin, group.angle, group.scale, marks_json(group.marks, *stand_ins));
    if (group.clip) json["clip"] = path_of(*group.clip);
    return json;
  }
};

}  // namespace

std::string path_of(std::span<const words::Spot> spots, bool is_closed) {
  std::string path;
  for (const words::Spot spot : spots)
    path += fmt::format("{}{:.3f} {:.3f}", path.empty() ? 'M' : 'L', spot.x, spot.y);
  return is_closed ? path + 'Z' : path;
}

std::string path_of(const words::Rectangle& area, double corner_radius) {
  const double radius = corner_radius;
  const auto corner = [&](double across, double down) {
    return radius == 0 ? ""
                       : fmt::format("a{0:.3f} {0:.3f} 0 0 1 {1:.3f} {2:.3f}", radius,
                                     across * radius, down * radius);
  };
  const double across = area.width - 2 * radius;
  const double down = area.height - 2 * radius;
  return fmt::format("M{:.3f} {:.3f}h{:.3f}{}v{:.3f}{}h{:.3f}{}v{:.3f}{}Z", area.x + radius, area.y,
                     across, corner(1, 1), down, corner(-1, 1), -across, corner(-1, -1), -down,
                     corner(1, -1));
}

Json marks_json(const sheets::Marks& marks, const StandIns& stand_ins) {
  Json list = Json::array();
  for (const sheets::mark::Mark& one : marks)
    list.push_back(std::visit(MarkWriter{&stand_ins}, one));
  return list;
}

Json page_json(const sheets::Page& page, const StandIns& stand_ins) {
  Json json = object({{"tag", page.tag},
                      {"width", page.width},
                      {"height", page.height},
                      {"marks", marks_json(page.marks, stand_ins)},
                      {"bleed", page.bleed}});
  if (const auto& trim = page.trim) json["trim"] = {trim->x, trim->y, trim->width, trim->height};
  return json;
}

Json pages_json(std::span<const sheets::Page> pages, const StandIns& stand_ins) {
  Json list = Json::array();
  for (const sheets::Page& page : pages) list.push_back(page_json(page, stand_ins));
  return list;
}

words::TextExtent measure_in_browser(std::string_view text, const words::TextStyle& style) {
  const Json extent =
      ask_browser("measure", object({{"text", text}, {"style", style_json(style)}}));
  const Json& ink = extent.at("ink");
  return {{ink.at(0), ink.at(1), ink.at(2), ink.at(3)},
          extent.at("height"),
          extent.at("lacks_glyphs"),
          extent.at("has_emoji")};
}

}  // namespace fano::web
