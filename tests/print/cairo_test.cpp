#include "fano/print/cairo/cairo.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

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

TEST(SvgParts, AFileTakesThePlaceOfItsNameAndNothingElseChanges) {
  const std::filesystem::path folder = testing::TempDir() + "fano-svg-parts";
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "a&b.txt") << "Man";
  const std::string start =
      "<!DOCTYPE svg [<!ENTITY red '#f00'>]>\r\n<svg fill='&red;'>"
      "<!-- <use href='a&amp;b.txt'/> --><s:use id='&lt;' xlink:href = '";
  const std::string end = "#part'/><use href='#own'/><image href='missing.png'/></svg>";
  EXPECT_EQ(cairo::graphics().self_contained(start + "a&#38;b.txt" + end, folder / "a.svg"),
            start + "data:text/plain;base64,TWFu" + end);
  std::filesystem::remove_all(folder);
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
