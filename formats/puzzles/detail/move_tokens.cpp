#include "fano/formats/puzzles/detail/move_tokens.hpp"

#include <cstring>

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;

constexpr std::size_t chunk_bytes = 1 << 16;
constexpr std::uint32_t largest_number = (1 << 29) - 1;

constexpr bool is_ascii_letter(char letter) { return is_letter(letter) && (letter & 0x80) == 0; }

// Five bits a letter, in either case, so that a word is compared as one number.
constexpr std::uint64_t key(std::string_view word) {
  constexpr std::size_t longest = 12;
  std::uint64_t bits = 0;
  for (const char letter : word) bits = bits << 5 | (letter & 31);
  return word.size() > longest ? 0 : bits;
}

Token word_token(std::uint64_t word) {
  switch (word) {
      // clang-format off
    case key("move"): case key("take"): case key("put"): case key("place"): case key("transfer"):
    case key("shift"): return {Type::move};
    case key("moving"): case key("moved"): return {Type::move, 1};
    case key("disk"): case key("disc"): case key("ring"): case key("plate"): return {Type::disc};
    case key("peg"): case key("pole"): case key("rod"): case key("tower"): case key("post"):
    case key("stack"): case key("pillar"): case key("needle"): case key("pin"): case key("column"):
      return {Type::peg};
    case key("the"): case key("text"): case key("id"): case key("number"): case key("num"):
    case key("no"): case key("size"): return {Type::filler};
    case key("on"): return {Type::on};
    case key("that"): case key("because"): return {Type::purpose};
    case key("empty"): case key("none"): return {Type::empty};
    case key("second"): case key("third"): case key("bottom"): return {Type::word, 1};
    case key("next"): return {Type::word, 2};
    case key("twice"): case key("thrice"): case key("together"): return {Type::odd};
    case key("from"): return {Type::from};
    case key("to"): case key("onto"): return {Type::to};
    case key("step"): return {Type::step};
    case key("rightarrow"): case key("rarr"): return {Type::arrow};
    case key("left"): case key("source"): case key("src"): return {Type::peg_role, 0};
    case key("middle"): case key("center"): case key("centre"): case key("auxiliary"):
    case key("aux"): case key("spare"): case key("helper"): return {Type::peg_role, 1};
    case key("right"): case key("target"): case key("destination"): case key("dest"):
    case key("dst"): return {Type::peg_role, Place::last};
    case key("one"): case key("smallest"): case key("small"): return {Type::size, 1};
    case key("two"): case key("both"): case key("medium"): return {Type::size, 2};
    case key("three"): return {Type::size, 3};
    case key("four"): return {Type::size, 4};
    case key("five"): return {Type::size, 5};
    case key("six"): return {Type::size, 6};
    case key("seven"): return {Type::size, 7};
    case key("eight"): return {Type::size, 8};
    case key("nine"): return {Type::size, 9};
    case key("largest"): case key("biggest"): case key("large"): case key("big"):
      return {Type::size, Place::last};
    case key("summary"): case key("recap"): case key("answer"): case key("corrected"):
    case key("compact"): case key("short"):
      return {Type::afresh};
    case key("vdots"): case key("dots"): case key("ldots"): case key("etc"): case key("repeat"):
    case key("undo"): case key("continue"): return {Type::ellipsis};
    case key("disks"): case key("discs"): case key("rings"): case key("plates"):
      return {Type::discs};
    case key("moves"): case key("steps"): case key("hanoi"): case key("goal"): case key("solve"):
    case key("all"): case key("whole"): case key("entire"): case key("numbered"): case key("pegs"):
    case key("rods"): case key("poles"): case key("towers"): case key("total"):
      return {Type::summary};
    case key("cannot"): case key("not"): case key("never"): case key("dont"): case key("cant"):
    case key("instead"): return {Type::summary, 1};
    default: return {Type::word};
      // clang-format on
  }
}

const char* scan_number(const char* at, Token& token) {
  std::uint64_t number = 0;
  for (; is_digit(*at); ++at)
    number = std::min<std::uint64_t>(10 * number + (*at - '0'), largest_number);
  token.value = static_cast<std::uint32_t>(number);
  const std::string_view next(at, 2);
  if (next == ".0" && !is_digit(at[2])) return at + 2;
  if (at[0] == '.' && is_digit(at[1])) {
    token.type = Type::odd;
    for (++at; is_digit(*at);) ++at;
  } else if (next == "\xe2\x85" || (at[0] == '\xc2' && at[1] >= '\xb2' && at[1] <= '\xbe')) {
    token.type = Type::odd;  // a fraction or a power
  }
  return at;
}

bool starts_with(const char* at, std::string_view start) {
  return std::memcmp(at, start.data(), start.size()) == 0;
}

// Not "disk #1", a column's title, or a heading in Markdown, which may be a step.
bool starts_comment(const char* hash) {
  const auto is_next = [&](std::string_view start) { return starts_with(hash + 1, start); };
  return !is_digit(hash[1]) && !is_next("#") && !is_next(",") && !is_next(" |") && hash[-1] != '#';
}

// A keyword alone is also English, so most need the sign that follows them in a program.
bool is_code(std::string_view word, const char* after) {
  if (word == "def" || word == "cout" || word == "void") return true;
  if (word == "return" || word == "yield")
    return starts_with(after, " [") || starts_with(after, " (");
  return *after == '(' && (word.starts_with("print") || word == "append" || word == "log" ||
                           word == "push" || word == "format");
}

// "a larger disc" and "I think" name no peg, but "a to b" does.
bool is_before_noun(const char* after) {
  if (after[0] != ' ' || after[1] < 'a' || !is_ascii_letter(after[1]) || !is_ascii_letter(after[2]))
    return false;
  return std::ranges::none_of(
      std::initializer_list<std::string_view>{" to", " on", " and ", " then ", " from ", " go",
                                              " is "},
      [&](std::string_view start) { return starts_with(after, start); });
}

// The length of "<think>" or "</think>"; 0 for anything else.
std::size_t thoughts_tag(const char* at) {
  const std::size_t opening = at[1] == '/' ? 2 : 1;
  for (const std::string_view name : {"think>", "thinking>", "thought>", "reasoning>"}) {
    if (starts_with(at + opening, name)) return opening + name.size();
  }
  return 0;
}

// The sign that closes "<answer>" or "<br>" is no arrow.
const char* after_tag(const char* at) {
  const char* const name = at + (at[1] == '/' ? 2 : 1);
  const char* end = name;
  while (is_ascii_letter(*end) && end < name + 16) ++end;
  return *end == '>' && end > name + 1 ? end + 1 : at + 1;
}

// A semicolon after an action starts a comment, unless another action follows.
bool starts_pddl_comment(const char* at) {
  const char* before = at - 1;
  while (*before == ' ' && before > at - 32) --before;
  return *before == ')' && at[1] != '(' && !starts_with(at + 1, " (");
}

// Some words mean something else with what follows them.
Token in_context(std::string_view word, const char* after, Token token) {
  if (is_code(word, after)) return {Type::code};
  if (word == "and" && starts_with(after, " back")) return {Type::odd};
  return word == "so" && starts_with(after, " on") ? Token{Type::ellipsis} : token;
}

// The escapes of a JSON string, which may hold a whole answer.
const char* scan_escape(const char* at, std::vector<Token>& tokens) {
  if (starts_with(at, "\\u2192")) {
    tokens.push_back({Type::arrow});
    return at + 6;
  }
  if (at[1] == 'n') tokens.push_back({Type::stop});
  return at + (at[1] == 'n' || (at[1] == 't' && !is_ascii_letter(at[2])) ? 2 : 1);
}

bool is_minus(const char* sign, std::size_t length) {
  return is_digit(sign[length]) && !is_digit(sign[-1]) && !is_ascii_letter(sign[-1]) &&
         sign[-1] != '-';
}

const char* scan_wide_sign(const char* at, std::vector<Token>& tokens) {
  const auto is_any = [&](std::initializer_list<std::string_view> signs) {
    return std::ranges::any_of(signs, [&](std::string_view sign) { return starts_with(at, sign); });
  };
  if (is_any({"\u2026", "\u22ee", "\u22ef"})) {
    tokens.push_back({Type::ellipsis});
  } else if (is_any({"\u2192", "\u21d2", "\u27f6", "\u2794", "\u279c", "\u27a1"})) {
    tokens.push_back({Type::arrow});
  } else if (is_any({"\u2190", "\u2194", "\u21d0", "\u21d4", "\u27f5", "\u2b05", "\u219b"})) {
    tokens.push_back({Type::odd});
  } else if (is_any({"\u2013", "\u2212"})) {
    tokens.push_back({is_minus(at, 3) ? Type::odd : Type::dash});
  }
  return at + 1;
}

}  // namespace

const char* MoveTokens::scan_word(const char* at, std::vector<Token>& tokens) {
  const char* const start = at;
  while (is_ascii_letter(*at)) ++at;
  const std::string_view letters(start, at);
  const std::uint64_t word = key(letters);
  const auto letter_at = [&](std::size_t i) {
    return Token{Type::peg_letter, (letters[i] & 31U) - 1};
  };
  Token token = letters.size() == 1 ? letter_at(0) : word_token(word);
  token = in_context(letters, at, token);
  if (word == key("d") && *at == '_' && is_digit(at[at[1] == '{' ? 2 : 1]))
    at += at[1] == '{' ? 2 : 1;
  if (is_digit(*at)) {
    const bool is_disc = word == key("d") || token.type == Type::disc;
    const bool is_peg = word == key("p") || word == key("t") || token.type == Type::peg;
    has_disc_name_ |= is_disc;
    if (is_disc || is_peg) {
      token.type = is_disc ? Type::disc_name : Type::peg_number;
      at = scan_number(at, token);
    }
  } else if (token.type == Type::word && letters.size() == 4 && word >> 5 == key("peg")) {
    token = letter_at(3);
  } else if (letters.size() == 2 && std::max(letters[0], letters[1]) <= 'H') {
    tokens.insert(tokens.end(), {letter_at(0), {Type::dash}});
    token = letter_at(1);
  } else if (letters.size() == 1 && start[-1] == '\'' && is_ascii_letter(start[-2])) {
    token =
        word == key("t") ? word_token(key("not")) : Token{Type::word};  // as in "don't" and "let's"
  } else if ((letters == "a" || letters == "I" || (letters == "A" && is_line_blank_)) &&
             is_before_noun(at)) {
    token = {Type::word};
  }
  tokens.push_back(token);
  return at;
}

const char* MoveTokens::scan_sign(const char* at, std::vector<Token>& tokens) {
  const auto add = [&](Type type, std::size_t length = 1) {
    tokens.push_back({type, static_cast<unsigned char>(*at)});
    return at + length;
  };
  switch (*at) {
      // clang-format off
    case '(': case '[': case '{': return add(Type::open);
    case ')': case ']': case '}': return add(Type::close);
    case ':': return add(Type::colon);
    case '|': return add(Type::bar);
    case '^': return add(Type::summary);
    // clang-format on
    case '=':
      return at[1] == '>' || at[1] == '=' || at[-1] == '=' ? at + 1 : add(Type::colon);
    case '\t':
      return is_line_blank_ ? at + 1 : add(Type::bar);
    case '"':
      is_in_quotes_ = !is_in_quotes_;
      return at + 1;
    case ',':
      tokens.push_back({Type::comma, is_in_quotes_ ? 0U : ','});
      return at + 1;
    case '<':
      return at[1] == '-' || at[1] == '=' || at[1] == ' ' ? add(Type::odd) : after_tag(at);
    case '.':
      return add(at[1] == '.' || at[-1] == '.' ? Type::ellipsis : Type::stop);
    case ';':
      is_in_comment_ = is_line_blank_ || (has_disc_name_ && starts_pddl_comment(at));
      return is_in_comment_ ? at + 1 : add(Type::stop);
    case '#':
      is_in_comment_ = starts_comment(at);
      return at + 1;
    case '/':
      is_in_comment_ = at[1] == '/';
      return at + 1;
    case '>':
      return is_line_blank_ ? at + 1 : add(Type::arrow);
    case '-':
      if (is_minus(at, 1)) return add(Type::odd);
      return at[1] == '>' || at[1] == '-' || is_line_blank_ ? at + 1 : add(Type::dash);
    case '\\':
      return scan_escape(at, tokens);
    default:
      return *at == '\xe2' ? scan_wide_sign(at, tokens) : at + 1;
  }
}

// Some of the text before stays in the buffer, and spaces follow the text.
void MoveTokens::refill() {
  buffer_.resize(chunk_bytes + 2 * margin, ' ');
  std::memmove(buffer_.data(), &buffer_[next_ - margin], end_ - next_ + margin);
  end_ -= next_ - margin;
  next_ = margin;
  end_ += text_->read({&buffer_[end_], chunk_bytes - end_});
  has_ended_ = end_ < chunk_bytes;
  std::fill_n(&buffer_[end_], 2 * margin, ' ');
}

std::string_view MoveTokens::scan(std::size_t bytes, std::vector<Token>& tokens) {
  tokens.clear();
  const std::size_t first = next_;
  const char* at = &buffer_[next_];
  for (const char* const last = at + bytes; at < last;) {
    const std::size_t had = tokens.size();
    if (*at == '\n') {
      tokens.push_back({Type::end_of_line});
      is_in_comment_ = has_disc_name_ = is_in_quotes_ = false;
      is_line_blank_ = true;
      ++at;
      continue;
    }
    if (const std::size_t length = *at == '<' ? thoughts_tag(at) : 0; length != 0) {
      tokens.push_back({Type::thoughts, at[1] == '/' ? 1U : 0U});
      is_in_comment_ = false;
      at += length;
    } else if (*at == ' ' || is_in_comment_) {
      ++at;
    } else if (is_digit(*at)) {
      at = scan_number(at, tokens.emplace_back(Token{Type::number}));
    } else {
      at = is_ascii_letter(*at) ? scan_word(at, tokens) : scan_sign(at, tokens);
    }
    is_line_blank_ = is_line_blank_ && tokens.size() == had;
  }
  next_ = std::min<std::size_t>(at - buffer_.data(), end_);
  return {&buffer_[first], next_ - first};
}

}  // namespace fano::detail::hanoi
