#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fano::detail {

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);

/// Text that is not UTF-8 is taken for Windows-1252.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// Appends a code point, or a UTF-16 code unit; `high_half` holds the first of a pair in between.
void append_utf16(std::string& text, char32_t unit, char32_t& high_half);

/// What two spellings of a name have in common: accents composed, invisible marks dropped, and
/// spaces and apostrophes of every kind made plain. `name` must be UTF-8.
[[nodiscard]] std::string name_key(std::string_view name, bool ignore_case);

/// The characters as a reader sees them: a flag or a family of emoji is one.
[[nodiscard]] std::vector<std::string> graphemes(std::string_view text);

[[nodiscard]] bool is_pictograph(std::string_view grapheme);

/// The fewest characters to change, add, drop or swap with a neighbour, case and accents aside.
[[nodiscard]] std::size_t edit_distance(std::string_view left, std::string_view right);

}  // namespace fano::detail
