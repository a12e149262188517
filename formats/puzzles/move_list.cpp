// Cuts a text into lists in brackets, lines and thoughts, for Answer to choose from. Each token
// goes to just one of them.
#include <array>
#include <utility>

#include "fano/core/threads/threads.hpp"
#include "fano/formats/puzzles/detail/known_moves.hpp"
#include "fano/formats/puzzles/detail/move_answer.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;
using Reason = SetAside::Reason;

// Past this a line is read in parts, and an item is none.
constexpr std::size_t most_tokens = 1 << 12;

// What starts with "[" and another bracket. It may be a list of moves, a state, or a list of
// states.
class ListReader {
 public:
  enum class Found { nothing_yet, no_list, state, moves };

  explicit ListReader(const Scratch& scratch) : scratch_(&scratch) {}

  void begin(Token bracket, std::uint64_t line, std::string_view text) {
    list = {.start = set_aside_as(Reason::earlier_list, line, text)};
    held.assign(1, bracket);
    ++beginnings;
    depth_ = 1;
    items_ = 0;
    has_states_ = false;
  }

  Found take(Token token, std::uint64_t line) {
    if (held.size() < most_tokens) held.push_back(token);
    if (depth_ == 1) return between_items(token, line);
    if (token.type == Type::open && token.value == '[' && depth_ == 2 && items_ == 0 &&
        item_.empty()) {
      item_line_ = line;  // one more bracket around the list
      return Found::nothing_yet;
    }
    depth_ += token.type == Type::open ? 1 : token.type == Type::close ? -1 : 0;
    if (depth_ == 1) {
      closer = static_cast<char>(token.value);
      return end_item();
    }
    if (item_.size() < most_tokens) item_.push_back(token);
    return Found::nothing_yet;
  }

  Found cut_off(std::uint64_t line) {
    list.spoil(line, "the list of moves is cut off: its bracket is never closed");
    depth_ = 0;
    return list.moves.size() > 0 || has_states_ ? Found::moves : Found::no_list;
  }

  [[nodiscard]] bool is_outside() const { return depth_ == 0; }
  // Between items of what is surely a list of moves, with no contents beside them.
  [[nodiscard]] bool is_steady() const {
    return depth_ == 1 && list.moves.size() > most_pegs && !has_states_;
  }

  Candidate list;
  PegContents state;
  // How it starts, for the lines to read if it is no list.
  std::vector<Token> held;
  std::uint64_t beginnings = 0;
  // Of the last item.
  char closer = ']';
  WrittenMove last_move;

 private:
  Found between_items(Token token, std::uint64_t line) {
    if (token.type == Type::open) {
      depth_ = 2;
      item_.clear();
      item_line_ = line;
    } else if (token.type == Type::close) {
      return end_list(line);
    } else if (token.type == Type::ellipsis) {
      list.spoil(line, cut_short);
    } else if (token.type != Type::comma && list.moves.size() == 0 && !has_states_) {
      depth_ = 0;
      return Found::no_list;
    } else if (token.type != Type::comma) {
      list.spoil(line, "expected a move in brackets, or the end of the list");
    }
    return Found::nothing_yet;
  }

  Found end_item() {
    const Phrase& phrase = phrases_.read(item_, item_line_);
    const bool is_sound = phrase.flaw.empty() && !phrase.several;
    const bool is_first = items_++ == 0;
    if (!phrase.piles.empty()) state = {item_line_, phrase.piles};
    has_states_ |= !phrase.piles.empty();
    if (is_sound && phrase.moves.empty() && !phrase.piles.empty() && list.moves.size() == 0)
      return Found::state;
    const auto values =
        std::ranges::count_if(item_, [](Token token) { return is_at({&token, 1}, 0, peg_values); });
    if (is_first) values_an_item_ = values;
    if (!is_sound || phrase.moves.size() != 1 || (values != values_an_item_ && !has_states_)) {
      list.spoil(item_line_, "expected a move like the others, such as [disc, from, to]");
      return Found::nothing_yet;
    }
    last_move = phrase.moves[0];
    if (last_move.disc.kind != Place::Kind::none) last_move.disc.kind = Place::Kind::disc;
    list.moves.add(last_move, *scratch_);
    if (!phrase.piles.empty()) list.moves.add(state, *scratch_);
    return Found::nothing_yet;
  }

  Found end_list(std::uint64_t line) {
    depth_ = 0;
    if (has_states_ && list.moves.size() == 0) {
      held.clear();
      return list.flaw ? Found::moves : Found::no_list;
    }
    // [[3, 2], [1], []] shows the pegs, and is no list of moves.
    Tokens rest = held;
    state = {line};
    if (held.size() < most_tokens) take_piles(rest, state.piles);
    if (!state.piles.empty() && !has_any(rest, peg_values)) return Found::state;
    return list.moves.size() > 0 ? Found::moves : Found::no_list;
  }

  PhraseReader phrases_;
  const Scratch* scratch_;
  int depth_ = 0;
  std::vector<Token> item_;
  std::uint64_t item_line_ = 0;
  std::uint64_t items_ = 0;
  std::ptrdiff_t values_an_item_ = 0;
  bool has_states_ = false;
};

class TextReader {
 public:
  TextReader(Input& text, const Scratch& scratch)
      : answer(scratch), lists_(scratch), scratch_(&scratch), source_(text) {}

  void read(const Execution& execution) {
    constexpr std::uint64_t pieces_between_checks = 1 << 16;
    for (std::uint64_t piece = 1; !source_.ahead().empty(); ++piece) {
      read_piece();
      if (piece % pieces_between_checks == 0) check_stop(execution);
    }
    if (!lists_.is_outside()) hand_over(lists_.cut_off(last_filled_));
    if (!is_line_new_) end_line();
    read_words(false);
  }

  Answer answer;
  std::uint64_t filled_lines = 0;

 private:
  // Changes with whatever changes the meaning of a piece; 0 where a piece cannot be looked up.
  [[nodiscard]] std::uint64_t context() const {
    if (lists_.is_steady())
      return source_.is_in_comment() || is_in_thoughts_ ? 0 : 2 * lists_.beginnings;
    const bool is_line_plain = is_line_new_ && lists_.is_outside() && !is_in_thoughts_;
    return is_line_plain && answer.is_steady() ? 2 * answer.context() + 1 : 0;
  }

  void read_piece() {
    const bool is_item = !lists_.is_outside();
    std::string_view piece = source_.ahead().substr(0, MoveTokens::margin);
    const std::size_t last = piece.find(is_item ? lists_.closer : '\n');
    if (last != piece.npos) piece = piece.substr(0, last + 1);
    if (context_ == 0 || last == piece.npos) return scan(piece);
    const std::uint64_t hash = KnownMoves::hash_of(piece);
    const KnownMove& known = known_[hash];
    if (!known.is(piece, hash, context_)) return read_new_piece(piece, hash, is_item);
    add_known(known, known.move, is_item);
    source_.skip(piece.size());
  }

  void add_known(const KnownMove& known, WrittenMove move, bool is_item) {
    move.line += line_;
    moves_->add(move, *scratch_);
    line_ += known.lines;
    last_filled_ = is_item ? line_ : line_ - 1;
    filled_lines += known.filled_lines;
  }

  void read_new_piece(std::string_view piece, std::uint64_t hash, bool is_item) {
    const UnnumberedLine unnumbered(is_item ? "" : piece);
    const std::uint64_t other_hash = KnownMoves::hash_of(unnumbered.text());
    KnownMove& other = numbered_[other_hash];
    if (other.is(unnumbered.text(), other_hash, context_)) {
      add_known(other, unnumbered.labelled(other.move), is_item);
      return source_.skip(piece.size());
    }
    const std::array start{moves_->size(), line_, filled_lines, answer.events(), context_};
    scan(piece);
    if (context_ != start[4] || moves_->size() != start[0] + 1 || answer.events() != start[3])
      return;
    KnownMove known{context_,           hash,
                    std::string(piece), is_item ? lists_.last_move : answer.last_move(),
                    line_ - start[1],   filled_lines - start[2]};
    known.move.line -= start[1];
    if (unnumbered.only_labels(known.move)) {
      known.hash = other_hash;
      known.bytes = unnumbered.text();
      other = std::move(known);
    } else {
      known_[hash] = std::move(known);
    }
  }

  // A line at a time, so as to keep how each starts.
  void scan(std::string_view piece) {
    constexpr std::size_t kept_bytes = 256;
    while (!piece.empty()) {
      std::string_view text =
          source_.scan(std::min(piece.find('\n'), piece.size() - 1) + 1, tokens_);
      piece.remove_prefix(std::min(piece.size(), text.size()));
      if (std::exchange(text_line_, line_) != line_) text_.clear();
      if (text_.size() < kept_bytes) text_ += take_line(text);
      for (const Token token : tokens_) take(token);
    }
    is_line_new_ = !tokens_.empty() && tokens_.back().type == Type::end_of_line;
    context_ = context();
    moves_ = lists_.is_outside() ? &answer.moves() : &lists_.list.moves;
  }

  void take(Token token) {
    if (token.type == Type::end_of_line) return end_line();
    last_filled_ = line_;
    if (token.type == Type::thoughts) return mark_thoughts(token.value == 0);
    if (is_in_thoughts_) return;
    if (!lists_.is_outside()) return hand_over(lists_.take(token, line_));
    if (token.type == Type::open && token.value == '[') return lists_.begin(token, line_, text_);
    if (words_.empty()) words_line_ = line_;
    words_.push_back(token);
    const bool is_break = token.type == Type::comma || token.type == Type::stop;
    if (words_.size() >= (is_break ? 1 : 16) * most_tokens) read_words(false);
  }

  // An end with no start closes thoughts that began with the text.
  void mark_thoughts(bool starts) {
    if (starts && !is_in_thoughts_) {
      if (lists_.is_outside()) read_words(false);
      answer.set_aside(Reason::thoughts, line_, text_);
    } else if (!is_in_thoughts_) {
      words_.clear();
      lists_.cut_off(line_);
      answer.forget();
      answer.set_aside(Reason::thoughts, 1, first_text_.empty() ? text_ : first_text_);
    }
    is_in_thoughts_ = starts;
  }

  // "moves = []" is the answer where no move is needed.
  [[nodiscard]] bool is_empty_answer() {
    return lists_.held.size() == 2 && lists_.held[1].type == Type::close &&
           answer.moves().size() == 0 && is_at(words_, words_.size() - 1, set_of(Type::colon)) &&
           is_at(words_, words_.size() - 2, prose_words);
  }

  void hand_over(ListReader::Found found) {
    using enum ListReader::Found;
    if (found == nothing_yet) return;
    if (found == no_list && is_empty_answer()) return read_words(true);
    if (found == no_list) {
      if (words_.empty()) words_line_ = line_;
      words_.insert(words_.end(), lists_.held.begin(), lists_.held.end());
      if (words_.size() >= 16 * most_tokens) read_words(false);
      return;
    }
    const bool is_code =
        answer.is_code(words_, words_line_ == line_ || words_.empty() ? text_ : words_text_);
    read_words(true);
    if (is_code) {
      words_line_ = line_;
      words_.assign(1, {Type::code});  // so is the rest of the line
    } else if (found == state) {
      answer.add_contents(lists_.state);
    } else {
      if (lists_.list.start.text.find("+=") != npos)
        lists_.list.flaw = Flaw{lists_.list.start.line, std::string(changed_by_program)};
      answer.add_list(std::move(lists_.list));
    }
  }

  void read_words(bool leads_to_list) {
    if (!words_.empty())
      answer.add_line(words_, words_line_, words_line_ == line_ ? text_ : words_text_,
                      leads_to_list);
    words_.clear();
  }

  void end_line() {
    if (line_ == 1) first_text_ = text_;
    if (last_filled_ == line_) {
      ++filled_lines;
      if (lists_.is_outside()) read_words(false);
      if (!words_.empty() && words_line_ == line_) words_text_ = text_;
    } else if (!is_in_thoughts_) {
      const std::string_view text = trimmed(text_);
      const bool is_comment =
          text.starts_with('#') || text.starts_with(';') || text.starts_with("//");
      answer.set_aside(is_comment       ? Reason::comment
                       : is_ascii(text) ? Reason::blank
                                        : Reason::prose,
                       line_, text);
    }
    ++line_;
  }

  ListReader lists_;
  const Scratch* scratch_;
  MoveTokens source_;
  std::vector<Token> tokens_;
  // The tokens outside lists that are not read yet, with their line.
  std::vector<Token> words_;
  std::uint64_t words_line_ = 0;
  // How the current line starts, that of `words_`, and the first.
  std::string text_, words_text_, first_text_;
  std::uint64_t text_line_ = 0;
  KnownMoves known_, numbered_;
  // As of the last scan, which alone changes them.
  std::uint64_t context_ = 0;
  MoveSpool* moves_ = nullptr;
  std::uint64_t line_ = 1;
  std::uint64_t last_filled_ = 0;
  bool is_line_new_ = true;
  bool is_in_thoughts_ = false;
};

std::string_view description_of(std::span<const SetAside> set_aside) {
  const auto has = [&](Reason reason) {
    return std::ranges::count(set_aside, reason, &SetAside::reason) > 0;
  };
  if (has(Reason::code))
    return "looks like a program, which is no answer; run it, and verify what it prints";
  if (has(Reason::thoughts)) return "has no move outside its <think> section, which is no answer";
  return "has no move that can be read; expected such as \"Move disc 1 from A to C\", \"A->C\", "
         "\"1 3\" or [[1, 0, 2]]";
}

}  // namespace

MoveList read_move_list(Input& text, const Scratch& scratch, const Execution& execution) {
  TextReader reader(text, scratch);
  reader.read(execution);
  MoveList list = reader.answer.finish();
  const std::uint64_t used = list.moves.lines() + (list.declared ? 1 : 0);
  list.skipped_lines = reader.filled_lines - std::min(reader.filled_lines, used);
  if (list.moves.size() > 0) return list;
  const bool is_program = std::ranges::count(list.set_aside, Reason::code, &SetAside::reason) > 0;
  if (list.flaw && !is_program) text.fail(list.flaw->line, list.flaw->cause);
  if (reader.answer.has_other_text()) text.fail(0, description_of(list.set_aside));
  return list;
}

}  // namespace fano::detail::hanoi
