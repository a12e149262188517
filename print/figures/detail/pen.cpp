// The marks that figures are made of, their colours, and the page with its caption.
#include "fano/print/figures/detail/pen.hpp"

#include <array>
#include <numbers>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::figures {
namespace {

// Cuts a long label short, between two characters of its UTF-8.
std::string shortened(const std::string& text) {
  constexpr std::size_t most_letters = 28;
  std::size_t letters = 0;
  for (std::size_t end = 0; end < text.size(); ++end) {
    if ((text[end] & 0xc0) != 0x80 && ++letters > most_letters)
      return printable(text.substr(0, end)) + "…";
  }
  return printable(text);
}

}  // namespace

words::Colour hue(std::size_t index, std::size_t count) {
  constexpr std::array<words::Colour, 8> plain{{{0.84, 0.23, 0.20},
                                                {0.10, 0.45, 0.75},
                                                {0.13, 0.58, 0.36},
                                                {0.91, 0.55, 0.05},
                                                {0.52, 0.31, 0.70},
                                                {0.05, 0.62, 0.68},
                                                {0.84, 0.33, 0.60},
                                                {0.50, 0.38, 0.24}}};
  if (count <= plain.size()) return plain.at(index);
  // Too many for the fixed colours: go round the colour wheel, darker and lighter in turn.
  const double angle =
      2 * std::numbers::pi * static_cast<double>(index) / static_cast<double>(count);
  const double middle = index % 2 == 0 ? 0.38 : 0.56;
  const auto part = [&](double third) {
    return middle + 0.36 * std::cos(angle - third * 2 * std::numbers::pi / 3);
  };
  return {part(0), part(1), part(2)};
}

void Pen::label(const std::string& text, words::Spot spot, double size, double room,
                words::Colour ink, double anchor, double angle) const {
  const words::TextExtent extent = (*measure)(shortened(text), {size});
  const words::Spot top_left{-extent.ink.x - anchor * extent.ink.width, -0.53 * extent.height};
  const double scale = std::min(1.0, room / std::max(extent.ink.width, 1e-6));
  marks->emplace_back(sheets::mark::Group{
      spot, {sheets::mark::Words{shortened(text), {size}, top_left, ink}}, angle, scale});
}

double widest_label(const Figure& figure, std::span<const std::string> texts, double size) {
  double widest = 0;
  for (const std::string& text : texts)
    widest = std::max(widest, figure.measure(shortened(text), {size}).ink.width);
  return widest;
}

sheets::Page captioned(const Figure& figure, const std::string& key, double width, double height,
                       const std::function<void(const Pen&)>& draw) {
  const double inside = std::max(width, 120.0);
  // A large picture is seen from afar, so its margins and caption grow with it.
  const double unit = std::max(1.0, inside / 200);
  const double margin = 10 * unit;
  std::vector<std::string> lines = figure.caption;
  if (!key.empty()) lines.push_back(key);
  if (char& first = lines[0][0]; first >= 'a' && first <= 'z')
    first = static_cast<char>(first - 'a' + 'A');
  sheets::Marks marks;
  double y = margin;
  for (const std::string& line : lines) {
    const bool is_heading = marks.empty();
    const words::TextStyle style{(is_heading ? 4.6 : 3.4) * unit, is_heading, inside};
    marks.emplace_back(sheets::mark::Words{line, style, {margin, y}, figure_ink});
    y += figure.measure(line, style).height;
  }
  sheets::Page page{"", inside + 2 * margin, y + height + 1.5 * margin, std::move(marks)};
  page.marks.emplace(page.marks.begin(),
                     sheets::mark::Box{{0, 0, page.width, page.height}, white_ink});
  sheets::mark::Group picture{{(page.width - width) / 2, y + margin / 2}};
  draw({&picture.marks, &figure.measure});
  page.marks.emplace_back(std::move(picture));
  return page;
}

}  // namespace fano::detail::figures
