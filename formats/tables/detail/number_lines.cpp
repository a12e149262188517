// A number is read without a loop over its digits: eight bytes are loaded, the first that is no
// digit gives the length, and three multiplications join the digits in twos, fours and eights.
#include "fano/formats/tables/detail/number_lines.hpp"

#include <array>
#include <bit>

namespace fano::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t in_each_byte(std::uint8_t value) { return value * 0x0101010101010101ULL; }

using Separators = std::array<bool, 256>;

// Reads up to the line break, and returns where the numbers end; null if anything else is there.
Point* read_numbers(const char*& text, const Separators& is_separator, Point* out) {
  const char* at = text;
  while (true) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, at, sizeof bytes);
    bytes ^= in_each_byte('0');
    // A carry can only spoil bytes after one that is no digit.
    const std::uint64_t no_digit = ((bytes + in_each_byte(0x76)) | bytes) & in_each_byte(0x80);
    const auto bits = static_cast<unsigned>(std::countr_zero(no_digit)) & ~7U;
    if (bits == 64 || ((bytes & 0xff) == 0 && bits > 8)) [[unlikely]]
      return nullptr;
    if (bits > 0) [[likely]] {
      std::uint64_t value = bytes << (64 - bits);
      value = (value * (1 + (10 << 8)) >> 8) & 0x00ff00ff00ff00ff;
      value = (value * (1 + (100 << 16)) >> 16) & 0x0000ffff0000ffff;
      *out++ = static_cast<Point>(value * (1 + (10000ULL << 32)) >> 32);
      at += bits / 8;
    }
    if (!is_separator[static_cast<unsigned char>(*at)]) [[unlikely]]
      break;
    ++at;
  }
  while (*at == '\r' || *at == ' ') ++at;
  if (*at != '\n') return nullptr;
  text = at;
  return out;
}

}  // namespace

void NumberLines::parse(std::string_view separators) {
  Separators is_separator{};
  for (const char letter : separators) is_separator[static_cast<unsigned char>(letter)] = true;
  const std::size_t size = text_.size();
  ends_mid_line_ = size > 0 && text_[size - 1] != '\n';
  text_.append(std::string_view("\n\n\n\n\n\n\n\n\n"));  // lets a load run past the end
  numbers_.resize(separators.empty() ? 0 : size / 2 + 1);
  lines_.clear();
  Point* next = numbers_.data();
  const char* const first = text_.data();
  for (const char* at = first; at < first + size; ++at) {
    const char* const start = at;
    Point* const end = separators.empty() ? nullptr : read_numbers(at, is_separator, next);
    if (end == nullptr) at = static_cast<const char*>(std::memchr(at, '\n', text_.end() - at));
    lines_.push_back({static_cast<std::uint32_t>(start - first),
                      static_cast<std::uint32_t>(at - start),
                      static_cast<std::uint32_t>(end == nullptr ? 0 : end - next)});
    if (end != nullptr) next = end;
  }
  numbers_.resize(next - numbers_.data());
}

}  // namespace fano::detail
