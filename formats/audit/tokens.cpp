// Plain tokens, and the check that a reading has lost none. Unicode's categories say what is a
// letter and what is punctuation, so the rule is the same in every script.
#include <utf8proc.h>

#include <algorithm>
#include <unordered_map>

#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using Kind = Token::Kind;

// Takes one character off `text`, and returns the kind of token that it is part of. A space has
// none.
std::optional<Kind> take_character(std::string_view& text) {
  constexpr utf8proc_int32_t first_ideograph = 0x2e80;
  constexpr utf8proc_int32_t first_hangul = 0xac00;
  constexpr utf8proc_int32_t first_variation_selector = 0xfe00;
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  text.remove_prefix(std::max<utf8proc_ssize_t>(size, 1));
  const std::string_view category = utf8proc_category_string(code);
  if (category[0] == 'Z' || category == "Cc" || category == "Cf" ||
      code >> 4 == first_variation_selector >> 4)
    return std::nullopt;
  if (code >= '0' && code <= '9') return Kind::number;
  if (category[0] == 'P' || (category[0] == 'S' && category != "So")) return Kind::sign;
  const bool is_ideograph = category == "Lo" && code >= first_ideograph && code < first_hangul;
  return is_ideograph || category == "So" || category[0] == 'C' ? Kind::picture : Kind::word;
}

bool is_in_word(std::optional<Kind> kind) { return kind == Kind::number || kind == Kind::word; }

// A sum over the bytes that may belong to a letter, digit or picture. It is the same however a text
// is cut up, and the compiler does it many bytes at a time.
std::uint32_t checksum_of(std::string_view text) {
  std::uint32_t sum = 0;
  for (const unsigned char byte : text) {
    // Each cast tests a range with one comparison of bytes: a byte below the range wraps round to a
    // large value. Setting the bit 0x20 makes a letter lower case.
    const bool counts = static_cast<unsigned char>((byte | 0x20) - 'a') < 26 ||
                        static_cast<unsigned char>(byte - '0') < 10 || byte >= 0x80;
    sum += counts ? std::uint32_t{byte} * byte : 0;
  }
  return sum;
}

// Calls `visit` with each character of `text` that is no space and no punctuation.
template <typename Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const char* const start = text.data();
    if (take_character(text).value_or(Kind::sign) != Kind::sign)
      visit(std::string_view(start, text.data()));
  }
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
  std::vector<Token> tokens;
  while (!text.empty()) {
    const char* const start = text.data();
    std::optional<Kind> kind = take_character(text);
    while (is_in_word(kind) && !text.empty()) {
      std::string_view rest = text;
      const bool is_point = kind == Kind::number && rest.size() > 1 && rest[0] == '.';
      if (is_point) rest.remove_prefix(1);
      const std::optional<Kind> next = take_character(rest);
      if (is_point ? next != Kind::number : !is_in_word(next)) break;
      if (next == Kind::word) kind = next;
      text = rest;
    }
    if (kind) tokens.push_back({{start, text.data()}, *kind});
  }
  return tokens;
}

std::optional<std::string_view> lost_token(std::string_view text,
                                           std::span<const std::string_view> pieces) {
  // The quick test: equal sums are taken to mean that nothing was lost.
  std::uint32_t kept = 0;
  for (const std::string_view piece : pieces) kept += checksum_of(piece);
  if (kept == checksum_of(text)) return std::nullopt;

  // Characters are counted, and not tokens, since a reading may cut "ABC" into three symbols.
  std::unordered_map<std::string_view, std::int64_t> lost;
  for_each_character(text, [&](std::string_view character) { ++lost[character]; });
  for (const std::string_view piece : pieces)
    for_each_character(piece, [&](std::string_view character) { --lost[character]; });
  if (std::ranges::none_of(lost, [](const auto& entry) { return entry.second > 0; }))
    return std::nullopt;

  // The token to blame has a lost character, and comes more often in the text than in the pieces.
  std::unordered_map<std::string_view, std::int64_t> unclaimed;
  for (const std::string_view piece : pieces) {
    for (const Token& token : tokens_of(piece)) ++unclaimed[token.text];
  }
  for (const Token& token : tokens_of(text)) {
    bool is_lost = false;
    for_each_character(token.text,
                       [&](std::string_view character) { is_lost |= lost[character] > 0; });
    if (--unclaimed[token.text] < 0 && is_lost) return token.text;
  }
  return text;
}

}  // namespace fano::audit
