// Reads values out of the tokens that lexer.cpp has made: items, fields, numbers, ranges and names.
// Strings may have the escapes of any of the languages, since we often do not know which wrote
// them.
#include "fano/formats/brackets/brackets.hpp"

#include <utf8proc.h>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"

namespace fano::detail::brackets {
namespace {

// Takes a run of escapes such as \303 off `rest`. They are the bytes of UTF-8 in GAP, which also
// writes \0xc3, and single characters in Python 3.
std::string take_byte_escapes(std::string_view& rest) {
  std::string bytes;
  std::string characters;
  while (rest.starts_with('\\')) {
    const bool is_hex = rest.starts_with("\\0x");
    std::string_view code = is_hex ? rest.substr(3, 2) : rest.substr(1, 3);
    const auto byte = take_integer<unsigned char>(code, is_hex ? 16 : 8);
    if (!byte) break;
    bytes += static_cast<char>(*byte);
    text::append_code_point(characters, *byte);
    rest.remove_prefix(code.data() - rest.data());
  }
  return text::is_utf8(bytes) ? bytes : characters;
}

}  // namespace

std::uint64_t Brackets::line(std::uint32_t token) const {
  return tokens_.size() == 0 ? 1 : tokens_[std::min(token, all().last - 1)].line;
}

std::string_view Brackets::source(Run run) const {
  std::uint32_t last = run.first;
  while (next(last) < run.last) last = next(last);
  std::size_t end = tokens_[last].start + tokens_[last].extent;
  if (type(last) == Type::group) end = is_closed(last) ? end_of_group(last) : text_.size();
  return text_.substr(tokens_[run.first].start, end - tokens_[run.first].start);
}

std::uint32_t Brackets::end_of_group(std::uint32_t group) const {
  return std::ranges::lower_bound(group_ends_, std::pair(group, 0U))->second;
}

bool Brackets::starts_line(std::uint32_t token) const {
  const std::string_view before = text_.substr(0, tokens_[token].start);
  const std::size_t last = before.find_last_not_of(" \t");
  return last == text::npos || before[last] == '\n';
}

std::string_view Brackets::callee(std::uint32_t group) const {
  if (group == 0 || type(group - 1) != Type::word) return {};
  const Token& name = tokens_[group - 1];
  return name.start + name.extent == tokens_[group].start ? text(group - 1) : std::string_view();
}

std::uint32_t Brackets::find(Run run, std::string_view sign) const {
  while (run.first < run.last && text(run.first) != sign) run.first = next(run.first);
  return run.first;
}

bool Brackets::is_group(Run run, std::string_view allowed) const {
  return !run.empty() && type(run.first) == Type::group && next(run.first) == run.last &&
         allowed.find(text(run.first)) != std::string_view::npos;
}

std::vector<Brackets::Run> Brackets::items(Run run) const {
  std::vector<Run> found;
  for (std::uint32_t token = run.first; token < run.last; token = next(token)) {
    if (found.empty() || follows_comma(token)) found.push_back({token, token});
    found.back().last = next(token);
  }
  return found;
}

Brackets::Run Brackets::members(Run run, const Message& what) const {
  if (!is_group(run)) fail_expecting(run, what);
  return inside(run.first);
}

std::vector<Brackets::Run> Brackets::list(Run run, const Message& what) const {
  return items(members(run, what));
}

std::uint64_t Brackets::number(Run run, const Message& what) const {
  const auto number = run.last == run.first + 1 ? text::as_number(text(run.first)) : std::nullopt;
  if (!number) fail_expecting(run, what);
  return *number;
}

std::vector<std::uint64_t> Brackets::numbers(Run run, const Message& what) const {
  return numbers_among(members(run, "a list in brackets"), what);
}

std::vector<std::uint64_t> Brackets::numbers_among(Run members, const Message& what) const {
  std::vector<std::uint64_t> found;
  for (const Run item : items(members)) {
    if (item.last < item.first + 3 || text(item.first + 1) != "..") {
      found.push_back(number(item, what));
      continue;
    }
    const std::uint32_t by = find(item, "by");
    const std::uint64_t from = number({item.first, item.first + 1}, what);
    const std::uint64_t to = number({item.first + 2, by}, what);
    std::uint64_t step = by == item.last ? 1 : number({by + 1, item.last}, "a step");
    // In GAP's [1, 3 .. 9], the one number before the range gives the step.
    if (found.size() == 1) step = from - std::min(from, found[0]);
    if (found.size() > 1 || step == 0) fail_expecting(members, "an increasing range");
    if (to < from) continue;
    const std::uint64_t steps = (to - from) / step;
    // A few bytes could stand for any number of numbers. So each range is limited by the size of
    // the text, and so are all ranges together.
    text::check_declared(*input_, line(item.first), "numbers in a range", steps, text_.size());
    text::check_declared(*input_, line(item.first), "numbers in ranges", expanded_ += steps,
                         16 * text_.size());
    for (std::uint64_t i = 0; i <= steps; ++i) found.push_back(from + i * step);
  }
  return found;
}

std::vector<std::string> Brackets::names_among(Run members) const {
  std::vector<std::string> names;
  if (find(members, "..") < members.last) {
    for (const auto number : numbers_among(members, "a number"))
      names.push_back(std::to_string(number));
    return names;
  }
  for (const Run item : items(members)) names.push_back(name(item));
  return names;
}

bool Brackets::small_numbers(Run run, std::uint32_t bound, std::span<std::uint32_t> out) const {
  for (std::uint32_t i = 0; i < run.last - run.first; ++i) {
    const Token& token = tokens_[run.first + i];
    const std::string_view digits(text_.data() + token.start, token.extent);
    if (token.type != Type::word || (digits.size() > 1 && digits[0] == '0')) return false;
    std::uint64_t number = 0;
    for (const char digit : digits) {
      number = 10 * number + (digit - '0');
      if (!text::is_digit(digit) || number >= bound) return false;
    }
    out[i] = static_cast<std::uint32_t>(number);
  }
  return true;
}

// The run's text with a standard spacing, so that (1,2) and ( 1, 2 ) name the same point.
std::string Brackets::spelling(Run run) const {
  std::string spelt;
  for (std::uint32_t token = run.first; token < run.last; token = next(token)) {
    if (token > run.first && tokens_[token].after_comma) {
      spelt += ", ";
    } else if (token > run.first && type(token) != Type::group && type(token) == type(token - 1) &&
               type(token) != Type::punctuation) {
      spelt += ' ';
    }
    spelt += text(token);
    if (type(token) == Type::group)
      spelt += spelling(inside(token)) + closers[openers.find(text(token))];
  }
  return spelt;
}

// The content of a string token, with its escapes read.
std::string Brackets::unescaped(std::uint32_t token) const {
  std::string_view rest = text(token).substr(1, text(token).size() - 2);
  std::string plain;
  for (std::size_t slash = 0; (slash = rest.find('\\')) != text::npos;) {
    plain += rest.substr(0, slash);
    rest.remove_prefix(slash);
    const char kind = rest[1];
    if (const std::string bytes = take_byte_escapes(rest); !bytes.empty()) {
      plain += bytes;
    } else if (kind == 'u') {
      const auto characters = text::take_utf16_escapes(rest, "\\u", "");
      if (!characters || characters->empty())
        fail(token, "expected the four hexadecimal digits of a character after \\u");
      plain += *characters;
    } else if (kind == 'x' || kind == 'U') {
      std::string_view digits = rest.substr(2, kind == 'x' ? 2 : 8);
      rest.remove_prefix(2 + digits.size());
      const auto code = take_integer<std::uint32_t>(digits, 16);
      if (!code || !digits.empty() || !utf8proc_codepoint_valid(static_cast<std::int32_t>(*code)))
        fail(token,
             Message("expected the hexadecimal digits of a character after \\{letter}", kind));
      text::append_code_point(plain, *code);
    } else {
      const std::size_t control = std::string_view("ntrbf").find(kind);
      plain += control == text::npos ? kind : "\n\t\r\b\f"[control];
      rest.remove_prefix(2);
    }
  }
  return plain += rest;
}

std::string Brackets::name(Run run) const {
  const bool is_string = run.last == run.first + 1 && type(run.first) == Type::string;
  return is_string ? unescaped(run.first) : spelling(run);
}

void Brackets::fail(std::uint32_t token, const Message& message) const {
  input_->fail(line(token), message);
}

void Brackets::fail_expecting(Run found, const Message& what) const {
  const std::string spelt = spelling(found);
  fail(found.first,
       Message("expected {what}, found {found}", what,
               spelt.empty() ? Message("nothing") : Message::verbatim(in_quotes(spelt))));
}

}  // namespace fano::detail::brackets
