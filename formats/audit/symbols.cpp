// Finding the symbols of a structure in text that was set aside. The text is searched token by
// token, so a row is recognised whatever stands between its symbols.
#include <algorithm>
#include <charconv>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

std::string key_of(std::span<const Token> tokens) {
  std::string key;
  for (const Token& token : tokens) key.append(token.text) += ' ';
  return detail::lower_case(key);
}

std::string_view span_of(const Token& first, const Token& last) {
  return {first.text.data(), last.text.data() + last.text.size()};
}

bool turns_up_anywhere(const Token& token) {
  return token.kind == Token::Kind::number || token.kind == Token::Kind::sign ||
         token.text.size() == 1;
}

}  // namespace

void Symbols::add(std::string_view name) {
  // A longer name is still found where it fills a cell. The limit keeps found_in() linear.
  constexpr std::size_t longest_sought = 16;
  const std::vector<Token> tokens = tokens_of(name);
  if (tokens.empty()) return;
  most_tokens_ = std::clamp(tokens.size(), most_tokens_, longest_sought);
  keys_.insert(key_of(tokens));
}

void Symbols::add_numbers(std::uint64_t first, std::uint64_t count) {
  first_number_ = first;
  numbers_ = count;
}

bool Symbols::has(std::span<const Token> tokens) const {
  if (tokens.size() == 1 && tokens[0].kind == Token::Kind::number) {
    const std::string_view numeral = tokens[0].text;
    std::uint64_t number = 0;
    const auto [end, error] =
        std::from_chars(numeral.data(), numeral.data() + numeral.size(), number);
    const bool is_plain = error == std::errc() && end == numeral.data() + numeral.size() &&
                          (numeral[0] != '0' || numeral.size() == 1);
    if (is_plain && number >= first_number_ && number < first_number_ + numbers_) return true;
  }
  return keys_.contains(key_of(tokens));
}

bool Symbols::has(std::string_view name) const { return has(tokens_of(name)); }

std::optional<std::string_view> Symbols::found_in(std::string_view text, std::size_t width) const {
  const std::vector<Token> tokens = tokens_of(text);
  std::size_t run = 0;
  const Token* run_start = nullptr;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    for (std::size_t count = 2; count <= std::min(most_tokens_, tokens.size() - at); ++count) {
      if (has(std::span(tokens).subspan(at, count))) return span_of(token, tokens[at + count - 1]);
    }
    if (!has(std::span(&token, 1))) {
      if (token.kind != Token::Kind::sign) run = 0;
      continue;
    }
    if (!turns_up_anywhere(token)) return token.text;
    if (++run == 1) run_start = &token;
    if (run > 1 && 2 * run >= width) return span_of(*run_start, token);
  }
  return std::nullopt;
}

}  // namespace fano::audit
