// Cuts a row of a list of Hanoi moves into tokens, and gives a type to the few English words that
// name a move's parts. A row is a line, or an item of a list in brackets. It may be prose, a table,
// Markdown, LaTeX or a JSON string. move_tokens.hpp lists the types, and move_rows.hpp reads moves
// from the tokens.
//
// It takes two passes. The lexer looks at one word or sign at a time. with_joined_names() then
// makes one token of a phrase such as "disc number 1". So "Move disc number 1 from peg A to C" ends
// as: move, disc_name, from, peg_name, to, peg_name.
//
// Anything that would change a move's meaning, such as a minus sign, a fraction or "twice", becomes
// an `odd` token. The row then gets a flaw, which is a reason why it cannot be read, and is
// reported. Dropping such a sign would give a move that was never written.
#include "fano/formats/puzzles/detail/move_tokens.hpp"

#include <map>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::hanoi {
namespace {

// All the English that is known. Each group is a type, a value, and the words that get them. A list
// in another language is read by MoveTemplate, which finds the sentence that its lines repeat.
const std::map<std::string_view, Token>& vocabulary() {
  static const auto known = [] {
    const std::vector<Token> groups{
        // The value is 0 for a word that gives an order, and 1 for one that only describes a move.
        {Type::move, 0, "move take put place transfer shift"},
        {Type::move, 1, "moving moved"},
        {Type::disc, 0, "disk disc ring plate"},
        {Type::discs, 0, "disks discs rings plates"},
        {Type::peg, 0, "peg pole rod tower post stack pillar needle pin column"},
        // "text" is LaTeX's command, as in \text{A}.
        {Type::filler, 0, "the text id number num no size"},
        {Type::from, 0, "from"},
        {Type::to, 0, "to onto"},
        {Type::on, 0, "on"},
        {Type::step, 0, "step"},
        {Type::arrow, 0, "rightarrow rarr \u2192 \u21d2 \u27f6 \u2794 \u279c \u27a1"},
        {Type::dash, 0, "\u2013 \u2212"},
        // These open an aside in brackets that gives the reason for a move, and is no move itself.
        {Type::purpose, 0, "that because"},
        {Type::empty, 0, "empty none"},
        {Type::rank, 0, "second third bottom"},
        // "sout" and "cancel" are LaTeX's commands to strike text out. The signs are arrows that
        // point backwards or both ways, or are crossed out.
        {Type::odd, 0,
         "twice thrice together sout cancel \u2190 \u2194 \u21d0 \u21d4 \u27f5 \u2b05 \u219b"},
        // The value is the peg that the word means, as role_of() returns it.
        {Type::peg_role, 0, "left source src"},
        {Type::peg_role, 1, "middle center centre auxiliary aux spare helper temp tmp"},
        {Type::peg_role, Place::last, "right target destination dest dst"},
        // The value is a count, or the number of the disc that has that size.
        {Type::size, 1, "one smallest small"},
        {Type::size, 2, "two both medium"},
        {Type::size, Place::last, "largest biggest large big"},
        // These announce that a list starts again, as when an answer follows its working.
        {Type::afresh, 0, "summary recap answer corrected compact short"},
        // These stand for moves that are not written out. That includes "repeat" and "undo".
        {Type::ellipsis, 0, "vdots dots ldots etc repeat undo continue \u2026 \u22ee \u22ef"},
        // These show that a sentence is about the puzzle or many moves, so it may be passed over.
        {Type::summary, 0, "moves steps hanoi goal solve all whole entire numbered total"},
        {Type::summary, 0, "pegs rods poles towers"},
        {Type::denial, 0, "cannot not never dont cant instead"},
        // The value 1 marks a word as known to change nothing. An unknown word has the value 0.
        {Type::word, 1, "and then first next now finally of"},
        {Type::code, 0, "def cout void"}};
    std::map<std::string_view, Token> words;
    for (Token group : groups) {
      while (!group.text.empty()) words[text::take_word(group.text)] = group;
    }
    std::string_view numbers = "three four five six seven eight nine";
    for (std::uint32_t size = 3; !numbers.empty(); ++size)
      words[text::take_word(numbers)] = {Type::size, size};
    return words;
  }();
  return known;
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](auto start) { return text.starts_with(start); });
}

// From U+2000 on come signs and the scripts that have no spaces, where a character is a token.
bool stands_alone(char byte) { return static_cast<unsigned char>(byte) >= 0xe2; }

class Lexer {
 public:
  Lexer(std::string_view text, PegNames& names) : text_(text), names_(&names) {}

  std::vector<Token> read() {
    while (at_ < text_.size()) {
      if (starts_comment(text_, at_)) {
        at_ = text_.find('\n', at_);
      } else if (starts_with_any(rest(), {"\u00a0", "\\t"}) && !rest().starts_with("\\to")) {
        // A no-break space and an escaped tab are white space of two bytes. LaTeX's \to only looks
        // like an escaped tab, and is read as the word "to".
        at_ += 2;
      } else if (text::is_digit(byte(0))) {
        read_number();
      } else if (text::is_letter(byte(0))) {
        read_word();
      } else {
        read_sign();
      }
    }
    return std::move(tokens_);
  }

 private:
  [[nodiscard]] std::string_view rest(std::size_t skipped = 0) const {
    return text_.substr(at_ + skipped);
  }
  // The byte so far from the current one; a space beyond either end.
  [[nodiscard]] char byte(std::size_t offset) const {
    return at_ + offset < text_.size() ? text_[at_ + offset] : ' ';
  }
  [[nodiscard]] char byte_before() const { return at_ > 0 ? text_[at_ - 1] : ' '; }

  void add(Type type, std::size_t length = 1, std::uint32_t value = 0) {
    tokens_.push_back({type, value, text_.substr(at_, length)});
    at_ += length;
  }

  void read_number() {
    std::size_t length = 0;
    while (text::is_digit(byte(length))) ++length;
    // A number that is too large, even for 64 bits, is capped below at Place::last - 1. That names
    // no real peg or disc, and cannot be mistaken for "the last one".
    const std::uint64_t value = text::as_number(rest().substr(0, length)).value_or(Place::last);
    if (rest(length).starts_with(".0") && !text::is_digit(byte(length + 2))) length += 2;
    // A decimal point, a fraction or a power makes the number odd. The bytes E2 85 begin the
    // characters U+2140 to U+217F, among which are the fractions such as one third.
    const bool goes_on =
        ((byte(length) == '.' || byte(length) == '/') && text::is_digit(byte(length + 1))) ||
        starts_with_any(rest(length),
                        {"\xe2\x85", "\u00b2", "\u00b3", "\u00bc", "\u00bd", "\u00be"});
    // This takes in the point or slash with one digit, or two bytes of the sign. A third byte is
    // left to become a token of its own, in a row that is odd already.
    if (goes_on) length += 2;
    while (text::is_digit(byte(length))) ++length;
    add(goes_on ? Type::odd : Type::number, length,
        static_cast<std::uint32_t>(std::min<std::uint64_t>(value, Place::last - 1)));
  }

  // What a single letter means before `after`: "d2" is a disc, and "a larger disc" has no peg.
  [[nodiscard]] Type type_of_letter(std::string_view after) const {
    const char letter = byte(0);
    if (text::is_digit(byte(after.starts_with('_') ? 2 : 1))) {
      if (letter == 'd' || letter == 'D') return Type::disc;
      // "p2" is peg 2, and "t2" is tower 2.
      return std::string_view("pPtT").find(letter) != text::npos ? Type::peg : Type::word;
    }
    if (byte_before() == '\'' && at_ > 1 && text::is_letter(text_[at_ - 2]))
      return letter == 't' ? Type::denial : Type::word;  // "don't" and "let's"
    const bool is_before_noun =
        byte(1) == ' ' && byte(2) >= 'a' && text::is_letter(byte(2)) && text::is_letter(byte(3)) &&
        !starts_with_any(after, {" to", " on", " and ", " then ", " from ", " go", " is "});
    const bool may_be_english = letter == 'a' || letter == 'I' || (letter == 'A' && at_ == 0);
    return may_be_english && is_before_noun ? Type::word : Type::peg_name;
  }

  [[nodiscard]] Token meaning_of(std::string_view word, std::string_view after) const {
    // Most keywords are also English, so they need the sign that follows them in a program.
    if ((starts_with_any(word, {"return", "yield"}) && starts_with_any(after, {" [", " ("})) ||
        (starts_with_any(word, {"print", "append", "log", "push"}) && after.starts_with('(')))
      return {Type::code};
    if (word == "and" && after.starts_with(" back")) return {Type::odd};
    if (word == "so" && after.starts_with(" on")) return {Type::ellipsis};
    if (word.size() == 1 && text::is_ascii(word)) return {type_of_letter(after)};
    if (names_->is_given(word)) return {Type::peg_name};
    const auto found = vocabulary().find(lower_case(word));
    return found == vocabulary().end() ? Token() : found->second;
  }

  void read_word() {
    const bool is_alone = stands_alone(byte(0));
    std::size_t length = 1;
    while (is_alone ? (byte(length) & 0xc0) == 0x80
                    : text::is_letter(byte(length)) && !stands_alone(byte(length)) &&
                          !rest(length).starts_with("\u00a0"))
      ++length;
    // A name that the user gave may end in digits, as "T1" does.
    const std::string_view name = rest().substr(0, rest().find_first_not_of("0123456789", length));
    if (name.size() > length && names_->is_given(name))
      return add(Type::peg_name, name.size(), names_->index_of(name));
    const std::string_view word = rest().substr(0, length);
    Token token = meaning_of(word, rest(length));
    // Every byte beyond ASCII counts as a letter, so the en dash and the minus sign arrive here.
    if (token.type == Type::dash) return read_dash(length);
    if (token.type == Type::word && length == 4 && lower_case(word).starts_with("peg"))
      return add(Type::peg, 3);  // "pegB"
    // Two capitals from A to H are a move between two pegs. Only the first is taken here, with a
    // dash of no length, and the second is read next. Other pairs, such as "OK", stay words.
    if (length == 2 && token.type == Type::word && std::ranges::max(word) <= 'H' &&
        text::is_ascii(word)) {
      add(Type::peg_name, 1, names_->index_of(word.substr(0, 1)));  // "AC" is "A-C"
      return add(Type::dash, 0);
    }
    // The token of a peg holds the index of its name. That replaces a role's value from the
    // vocabulary, which role_of() can still find from the name.
    if (token.type == Type::peg_name || token.type == Type::peg_role)
      token.value = names_->index_of(word);
    add(token.type, length, token.value);
  }

  void read_dash(std::size_t length) {
    const char before = byte_before();
    if (text::is_digit(byte(length)) && !text::is_digit(before) && !text::is_letter(before) &&
        before != '-')
      return add(Type::odd, length);  // a minus sign
    // A dash is dropped if it is the shaft of an arrow, or a bullet at the start of the row.
    if (byte(length) != '>' && byte(length) != '-' && !tokens_.empty())
      return add(Type::dash, length);
    at_ += length;
  }

  void read_sign() {
    const auto is_any = [&](std::string_view signs) { return signs.find(byte(0)) != text::npos; };
    if (is_any("([{")) return add(Type::open);
    if (is_any(")]}")) return add(Type::close);
    if (is_any("-")) return read_dash(1);
    // A power, as in "2^n - 1", shows that the row is about the number of moves.
    if (is_any("^")) return add(Type::summary);
    if (is_any("\"")) is_in_quotes_ = !is_in_quotes_;
    // A comma inside quotes parts no cells, which its value says.
    if (is_any(",")) return add(Type::comma, 1, is_in_quotes_ ? 1 : 0);
    if (is_any(":") || (is_any("=") && byte(1) != '>' && byte(1) != '=')) return add(Type::colon);
    // At the start of a row a tab only indents and ">" only quotes, so both are dropped there.
    if (is_any("|") || (is_any("\t") && !tokens_.empty())) return add(Type::bar);
    if (is_any(">") && !tokens_.empty()) return add(Type::arrow);
    if (is_any(".") && (byte(1) == '.' || byte_before() == '.')) return add(Type::ellipsis);
    if (is_any(".;")) return add(Type::stop);
    // The escapes of a JSON string, which may hold a whole answer.
    if (rest().starts_with("\\n")) return add(Type::stop, 2);
    if (rest().starts_with("\\u2192")) return add(Type::arrow, 6);
    // Two tildes strike a move out, and three are a fence around code.
    const bool strikes = rest().starts_with("~~") && byte(2) != '~' && byte_before() != '~';
    // "<-", "<=" and the sign in "A < B" may be arrows that point backwards. The tags strike out.
    if (strikes || starts_with_any(rest(), {"<-", "<=", "< ", "<s>", "<del>", "<strike>"}))
      return add(Type::odd);
    // A tag such as "<answer>" or "<br>" is skipped whole, since its ">" is no arrow. It needs at
    // least two characters inside, so the letter in "<a>" is still read. Any other sign is skipped
    // alone.
    const std::size_t end =
        is_any("<") ? rest().find_first_not_of("/abcdefghijklmnopqrstuvwxyz", 1) : 0;
    at_ += end > 2 && end != text::npos && byte(end) == '>' ? end + 1 : 1;
  }

  std::string_view text_;
  PegNames* names_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  bool is_in_quotes_ = false;
};

// Adds the token for the word "disc" with no number after it. "The smallest disc" replaces its size
// by a disc's name. "The second smallest" and "the bottom disc" have no number that is sure, and
// are odd. "Move one disc" names none.
void name_by_size(std::vector<Token>& names, Tokens tokens, std::size_t disc) {
  // A second size three tokens back, as in "small and medium disc" or "largest but one disc", also
  // leaves the number unsure. So does "next largest disc".
  const bool has_size = has_before(tokens, disc, set_of(Type::size));
  if (has_before(tokens, disc, set_of(Type::rank), has_size ? 2 : 1) ||
      (has_size && (has_before(tokens, disc, set_of(Type::size), 3) ||
                    (disc > 1 && tokens[disc - 2].text == "next")))) {
    names.push_back({Type::odd});
  } else if (has_size && !names.empty() && lower_case(tokens[disc - 1].text) != "one") {
    names.back() = {Type::disc_name, tokens[disc - 1].value};
  } else {
    names.push_back(tokens[disc]);
  }
}

}  // namespace

PegNames::PegNames(std::span<const std::string> given) {
  for (unsigned peg = 0; peg < most_pegs; ++peg) names_.emplace_back(1, letter_of(peg));
  for (const std::string& name : given) index_of(name);
  given_ = names_.size();
}

// The first most_pegs indices are the letters A to Z. Longer names follow as they are met, up to
// the index `most`, which all further names share.
std::uint32_t PegNames::index_of(std::string_view name) {
  if (name.size() == 1 && text::is_letter(name[0]) && text::is_ascii(name))
    return (name[0] | 0x20) - 'a';
  const auto found =
      std::ranges::find(names_.begin() + most_pegs, names_.end(), lower_case(name), lower_case);
  const auto index = static_cast<std::uint32_t>(found - names_.begin());
  if (found == names_.end() && index <= most) names_.emplace_back(name);
  return std::min(index, most);
}

bool PegNames::is_given(std::string_view name) const {
  return std::ranges::count(std::span(names_).first(given_).subspan(most_pegs), lower_case(name),
                            lower_case) > 0;
}

std::optional<std::uint32_t> role_of(std::string_view name) {
  // These are too common in prose to be pegs wherever they stand.
  const std::string word = lower_case(name);
  if (word == "start" || word == "beg" || word == "begin" || word == "initial") return 0;
  if (word == "end" || word == "finish" || word == "final" || word == "goal") return Place::last;
  const auto found = vocabulary().find(word);
  if (found == vocabulary().end() || found->second.type != Type::peg_role) return std::nullopt;
  return found->second.value;
}

bool starts_comment(std::string_view text, std::size_t at) {
  if (text[at] != ';' && text[at] != '#') return text[at] == '/' && text.substr(at, 2) == "//";
  const std::string_view before = text::trimmed(text.substr(0, at));
  const std::string_view after = text.substr(at + 1);
  // In PDDL a semicolon after an action starts a comment, unless another action follows.
  if (text[at] == ';')
    return before.empty() || (before.ends_with(')') && lower_case(before.substr(0, 5)) == "(move" &&
                              !text::trimmed(after).starts_with('('));
  // Not "disk #1", a column's title, a heading in Markdown, or a spreadsheet's error in a cell.
  return (after.empty() || !text::is_digit(after[0])) && !before.ends_with('#') &&
         !starts_with_any(after,
                          {"#", ",", " |", "REF!", "VALUE!", "NAME?", "N/A", "DIV/0", "NUM!"});
}

std::vector<Token> move_tokens(std::string_view text, PegNames& names) {
  return Lexer(text, names).read();
}

std::vector<Token> with_joined_names(Tokens tokens) {
  constexpr TypeSet numbers = set_of(Type::number, Type::size);
  std::vector<Token> names;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    // The place of the name that this word introduces, as in "disc number 1", "tower-2" and "disc:
    // 1". At most two tokens may stand between them, as in "disc number: 1".
    std::size_t name = i + 1;
    while (name < i + 3 && is_at(tokens, name, set_of(Type::filler, Type::colon, Type::dash)))
      ++name;
    // A number before "discs" counts them, and names nothing. Below, peg_names are the tokens that
    // are surely pegs, and peg_values also has those that may be: bare numbers and roles.
    const bool is_count = is_at(tokens, name + 1, set_of(Type::discs));
    const bool is_suffix = has_before(tokens, i, peg_values) && name > i + 1;  // "from_peg: 1"
    if (token.type == Type::disc && is_at(tokens, name, numbers) && !is_count) {
      names.push_back({Type::disc_name, tokens[i = name].value});
    } else if (token.type == Type::disc) {
      name_by_size(names, tokens, i);
    } else if (token.type == Type::peg && is_at(tokens, name, numbers | peg_values) && !is_count &&
               !is_suffix) {
      if (has_before(tokens, i, set_of(Type::peg_role))) names.pop_back();  // "source peg A"
      names.push_back(tokens[i = name]);
      if (is_at(tokens, i, numbers)) names.back().type = Type::peg_number;
    } else if (token.type == Type::filler) {
      // A filler is dropped, unless it ends a cell. It may then be a column's title, such as "no".
      if (is_at(tokens, i + 1, separators)) names.push_back({Type::word});
    } else if (!(token.type == Type::peg_role && is_at(tokens, i + 1, peg_names) &&
                 has_before(tokens, i, set_of(Type::from, Type::to)))) {
      // All else is kept, except a role that only describes a name, as in "from source A".
      names.push_back(token);
    }
  }
  return names;
}

}  // namespace fano::detail::hanoi
