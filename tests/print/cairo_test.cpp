#include "fano/print/cairo/cairo.hpp"

#include <gtest/gtest.h>

namespace fano::test {
namespace {

using namespace detail;

TEST(Artwork, Has57SymbolsThatFillTheirCanvas) {
  ASSERT_EQ(built_in_artwork().size(), 57U);
  for (const DataFile& artwork : built_in_artwork()) {
    const Drawing drawing = graphics().draw_svg(artwork.text);
    const auto symbol = trace_symbol(
        {0, drawing.width, drawing.height},
        [&](const Window& window, const Image& image) { graphics().view(drawing, window, image); });
    ASSERT_TRUE(symbol) << artwork.name;
    EXPECT_GT(symbol->shape.area() * symbol->unit * symbol->unit,
              0.2 * drawing.width * drawing.height)
        << artwork.name;
  }
}

}  // namespace
}  // namespace fano::test
