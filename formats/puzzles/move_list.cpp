// Two readers see the text: one takes moves from lines, and one looks for lists in brackets. If
// there is such a list, the last one counts, unless the lines after it are a whole answer.
#include <array>
#include <bitset>
#include <utility>

#include "fano/core/threads/threads.hpp"
#include "fano/formats/puzzles/detail/move_phrases.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

using Type = Token::Type;

// Past this a line is read in parts, and an item is none.
constexpr std::size_t most_tokens = 1 << 12;

struct Candidate {
  MoveSpool moves;
  std::uint64_t bad_line = 0;
  std::string_view trouble{};

  void spoil(std::uint64_t line, std::string_view why) {
    if (bad_line != 0) return;
    bad_line = line;
    trouble = why;
  }
};

class ListReader {
 public:
  explicit ListReader(const Scratch& scratch) : scratch_(&scratch) {}

  // True if the token is part of a list.
  bool take(Token token, std::uint64_t line) {
    if (depth_ == 0 && token.type != Type::open) return false;
    if (token.type == Type::end_of_line) return items_ > 0;
    const bool is_square = token.type == Type::open && token.value == '[';
    if (depth_ == 0 || (is_square && depth_ == 2 && items_ == 0 && item_.empty())) {
      if (is_square) begin(line);
    } else if (depth_ == 1) {
      between_items(token, line);
    } else {
      depth_ += token.type == Type::open ? 1 : token.type == Type::close ? -1 : 0;
      if (depth_ == 1) {
        closer = static_cast<char>(token.value);
        end_item();
      } else if (item_.size() < most_tokens) {
        item_.push_back(token);
      }
    }
    return depth_ > 0 && current_.moves.size() > 1;
  }

  [[nodiscard]] bool is_outside() const { return depth_ == 0; }
  // Between items of what is surely a list of moves.
  [[nodiscard]] bool is_steady() const {
    return depth_ == 1 && repeats_ && current_.moves.size() > 1;
  }
  [[nodiscard]] MoveSpool& moves() { return current_.moves; }

  void finish(std::uint64_t line) {
    if (depth_ == 0) return;
    current_.spoil(line, "the list of moves is cut off: its bracket is never closed");
    end_list();
  }

  Candidate last;
  std::uint64_t lists = 0;
  std::uint64_t beginnings = 0;
  // Of the last item.
  char closer = ']';
  WrittenMove last_move;
  bool saw_empty_list = false;

 private:
  void begin(std::uint64_t line) {
    if (depth_ == 2) {
      item_line_ = line;  // one more bracket around the list
      return;
    }
    current_ = {};
    ++beginnings;
    depth_ = 1;
    items_ = 0;
    seen_.reset();
    repeats_ = has_empty_item_ = false;
  }

  void between_items(Token token, std::uint64_t line) {
    if (token.type == Type::open) {
      depth_ = 2;
      item_.clear();
      item_line_ = line;
    } else if (token.type == Type::close) {
      saw_empty_list |= items_ == 0;
      end_list();
    } else if (current_.moves.size() == 0 && token.type != Type::comma) {
      depth_ = 0;
    } else if (token.type != Type::comma) {
      current_.spoil(line, token.type == Type::ellipsis
                               ? "the list of moves is cut short with \"...\""
                               : "expected a move in brackets, or the end of the list");
    }
  }

  void end_item() {
    std::size_t values = 0;
    for (const Token& token : item_) {
      if (!token.names_peg() || token.type == Type::peg_role) continue;
      ++values;
      const bool is_new =
          token.type == Type::number && token.value < seen_.size() && !seen_[token.value];
      if (is_new) seen_.set(token.value);
      repeats_ |= !is_new;
    }
    has_empty_item_ |= item_.empty();
    if (items_++ == 0) values_an_item_ = values;
    phrases_.read(item_, item_line_, true);
    if (phrases_.moves.size() != 1 || values != values_an_item_) {
      current_.spoil(item_line_, "expected a move like the others, such as [disc, from, to]");
    } else {
      WrittenMove move = phrases_.moves[0];
      if (move.disc.kind != Place::Kind::none) move.disc.kind = Place::Kind::disc;
      current_.moves.add(move, *scratch_);
      last_move = move;
    }
  }

  void end_list() {
    depth_ = 0;
    // [[3, 2], [1], []] shows the pegs, and is no list of moves.
    const bool is_state = !repeats_ && (items_ >= 3 || has_empty_item_);
    if (current_.moves.size() == 0 || is_state) return;
    last = std::move(current_);
    current_ = {};
    ++lists;
  }

  PhraseReader phrases_;
  const Scratch* scratch_;
  Candidate current_;
  int depth_ = 0;
  std::vector<Token> item_;
  std::uint64_t item_line_ = 0;
  std::uint64_t items_ = 0;
  std::size_t values_an_item_ = 0;
  std::bitset<256> seen_;
  bool repeats_ = false;
  bool has_empty_item_ = false;
};

class LineReader {
 public:
  explicit LineReader(const Scratch& scratch) : scratch_(&scratch) {}

  void take(Token token, std::uint64_t line) {
    const bool is_break =
        token.type == Type::comma || token.type == Type::stop || tokens_.size() >= 16 * most_tokens;
    if (token.type != Type::end_of_line) {
      tokens_.push_back(token);
      if (tokens_.size() < most_tokens || !is_break) return;
    }
    if (!tokens_.empty()) read(tokens_, line);
    tokens_.clear();
  }

  [[nodiscard]] std::uint64_t headers() const { return phrases_.headers; }

  void read(std::span<const Token> tokens, std::uint64_t line) {
    const bool is_number = tokens.size() == 1 && tokens[0].type == Type::number;
    if (is_number && found.moves.size() == 0) {
      declared = tokens[0].value;
      return;
    }
    const auto ends_thought = [](Token token) {
      return token.type == Type::afresh && token.value == 1;
    };
    if (const auto end = std::ranges::find_if(tokens, ends_thought); end != tokens.end())
      tokens = {end, tokens.end()};
    phrases_.read(tokens, line);
    // Between two lines on moving several discs, a move is part of that outline.
    if (const auto held = std::exchange(held_, {}); held && !phrases_.is_outline) add(*held);
    if (std::ranges::count(tokens, Type::afresh, &Token::type) > 0) afresh_line_ = line;
    if (phrases_.is_garbled) found.spoil(line, "this looks like a move, but cannot be read as one");
    if (phrases_.is_gap && found.moves.size() > 0)
      found.spoil(line, "the list of moves is cut short with \"...\"");
    if (follows_outline_ && phrases_.moves.size() == 1) {
      held_ = phrases_.moves[0];
    } else {
      for (const WrittenMove& move : phrases_.moves) add(move);
    }
    follows_outline_ = phrases_.is_outline && phrases_.moves.empty();
  }

  void finish() {
    if (held_) add(*held_);
  }

  // The next line means what it says, whatever came before.
  [[nodiscard]] bool is_steady() const { return !follows_outline_ && !held_ && afresh_line_ == 0; }

  // Where the moves that count were announced as the answer; 0 if they were not.
  std::uint64_t announced_line = 0;
  std::uint64_t dropped_lists = 0;
  Candidate found;
  WrittenMove last_move;
  std::optional<std::uint64_t> declared;

 private:
  void add(const WrittenMove& move) {
    if (afresh_line_ != 0) {
      announced_line = std::exchange(afresh_line_, 0);
      dropped_lists += found.moves.size() > 0 ? 1 : 0;
      found = {};
    }
    found.moves.add(last_move = move, *scratch_);
  }

  const Scratch* scratch_;

  PhraseReader phrases_;
  std::optional<WrittenMove> held_;
  bool follows_outline_ = false;
  std::uint64_t afresh_line_ = 0;
  std::vector<Token> tokens_;
};

// A long list says the same few things over and over. So a line, or an item with what comes before
// it, is looked up by its bytes if it was one move and left the readers as it found them.
class TextReader {
 public:
  TextReader(Input& text, const Scratch& scratch)
      : lists(scratch), lines(scratch), scratch_(&scratch), source_(text) {}

  void read(const Execution& execution) {
    constexpr std::uint64_t pieces_between_checks = 1 << 16;
    for (std::uint64_t piece = 1; !source_.ahead().empty(); ++piece) {
      read_piece();
      if (piece % pieces_between_checks == 0) check_stop(execution);
    }
    take({Type::end_of_line});
    lists.finish(last_filled_);
    lines.finish();
  }

  ListReader lists;
  LineReader lines;
  std::uint64_t filled_lines = 0;

 private:
  struct Known {
    std::uint64_t context = 0, hash = 0;
    std::string bytes{};
    WrittenMove move{};
    std::uint64_t lines = 0, filled_lines = 0;
  };

  // Changes with whatever changes the meaning of a piece; 0 where a piece cannot be looked up.
  [[nodiscard]] std::uint64_t context() const {
    if (lists.is_steady()) return source_.is_in_comment() ? 0 : 2 * lists.beginnings;
    return lists.is_outside() && is_line_new_ && lines.is_steady() ? 2 * lines.headers() + 1 : 0;
  }

  // No two pieces of one length up to 8 have the same. It reads whole words, which ahead() allows.
  static std::uint64_t hash_of(std::string_view piece) {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < piece.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &piece[at], 8);
      if (piece.size() - at < 8) word <<= 64 - 8 * (piece.size() - at);
      hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15;
    }
    return hash;
  }

  void read_piece() {
    const std::uint64_t before = context();
    const bool is_item = !lists.is_outside();
    std::string_view piece = source_.ahead().substr(0, MoveTokens::margin);
    const std::size_t last = piece.find(is_item ? lists.closer : '\n');
    if (last != piece.npos) piece = piece.substr(0, last + 1);
    if (before == 0 || last == piece.npos) return scan(piece.size());
    MoveSpool& moves = is_item ? lists.moves() : lines.found.moves;
    const std::uint64_t hash = hash_of(piece);
    Known& known = known_[hash >> 52];
    if (known.context == before && known.hash == hash && known.bytes.size() == piece.size() &&
        (piece.size() <= 8 || known.bytes == piece)) {
      WrittenMove move = known.move;
      move.line += line_;
      moves.add(move, *scratch_);
      line_ += known.lines;
      last_filled_ = is_item ? line_ : line_ - 1;
      filled_lines += known.filled_lines;
      return source_.skip(piece.size());
    }
    const std::array start{moves.size(), line_, filled_lines, lists.lists + lines.announced_line};
    scan(piece.size());
    if (context() != before || moves.size() != start[0] + 1 ||
        lists.lists + lines.announced_line != start[3])
      return;
    known.context = before;
    known.hash = hash;
    known.bytes = piece;
    known.move = is_item ? lists.last_move : lines.last_move;
    known.move.line -= start[1];
    known.lines = line_ - start[1];
    known.filled_lines = filled_lines - start[2];
  }

  void scan(std::size_t bytes) {
    source_.scan(bytes, tokens_);
    for (const Token token : tokens_) take(token);
    is_line_new_ =
        !tokens_.empty() && tokens_.back().type == Type::end_of_line && !source_.is_in_comment();
  }

  void take(Token token) {
    const bool ends_line = token.type == Type::end_of_line;
    if (!lists.take(token, line_) || ends_line) lines.take(token, line_);
    if (ends_line) {
      filled_lines += last_filled_ == line_ ? 1 : 0;
      ++line_;
    } else {
      last_filled_ = line_;
    }
  }

  const Scratch* scratch_;
  MoveTokens source_;
  std::vector<Token> tokens_;
  std::vector<Known> known_ = std::vector<Known>(1 << 12);
  std::uint64_t line_ = 1;
  std::uint64_t last_filled_ = 0;
  bool is_line_new_ = true;
};

}  // namespace

MoveList read_move_list(Input& text, const Scratch& scratch, const Execution& execution) {
  TextReader reader(text, scratch);
  reader.read(execution);
  ListReader& lists = reader.lists;
  LineReader& lines = reader.lines;
  const MoveSpool& listed = lists.last.moves;
  const MoveSpool& loose = lines.found.moves;
  const bool lines_come_last =
      loose.size() > 0 && loose.first_line() > listed.last_line() &&
      (lines.announced_line > listed.last_line() || loose.size() >= listed.size());
  const bool takes_lines = lists.lists == 0 || lines_come_last;
  const std::uint64_t all_lists =
      lists.lists + lines.dropped_lists +
      (loose.size() > 0 && (takes_lines || loose.last_line() < listed.first_line() ||
                            loose.first_line() > listed.last_line())
           ? 1
           : 0);
  Candidate& chosen = takes_lines ? lines.found : lists.last;
  if (chosen.bad_line != 0) text.fail(chosen.bad_line, chosen.trouble);
  MoveList list{std::move(chosen.moves), 0, all_lists};
  if (takes_lines) list.declared = lines.declared;
  list.skipped_lines = reader.filled_lines - list.moves.lines() - (list.declared ? 1 : 0);
  if (list.moves.size() == 0 && list.skipped_lines > (lists.saw_empty_list ? 3 : 0)) {
    text.fail(0,
              "has no move that can be read; expected such as \"Move disc 1 from A to C\", "
              "\"A->C\", \"1 3\" or [[1, 0, 2]]");
  }
  return list;
}

}  // namespace fano::detail::hanoi
