#include "fano/print/cairo/cairo.hpp"

#include <gmock/gmock.h>

namespace fano::test {
namespace {

using namespace detail;

TEST(Artwork, Has57SymbolsThatFillTheirCanvasAndDiffer) {
  std::vector<symbols::Rings> earlier;
  ASSERT_EQ(symbols::built_in_artwork().size(), 57U);
  for (const words::DataFile& artwork : symbols::built_in_artwork()) {
    const cairo::Drawing drawing = cairo::graphics().draw_svg(artwork.text);
    const auto symbol =
        symbols::trace_symbol({0, drawing.width, drawing.height},
                              [&](const symbols::Window& window, const symbols::Image& image) {
                                cairo::graphics().view(drawing, window, image);
                              });
    ASSERT_TRUE(symbol) << artwork.name;
    EXPECT_GT(symbol->shape.area() * symbol->unit * symbol->unit,
              0.2 * drawing.width * drawing.height)
        << artwork.name;
    for (const symbols::Rings& other : earlier)
      EXPECT_FALSE(symbol->rings->look_like(other, true)) << artwork.name;
    earlier.push_back(*symbol->rings);
  }
}

TEST(SvgParts, OnlyElementsGetWarningsAndNotComments) {
  const std::string svg =
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><path d='M0 0H9V9Z'/>"
      "<!-- <image href='old.png'/><flowRoot/> --><image href = 'lost.png'/><foreignObject/></svg>";
  const std::vector<Message> warnings =
      cairo::graphics().draw_picture(svg, "a.svg", {.may_read_folder = false}).warnings;
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(to_text(warnings[0]), testing::HasSubstr("lost.png"));
  EXPECT_THAT(to_text(warnings[1]), testing::HasSubstr("foreignObject"));
}

}  // namespace
}  // namespace fano::test
