// Unicode, by way of utf8proc. The same name can be typed as different bytes: with its accents
// composed or apart, with a space that does not break, or with invisible marks pasted from a web
// page. Those must count as one symbol, or a good deck would be reported as broken.
#include <nlohmann/json.hpp>
#include <utf8proc.h>

#include <array>
#include <memory>
#include <numeric>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::text {
namespace {

constexpr char32_t replacement = 0xfffd;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Removes the first character from `text`, and returns its number. A malformed byte is removed too,
// and gives a negative number.
utf8proc_int32_t take_code_point(std::string_view& text) {
  utf8proc_int32_t code = -1;
  const utf8proc_ssize_t size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  return code;
}

// The text with its accents composed (NFC) and the further options applied; unchanged if that
// fails.
std::string mapped(std::string_view text, int options) {
  utf8proc_uint8_t* result = nullptr;
  const auto size = utf8proc_map(bytes_of(text), std::ssize(text), &result,
                                 static_cast<utf8proc_option_t>(options | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::accumulate(text.begin(), text.end(), 0U, [](unsigned bits, char byte) {
           return bits | static_cast<unsigned char>(byte);
         }) < 0x80;
}

std::size_t utf8_prefix(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t valid = text.size() - rest.size();
    if (take_code_point(rest) < 0) return valid;
  }
  return text.size();
}

bool is_utf8(std::string_view text) { return is_ascii(text) || utf8_prefix(text) == text.size(); }

void append_code_point(std::string& text, char32_t code) {
  if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(code))) code = replacement;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + size);
}

std::optional<std::string> take_utf16_escapes(std::string_view& text, std::string_view open,
                                              std::string_view close) {
  constexpr std::size_t digit_count = 4;
  const std::size_t length = open.size() + digit_count + close.size();
  // JSON has the same escapes, so its parser joins the pairs and refuses half of one.
  std::string escapes;
  for (; text.size() >= length && text.starts_with(open); text.remove_prefix(length)) {
    const std::string_view digits = text.substr(open.size(), digit_count);
    std::string_view unread = digits;
    const bool is_hexadecimal = take_integer<std::uint16_t>(unread, 16) && unread.empty();
    if (!is_hexadecimal || !text.substr(0, length).ends_with(close)) break;
    escapes.append("\\u").append(digits);
  }
  const auto parsed = nlohmann::json::parse('"' + escapes + '"', nullptr, false);
  return parsed.is_string() ? std::optional(parsed.get<std::string>()) : std::nullopt;
}

std::string name_key(std::string_view name, bool ignore_case) {
  std::string plain;
  while (!name.empty()) {
    const utf8proc_int32_t code = take_code_point(name);
    // The two variation selectors, the byte-order mark, the zero-width space, the two marks of
    // direction, and the soft hyphen. The zero-width joiner stays: it makes one emoji of several.
    const bool invisible = code == 0xfe0e || code == 0xfe0f || code == 0xfeff || code == 0x200b ||
                           code == 0x200e || code == 0x200f || code == 0xad;
    if (code == '\t' || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS) {
      if (!plain.empty() && plain.back() != ' ') plain += ' ';
    } else if (!invisible) {
      append_code_point(plain, code == U'’' ? U'\'' : static_cast<char32_t>(code));
    }
  }
  if (plain.ends_with(' ')) plain.pop_back();
  if (is_ascii(plain)) return ignore_case ? lower_case(plain) : plain;
  return mapped(plain, ignore_case ? UTF8PROC_CASEFOLD : 0);
}

std::string printed_key(std::string_view text) {
  std::string visible;
  for (const std::string& character : graphemes(text)) {
    // Within an emoji, joiners and tags choose the picture, as for a family or the flag of Wales.
    const bool may_join = is_pictograph(character);
    for (std::string_view rest = character; !rest.empty();) {
      const utf8proc_int32_t code = take_code_point(rest);
      const utf8proc_property_t& property = *utf8proc_get_property(code);
      const bool is_tag = code >= 0xe0020 && code <= 0xe007f;
      const bool joins = may_join && (is_tag || (code == 0x200d && !rest.empty()));
      const bool is_blank = code == 0x2800 || property.category == UTF8PROC_CATEGORY_CC ||
                            property.category == UTF8PROC_CATEGORY_ZL ||
                            property.category == UTF8PROC_CATEGORY_ZP;
      if (joins || property.ignorable == 0)
        append_code_point(visible, is_blank ? U' ' : static_cast<char32_t>(code));
    }
  }
  return name_key(visible, false);
}

std::string base_letters(std::string_view text) {
  return is_ascii(text) ? lower_case(text) : mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

std::string upper_case(std::string_view text) {
  // Folding first turns ß into ss, which has capitals.
  const std::string folded = mapped(text, UTF8PROC_CASEFOLD);
  std::string upper;
  for (std::string_view rest = folded; !rest.empty();)
    append_code_point(upper, static_cast<char32_t>(utf8proc_toupper(take_code_point(rest))));
  return upper;
}

std::vector<std::string> graphemes(std::string_view text) {
  std::vector<std::string> found;
  utf8proc_int32_t previous = 0;
  utf8proc_int32_t state = 0;
  while (!text.empty()) {
    const utf8proc_int32_t taken = take_code_point(text);
    const utf8proc_int32_t code = taken < 0 ? static_cast<utf8proc_int32_t>(replacement) : taken;
    if (found.empty() || utf8proc_grapheme_break_stateful(previous, code, &state)) {
      found.emplace_back();
    }
    append_code_point(found.back(), static_cast<char32_t>(code));
    previous = code;
  }
  return found;
}

bool is_pictograph(std::string_view grapheme) {
  // A keycap, or any character that is marked to be shown as an emoji.
  if (grapheme.ends_with("\u20e3") || grapheme.ends_with("\ufe0f")) return true;
  const utf8proc_int32_t code = take_code_point(grapheme);
  const bool is_emoji = code >= 0x1f000 && code < 0x20000;
  const bool is_symbol = code >= 0x2190 && code < 0x2c00;  // arrows, shapes, dingbats and the like
  return is_emoji || is_symbol;
}

// The optimal string alignment distance: Levenshtein's dynamic programme, with swaps of neighbours.
// row[j] is the distance from the first i characters of `a` to the first j of `b`. `above` and
// `older` are the rows for i - 1 and i - 2.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  const std::vector<std::string> a = graphemes(base_letters(left));
  const std::vector<std::string> b = graphemes(base_letters(right));
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(older, above);
    std::swap(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace fano::detail::text
