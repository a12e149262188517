// The colours that a word can be given by name. The first few are the palette from which the other
// words get theirs.
#include <array>
#include <charconv>
#include <cmath>

#include "fano/print/words/words.hpp"

namespace fano::detail::words {
namespace {

constexpr std::size_t unasked_colours = 8;
constexpr std::array<NamedColour, 12> named_colours{{{"red", rgb(0xd7191c)},
                                                     {"orange", rgb(0xe66f00)},
                                                     {"green", rgb(0x1a8c35)},
                                                     {"teal", rgb(0x0091a8)},
                                                     {"blue", rgb(0x1747d1)},
                                                     {"purple", rgb(0x7d2ab8)},
                                                     {"pink", rgb(0xe0219a)},
                                                     {"black", rgb(0x000000)},
                                                     {"brown", rgb(0x7b4510)},
                                                     {"yellow", rgb(0xc99a00)},
                                                     {"grey", rgb(0x707070)},
                                                     {"gray", rgb(0x707070)}}};

}  // namespace

std::span<const NamedColour> word_palette() {
  return std::span(named_colours).first(unasked_colours);
}

std::optional<Colour> colour_named(std::string_view name) {
  for (const NamedColour& known : named_colours) {
    if (known.name == lower_case(name)) return known.colour;
  }
  if (name.size() != 7 || name[0] != '#') return std::nullopt;
  unsigned value = 0;
  const char* const end = name.data() + name.size();
  if (std::from_chars(&name[1], end, value, 16).ptr != end) return std::nullopt;
  return rgb(value);
}

std::string hex_of(Colour colour) {
  const auto byte = [](double part) { return std::lround(255 * part); };
  return fmt::format("#{:02x}{:02x}{:02x}", byte(colour.red), byte(colour.green),
                     byte(colour.blue));
}

}  // namespace fano::detail::words
