#include "fano/formats/puzzles/detail/move_tokens.hpp"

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
    case key("move"): case key("moving"): case key("moved"): case key("take"): case key("put"):
    case key("place"): case key("transfer"): return {Type::move};
    case key("disk"): case key("disc"): case key("ring"): case key("plate"): return {Type::disc};
    case key("peg"): case key("pole"): case key("rod"): case key("tower"): case key("post"):
    case key("stack"): case key("pillar"): case key("needle"): case key("pin"): case key("the"):
    case key("column"): case key("text"): case key("id"): case key("number"): case key("num"):
    case key("no"): case key("size"): return {Type::peg};
    case key("from"): return {Type::from};
    case key("to"): case key("onto"): return {Type::to};
    case key("step"): return {Type::step};
    case key("rightarrow"): case key("rarr"): return {Type::arrow};
    case key("left"): case key("source"): case key("src"): return {Type::peg_role, 0};
    case key("middle"): case key("center"): case key("centre"): case key("auxiliary"):
    case key("aux"): case key("spare"): case key("helper"): return {Type::peg_role, 1};
    case key("right"): case key("target"): case key("destination"): case key("dest"):
    case key("dst"): return {Type::peg_role, Place::last};
    case key("one"): case key("smallest"): return {Type::size, 1};
    case key("two"): return {Type::size, 2};
    case key("three"): return {Type::size, 3};
    case key("four"): return {Type::size, 4};
    case key("five"): return {Type::size, 5};
    case key("six"): return {Type::size, 6};
    case key("seven"): return {Type::size, 7};
    case key("eight"): return {Type::size, 8};
    case key("nine"): return {Type::size, 9};
    case key("largest"): case key("biggest"): return {Type::size, Place::last};
    case key("summary"): case key("recap"): case key("answer"): case key("corrected"):
    case key("compact"): case key("short"):
      return {Type::afresh};
    case key("vdots"): case key("dots"): case key("ldots"): case key("etc"): return {Type::ellipsis};
    case key("disks"): case key("discs"): case key("rings"): case key("moves"): case key("steps"):
    case key("hanoi"): case key("goal"): case key("solve"): case key("all"): case key("whole"):
    case key("entire"): case key("numbered"): case key("cannot"): case key("not"):
    case key("print"): case key("printf"): case key("println"): case key("cout"):
      return {Type::summary};
    default: return {Type::word};
      // clang-format on
  }
}

const char* scan_number(const char* at, std::uint32_t& value) {
  std::uint64_t number = 0;
  for (; is_digit(*at); ++at)
    number = std::min<std::uint64_t>(10 * number + (*at - '0'), largest_number);
  value = static_cast<std::uint32_t>(number);
  return at[0] == '.' && at[1] == '0' && !is_digit(at[2]) ? at + 2 : at;
}

bool starts_with(const char* at, std::string_view start) {
  return std::memcmp(at, start.data(), start.size()) == 0;
}

// Not "disk #1", a column's title, or a heading in Markdown that is a step.
bool starts_comment(const char* hash) {
  const auto is_next = [&](std::string_view start) { return starts_with(hash + 1, start); };
  if (is_digit(hash[1]) || is_next("#") || is_next(",") || is_next(" |")) return false;
  return hash[-1] != '#' || !(is_next(" Step") || is_next(" Move") || is_next(" Final") ||
                              is_next(" Summary") || is_digit(hash[2]));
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
  if (word == key("think") && start[-1] == '/') token = {Type::afresh, 1};
  if (word == key("d") && *at == '_' && is_digit(at[at[1] == '{' ? 2 : 1]))
    at += at[1] == '{' ? 2 : 1;
  if (is_digit(*at)) {
    const bool is_disc = word == key("d") || token.type == Type::disc;
    const bool is_peg = word == key("p") || word == key("t") || token.type == Type::peg;
    has_disc_name_ |= is_disc;
    if (is_disc || is_peg) {
      token.type = is_disc ? Type::disc_name : Type::peg_number;
      at = scan_number(at, token.value);
    }
  } else if (token.type == Type::word && letters.size() == 4 && word >> 5 == key("peg")) {
    token = letter_at(3);
  } else if (letters.size() == 2 && std::max(letters[0], letters[1]) <= 'H') {
    tokens.insert(tokens.end(), {letter_at(0), {Type::dash}});
    token = letter_at(1);
  } else if (letters.size() == 1 && start[-1] == '\'' && is_ascii_letter(start[-2])) {
    token = {Type::word};  // as in "let's"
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
    case ',': return add(Type::comma);
    case ':': return add(Type::colon);
    // clang-format on
    case '.':
      return starts_with(at, "...") ? add(Type::ellipsis, 3) : add(Type::stop);
    case ';':
      is_in_comment_ = is_line_blank_ || has_disc_name_;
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
      return at[1] == '>' || at[1] == '-' || is_line_blank_ ? at + 1 : add(Type::dash);
    case '\\':
      if (starts_with(at, "\\u2192")) return add(Type::arrow, 6);
      return at + (at[1] == 'n' || (at[1] == 't' && !is_ascii_letter(at[2])) ? 2 : 1);
    default:
      break;
  }
  if (*at != '\xe2') return at + 1;
  if (starts_with(at, "\u2026") || starts_with(at, "\u22ee")) return add(Type::ellipsis, 3);
  for (const std::string_view arrow :
       {"\u2192", "\u21d2", "\u27f6", "\u2794", "\u279c", "\u27a1"}) {
    if (starts_with(at, arrow)) return add(Type::arrow, 3);
  }
  return starts_with(at, "\u2013") ? add(Type::dash, 3) : at + 1;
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

void MoveTokens::scan(std::size_t bytes, std::vector<Token>& tokens) {
  tokens.clear();
  const char* at = &buffer_[next_];
  for (const char* const last = at + bytes; at < last;) {
    const std::size_t had = tokens.size();
    if (*at == '\n') {
      tokens.push_back({Type::end_of_line});
      is_in_comment_ = has_disc_name_ = false;
      is_line_blank_ = true;
      ++at;
      continue;
    }
    if (*at == ' ' || is_in_comment_) {
      ++at;
    } else if (is_digit(*at)) {
      at = scan_number(at, tokens.emplace_back(Token{Type::number}).value);
    } else {
      at = is_ascii_letter(*at) ? scan_word(at, tokens) : scan_sign(at, tokens);
    }
    is_line_blank_ = is_line_blank_ && tokens.size() == had;
  }
  next_ = std::min<std::size_t>(at - buffer_.data(), end_);
}

}  // namespace fano::detail::hanoi
