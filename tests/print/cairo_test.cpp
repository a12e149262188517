#include "fano/print/cairo/cairo.hpp"

#include <gtest/gtest.h>

namespace fano::test {
namespace {

using namespace detail;

TEST(Artwork, Has57SymbolsThatFillTheirCanvas) {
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
  }
}

}  // namespace
}  // namespace fano::test
