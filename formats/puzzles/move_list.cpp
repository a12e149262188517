// Reads a text of moves in one pass, through a buffer of fixed size.
//
// The text is cut into rows: lines, and the items of lists in brackets. A row that was seen before
// is looked up in KnownMoves, which is nearly all of a long list. Any other is read in one of the
// known forms if it can be, and else by the template that it shares with the lines after it.
// Program source and a model's <think> section are set aside. The rows go to an Answer, which
// decides what counts.
#include "fano/core/threads/threads.hpp"
#include "fano/formats/puzzles/detail/known_moves.hpp"
#include "fano/formats/puzzles/detail/move_answer.hpp"

namespace fano::detail::hanoi {
namespace {

using Reason = SetAside::Reason;

// So much of the text is in view. A longer line is read in parts, and a longer item is none.
constexpr std::size_t window = 1 << 14;
constexpr std::size_t buffer_bytes = 5 * window;

constexpr std::string_view changed_by_program =
    "a program changes its list of moves here; run it, and verify what it prints";

bool has_one_of(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](auto part) { return text.find(part) != text::npos; });
}

bool is_unknown(Token token) { return token.type == Type::word && token.value == 0; }

// The first "<think>" or "</think>" of `text`; empty if it has none.
std::string_view thoughts_tag(std::string_view text) {
  for (std::size_t at = text.find('<'); at != text::npos; at = text.find('<', at + 1)) {
    const std::size_t name = text.substr(at).starts_with("</") ? 2 : 1;
    for (const std::string_view tag : {"think>", "thinking>", "thought>", "reasoning>"}) {
      if (text.substr(at + name).starts_with(tag)) return text.substr(at, name + tag.size());
    }
  }
  return {};
}

// The first place from `at` on that is not among `signs`, nor in a comment.
std::size_t after_any(std::string_view text, std::size_t at, std::string_view signs) {
  for (; at < text.size(); ++at) {
    if (text[at] != ';' && starts_comment(text, at)) {
      at = std::min(text.find('\n', at), text.size()) - 1;
    } else if (!text::is_space(text[at]) && signs.find(text[at]) == text::npos) {
      break;
    }
  }
  return at;
}

// From the bracket that `text` starts with to the one that closes it; empty if there is none.
std::string_view bracketed(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); at = after_any(text, at + 1, "")) {
    if (text::is_one_of(text[at], "([{")) ++depth;
    if (text::is_one_of(text[at], ")]}")) --depth;
    if (depth <= 0) return text.substr(0, at == 0 ? 0 : at + 1);
  }
  return {};
}

class TextReader {
 public:
  TextReader(text::Input& text, std::span<const std::string> given_names)
      : names(given_names), text_(&text) {}

  void read(const Execution& execution) {
    while (refill()) {
      check_stop(execution);
      if (read_known()) continue;
      is_in_list_ ? read_item() : read_line();
    }
    answer.look_at(last_filled_, "[");
    if (is_in_list_) answer.spoil("the list of moves is cut off: its bracket is never closed");
  }

  Answer answer;
  PegNames names;
  std::uint64_t filled_lines = 0;
  // Titles such as "source,target" are a list of one move, if no row follows them.
  bool has_doubtful_titles = false;

 private:
  // Brings a window of the text into view, or all that is left. False at the end.
  bool refill() {
    if (ahead_.size() < window && !has_ended_) {
      std::memmove(buffer_.data(), ahead_.data(), ahead_.size());
      const std::size_t size =
          ahead_.size() +
          text_->read(std::span(buffer_).first(buffer_bytes).subspan(ahead_.size()));
      ahead_ = {buffer_.data(), size};
      has_ended_ = size < buffer_bytes;
    }
    return !ahead_.empty();
  }

  void pass(std::size_t bytes) {
    line_ += std::ranges::count(ahead_.substr(0, bytes), '\n');
    if (bytes > 0) is_line_new_ = ahead_[bytes - 1] == '\n';
    ahead_.remove_prefix(bytes);
  }

  void note_filled(std::uint64_t line) {
    filled_lines += std::exchange(last_filled_, line) != line ? 1 : 0;
  }

  // Reads the pieces that were met before, which is nearly all of a long list. False if none was.
  bool read_known() {
    const std::size_t before = ahead_.size();
    MoveSpool& moves = answer.text().list.moves;
    while ((is_in_list_ || is_line_new_) &&
           (has_ended_ || ahead_.size() > KnownMoves::most_bytes)) {
      // The next piece is taken to end with the same byte as the last one that was kept.
      const std::size_t end = ahead_.substr(0, KnownMoves::most_bytes).find(piece_end_);
      const std::size_t size = end == text::npos ? 0 : end + 1;
      const KnownMoves::Known* const known = known_.find(ahead_.substr(0, size), context_);
      if (known == nullptr) break;
      WrittenMove move = known->move;
      note_filled(move.line += line_);
      moves.add(move);
      line_ += known->lines;
      ahead_.remove_prefix(size);
    }
    return ahead_.size() < before;
  }

  // Caches a piece that was just one more move. Any other may change what pieces mean, so it starts
  // a new context.
  void remember(std::string_view piece, const Row& row, std::uint64_t lines_before) {
    if (row.moves.size() != 1 || !row.piles.empty() || !row.flaw.empty() || row.several ||
        row.has_remark) {
      ++context_;
    } else if (piece.size() <= KnownMoves::most_bytes) {
      WrittenMove move = row.moves[0];
      move.line = lines_before;
      known_.keep(piece, context_, move, std::ranges::count(piece, '\n'));
      piece_end_ = piece.back();
    }
  }

  // The rest of the line. One that is longer than the window is cut where a move is likely to end.
  [[nodiscard]] std::string_view next_line() const {
    const std::string_view view = ahead_.substr(0, window);
    if (view.size() < window || view.find('\n') != text::npos)
      return view.substr(0, std::min(view.find('\n'), view.size() - 1) + 1);
    for (const std::string_view end : {";", "\\n", "),", ")", ". ", ",", " "}) {
      if (view.rfind(end) != text::npos) return view.substr(0, view.rfind(end) + end.size());
    }
    return view;
  }

  void read_line() {
    std::string_view line = next_line();
    const std::string_view tag = thoughts_tag(line);
    answer.look_at(line_, line);
    if (line_ == 1 && is_line_new_) first_line_ = line;
    if (!tag.empty() && tag.data() == line.data()) return read_tag(tag);
    if (!tag.empty()) line = {line.data(), tag.data()};
    is_in_comment_ &= !is_line_new_;
    const std::vector<Token> tokens = move_tokens(is_in_comment_ ? "" : line, names);
    if (!tokens.empty()) note_filled(line_);
    const bool is_comment = !text::trimmed(line).empty() && starts_comment(text::trimmed(line), 0);
    if (tokens.empty() && is_line_new_ && tag.empty() && !is_in_thoughts_)
      answer.set_aside(is_comment ? Reason::comment : Reason::blank);
    is_in_comment_ =
        is_in_comment_ || (tokens.empty() && !text::trimmed(line).empty() && tag.empty());
    if (tokens.empty() || is_in_thoughts_ || read_code(tokens, line)) return pass(line.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].text == "[" && read_list_start(Tokens(tokens).first(i), tokens[i].text.data()))
        return;
    }
    read_words(tokens, line);
    pass(line.size());
  }

  // Passes a tag that opens or closes thoughts. An end with no start closes thoughts that began
  // with the text, so all that was read until then is dropped.
  void read_tag(std::string_view tag) {
    const bool starts = tag[1] != '/';
    if (!starts && !is_in_thoughts_) {
      answer = Answer();
      answer.look_at(1, first_line_);
      rows_ = {};
    }
    if (!is_in_thoughts_) answer.set_aside(Reason::thoughts);
    is_in_thoughts_ = starts;
    is_in_list_ = false;
    ++context_;
    note_filled(line_);
    pass(tag.size());
  }

  // Returns true if the line is program source, or changes the list as a program would. It is
  // source if it has a keyword, or is indented under such a line.
  bool read_code(Tokens tokens, std::string_view line) {
    const bool is_indented = text::is_space(line[0]);
    const bool has_keyword =
        has_any(tokens, set_of(Type::code)) || text::trimmed(line).ends_with(") {");
    const bool names_move =
        has_any(with_joined_names(tokens), set_of(Type::disc_name)) && has_any(tokens, peg_names);
    const bool is_code = is_in_code_ && is_indented ? has_keyword || !names_move
                                                    : has_keyword && (is_indented || !names_move);
    is_in_code_ = is_code && (is_in_code_ || text::trimmed(line).ends_with(':') ||
                              text::trimmed(line).ends_with('{'));
    // A statement that is in no function or loop surely runs.
    MoveSpool& moves = answer.text().list.moves;
    const bool changes_list = !is_indented && moves.size() > 0 &&
                              has_one_of(line, {".append(", ".extend(", ".insert(", ".push(",
                                                ".pop(", ".remove(", ".reverse(", "+="});
    if (changes_list) answer.spoil(changed_by_program);
    if (is_code) answer.set_aside(Reason::code);
    if (is_code && !is_indented) moves.add_prose(line_, line);
    context_ += is_code || changes_list ? 1 : 0;
    return is_code || changes_list;
  }

  // The known forms come first. But a move with unknown words and no English ones has to fit a
  // template, since one of those words may be a "not".
  Row moves_of(Tokens tokens, std::string_view line) {
    Row row = rows_.read(tokens);
    // A prompt such as "Enter a number:" may stand before the first move.
    const auto colon = std::ranges::find(tokens, Type::colon, &Token::type);
    const bool has_prompt = colon != tokens.end() && answer.text().list.moves.size() == 0 &&
                            std::none_of(colon, tokens.end(), is_unknown);
    const bool is_foreign =
        std::ranges::any_of(tokens, is_unknown) &&
        !has_any(tokens, set_of(Type::move, Type::from, Type::disc, Type::purpose, Type::afresh));
    const bool is_unread = row.moves.empty() && row.piles.empty() && !row.several;
    if (!is_unread && (!is_foreign || row.is_bare || row.moves.empty())) return row;
    std::optional<WrittenMove> move = template_ ? template_->read(tokens, names) : std::nullopt;
    if (!template_ && line.data() == ahead_.data()) {
      template_ = MoveTemplate::of(ahead_.substr(0, window), names);
      if (template_ && !template_->is_to_first) template_->is_to_first = rows_.is_to_first();
      if (template_) move = template_->read(tokens, names);
    }
    if (move) return {.moves = {*move}, .is_order_guessed = !template_->is_to_first};
    return is_unread || has_prompt ? row : Row{.flaw = garbled_move};
  }

  // The first line after this one that has two values or more.
  std::vector<Token> next_row(std::string_view line) {
    constexpr std::size_t most_lines_ahead = 8;
    std::string_view rest = ahead_.substr(0, window).substr(line.size());
    for (std::size_t seen = 0; seen < most_lines_ahead; ++seen) {
      std::vector<Token> row = move_tokens(text::take_line(rest), names);
      if (count_of(row, peg_values) > 1) return row;
    }
    return {};
  }

  // A line such as "source,target" is a move if the rows use its words as pegs, and else their
  // titles. Unknown words are titles if there is one for each value of the bare row below them.
  Row row_of(Tokens tokens, std::string_view line) {
    Row row = moves_of(tokens, line);
    if (!row.piles.empty() || has_any(tokens, set_of(Type::number, Type::arrow))) return row;
    const MoveSpool& moves = answer.text().list.moves;
    const bool is_move = !row.moves.empty();
    if (is_move &&
        (!row.is_bare || moves.has_peg(row.moves[0].from) || moves.has_peg(row.moves[0].to)))
      return row;
    const std::vector<Token> next =
        is_move || moves.size() == 0 ? next_row(line) : std::vector<Token>();
    const auto is_shared = [&](Token token) {
      return token.as_peg().kind == Place::Kind::peg_letter &&
             (token.value == row.moves[0].from.value || token.value == row.moves[0].to.value);
    };
    if (is_move && std::ranges::any_of(next, is_shared) && !has_any(next, set_of(Type::number)))
      return row;
    if (rows_.read_titles(tokens)) {
      has_doubtful_titles |= is_move;
      return {.is_header = true};
    }
    constexpr TypeSet plain_words = set_of(Type::word, Type::summary);
    const bool heads_columns = !next.empty() && !has_any(tokens, ~(plain_words | separators)) &&
                               count_of(tokens, plain_words) == count_of(next, peg_values) &&
                               rows_.read(next).is_untitled;
    return heads_columns ? Row{.is_header = true, .is_order_guessed = true} : row;
  }

  // Reads a line that is no code and opens no list.
  void read_words(Tokens tokens, std::string_view line) {
    if (!has_any(tokens, ~(brackets | separators | set_of(Type::dash, Type::colon)))) {
      const bool is_empty_row =
          tokens[0].type == Type::open && is_at(tokens, 1, set_of(Type::close));
      if (is_empty_row && answer.text().list.moves.size() > 0) answer.spoil(garbled_move);
      if (tokens[0].type == Type::bar) answer.set_aside(Reason::header);
    } else if (!answer.add_count(tokens)) {
      const Row row = row_of(tokens, line);
      answer.add_line(row, tokens);
      const bool is_whole_line =
          is_line_new_ && line.ends_with('\n') && !has_any(tokens, set_of(Type::afresh));
      remember(line, is_whole_line ? row : Row(), 0);
    }
  }

  // Reads `lead` and the bracket after it, if that starts a list of rows or a state such as
  // [[3, 2], [], [1]]. "moves = []" is a list too, where no move is needed.
  bool read_list_start(Tokens lead, const char* bracket) {
    const std::size_t at = bracket - ahead_.data();
    const std::string_view rest = ahead_.substr(at, window);
    const std::string_view first = bracketed(rest.substr(after_any(rest, 1, "")));
    const bool has_name = has_before(lead, lead.size(), set_of(Type::colon)) &&
                          has_before(lead, lead.size(), prose_words, 2);
    const bool is_empty =
        has_name && rest.starts_with("[]") && answer.text().list.moves.size() == 0;
    const Row state = first.empty() ? Row() : RowReader().read(move_tokens(bracketed(rest), names));
    const bool is_state = state.moves.empty() && state.flaw.empty() && !state.piles.empty() &&
                          RowReader().read(move_tokens(first, names)).piles.empty();
    if (!is_empty && !is_state && !has_any(move_tokens(first, names), peg_values | disc_values))
      return false;

    // "moves =", "3.", an arrow and the start of a JSON object only lead to the bracket.
    if (has_before(lead, lead.size(), set_of(Type::arrow))) lead = lead.first(lead.size() - 1);
    const Row row = rows_.read(lead);
    const bool only_leads = (lead.size() <= 2 && !has_any(lead, peg_names)) ||
                            (lead.back().type == Type::colon && row.piles.empty() &&
                             ((row.flaw.empty() && !row.several) || lead[0].type == Type::open));
    answer.look_at(line_, ahead_.substr(0, at));
    if (!row.moves.empty() || !only_leads) answer.add_line(row, lead);
    answer.look_at(line_, next_line());
    is_state ? answer.add_row(state) : answer.begin_list();
    is_in_list_ = !is_state;
    item_values_.reset();
    ++context_;
    pass(at + (is_state ? bracketed(rest).size() : 1));
    return true;
  }

  // Reads the next item of a list in brackets. It must be one move, with as many values as the
  // first item, unless it shows the pegs.
  void read_item() {
    const std::string_view view = ahead_.substr(0, window);
    const std::size_t start = after_any(view, 0, ",");
    if (start == view.size()) return pass(start);
    const std::string_view rest = view.substr(start);
    const std::string_view item = bracketed(rest);
    const std::uint64_t lines_before = std::ranges::count(view.substr(0, start), '\n');
    note_filled(line_ + lines_before);
    answer.look_at(last_filled_, item.empty() ? rest.substr(0, rest.find('\n')) : item);
    if (item.empty()) {
      pass(start);
      return read_between_items(rest);
    }
    const std::vector<Token> tokens = move_tokens(item, names);
    Row row = RowReader().read(tokens);
    const std::size_t values = count_of(tokens, peg_values);
    if (!item_values_) item_values_ = values;
    const bool is_like_others =
        row.piles.empty() ? row.moves.size() == 1 && values == item_values_ : row.moves.size() <= 1;
    if (!row.flaw.empty() || row.several || !is_like_others) {
      row = {};
      answer.spoil("expected a move like the others, such as [disc, from, to]");
    }
    for (WrittenMove& move : row.moves) {
      if (is_given(move.disc)) move.disc.kind = Place::Kind::disc;
    }
    answer.add_row(row);
    remember(view.substr(0, start + item.size()), row, lines_before);
    pass(start + item.size());
  }

  // Inside a list, something other than an item comes next. Only the closing bracket is no flaw.
  void read_between_items(std::string_view rest) {
    ++context_;
    const std::string_view junk = rest.substr(0, rest.find_first_of("([{]<", 1));
    if (const std::string_view tag = rest[0] == '<' ? thoughts_tag(junk) : ""; !tag.empty()) {
      answer.spoil("the list of moves is cut off: its bracket is never closed");
      return read_tag(tag);
    }
    is_in_list_ = rest[0] != ']';
    if (is_in_list_)
      answer.spoil(has_any(move_tokens(junk, names), set_of(Type::ellipsis))
                       ? cut_short
                       : "expected a move in brackets, or the end of the list");
    pass(is_in_list_ ? junk.size() : 1);
  }

  text::Input* text_;
  // It has room for KnownMoves to read past the end.
  std::vector<char> buffer_ = std::vector<char>(buffer_bytes + 8);
  std::string_view ahead_{buffer_.data(), 0};
  RowReader rows_;
  std::optional<MoveTemplate> template_;
  KnownMoves known_;
  std::uint64_t context_ = 1;
  // The last byte of the last piece that was kept.
  char piece_end_ = '\n';
  // How many values the first item of the list has.
  std::optional<std::size_t> item_values_;
  std::string first_line_;
  std::uint64_t line_ = 1, last_filled_ = 0;
  bool has_ended_ = false, is_line_new_ = true;
  bool is_in_list_ = false, is_in_thoughts_ = false, is_in_code_ = false, is_in_comment_ = false;
};

}  // namespace

MoveText read_move_list(text::Input& text, std::span<const std::string> given_names,
                        const Execution& execution) {
  TextReader reader(text, given_names);
  reader.read(execution);
  MoveText read = reader.answer.finish();
  read.file = text.name();
  read.names = std::move(reader.names);
  const std::uint64_t used = read.list.moves.lines() + (read.declared ? 1 : 0);
  read.skipped_lines = reader.filled_lines - std::min(reader.filled_lines, used);
  if (read.list.moves.size() > 0) return read;
  const auto has = [&](Reason reason) {
    return std::ranges::count(read.set_aside, reason, &SetAside::reason) > 0;
  };
  if (has(Reason::code))
    text.fail(0, "looks like a program, which is no answer; run it, and verify what it prints");
  if (read.list.flaw) text.fail(read.list.flaw->line, read.list.flaw->cause);
  if (has(Reason::thoughts))
    text.fail(0, "has no move outside its <think> section, which is no answer");
  if (reader.answer.has_other_text() || reader.has_doubtful_titles)
    text.fail(0,
              "has no move that can be read; expected such as \"Move disc 1 from A to C\", "
              "\"A->C\", \"1 3\" or [[1, 0, 2]]");
  return read;
}

}  // namespace fano::detail::hanoi
