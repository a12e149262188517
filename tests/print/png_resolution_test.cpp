#include <gtest/gtest.h>

#include "fano/print/sheets/sheets.hpp"

namespace fano::test {
namespace {

using namespace std::string_literals;

// The checksums are those of zlib's crc32().
TEST(PngResolution, IsTheChunkThatOtherProgramsWrite) {
  EXPECT_EQ(detail::sheets::png_resolution(72),
            "\0\0\0\x09pHYs\0\0\x0b\x13\0\0\x0b\x13\x01\x00\x9a\x9c\x18"s);
  EXPECT_EQ(detail::sheets::png_resolution(300),
            "\0\0\0\x09pHYs\0\0\x2e\x23\0\0\x2e\x23\x01\x78\xa5\x3f\x76"s);
}

}  // namespace
}  // namespace fano::test
