// Makes the pHYs chunk of a PNG file, which says how many pixels go to a metre on paper.
//
// A chunk is the length of its data, its name, the data, and a CRC-32 of the name and the data. The
// web page uses this too, and has no zlib, so the CRC of these 13 bytes is worked out bit by bit.
#include <cmath>

#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

std::string big_endian(std::uint32_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

}  // namespace

std::string png_resolution(double dpi) {
  const std::string pixels_a_metre =
      big_endian(static_cast<std::uint32_t>(std::lround(dpi / 0.0254)));
  const std::string body = "pHYs" + pixels_a_metre + pixels_a_metre + '\x01';
  std::uint32_t crc = ~0U;
  for (const char byte : body) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc % 2) * 0xedb88320;
  }
  return big_endian(9) + body + big_endian(~crc);
}

}  // namespace fano::detail::sheets
