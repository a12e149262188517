// The refusal of a reading that the audit has objected to. It says what was wrong, shows the first
// rows as they were read, and names the options that settle the matter.
#include "fano/core/messages/messages.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::reading {
namespace {

using Objected = audit::Objection::Cause;

Message what_is_wrong(const audit::Objection& objection) {
  const std::string text = in_quotes(objection.text);
  switch (objection.cause) {
    case Objected::lost_cells:
      return "some of its cells would be lost in reading it";
    case Objected::symbol_in_line:
      return Message("this line does not fit as a card, but {text} is among the symbols", text);
    case Objected::continues_labels:
      return Message("this line does not fit as a card, but {text} goes on with their labels",
                     text);
    case Objected::may_be_row:
      return "this line does not fit as a card, but nothing shows that it is none";
    case Objected::second_header:
      return "this line would be a second header";
    case Objected::wrong_sizes:
      return "the file is cut off, or these numbers are not its sizes";
    case Objected::symbol_in_column:
      return Message("{text} is a symbol, but stands in a column of remarks or labels", text);
    case Objected::counted_column:
      return Message(
          "the column under {text} holds labels, but the header counts it with the others", text);
    case Objected::column_may_be_block:
      return Message("the column that starts with {text} may number the rows, or be a card", text);
    case Objected::label_among_symbols:
      return "this card has no number, but one of its symbols could be that number";
    case Objected::too_little_left:
      return "its layout was not understood, since it would be no more than a card or two";
    case Objected::punctuation:
      return Message(
          "this looks like a program, markup or another layout, in which {text} is no symbol",
          text);
    case Objected::twins:
      return "many of its rows are the same, as in several matrices with no blank lines between "
             "them";
    case Objected::unexplained:
      break;
  }
  return "its layout was probably not understood: as it was read, it breaks the rules all over";
}

// Those that the front end offers.
Message layout_options() {
  std::vector<std::string> names{option_name("separator"),    option_name("header_lines"),
                                 option_name("label_column"), option_name("columns"),
                                 option_name("transpose"),    option_name("blank_lines")};
  std::erase(names, "");
  return choice_of(verbatim(names));
}

// The options that would settle it. `is_above` says where the line stands that was objected to.
Message what_to_say(const audit::Objection& objection, bool is_above, Rows rows) {
  const auto header = [&](std::uint64_t lines) {
    return option_name("header_lines", std::to_string(lines));
  };
  switch (objection.cause) {
    case Objected::symbol_in_line:
    case Objected::continues_labels:
    case Objected::may_be_row:
    case Objected::second_header:
    case Objected::wrong_sizes:
      if (is_above)
        return if_offered({"Say {option} if it is no card, or {other_option} if it is one.",
                           header(objection.line), header(objection.line - 1)});
      return if_offered({"Put # before it if it is a remark, or say {option} if it is a card.",
                         option_name("strict")},
                        "Put # before it if it is a remark.");
    case Objected::symbol_in_column:
    case Objected::counted_column:
    case Objected::column_may_be_block:
    case Objected::label_among_symbols:
      return if_offered(
          {"Say which columns hold the symbols, as with {option}.", option_name("columns", "2-")});
    default:
      return if_offered(
          {"If that is right, say {option} and it will be taken so. If not, state the layout with "
           "{options}.",
           option_name("rows", rows == Rows::points ? "points" : "blocks"), layout_options()});
  }
}

Message first_rows(const Design& design, const Labels& labels) {
  constexpr std::uint64_t most_rows = 3;
  constexpr std::size_t most_cells = 10;
  std::vector<Message> rows;
  for (std::uint64_t block = 0; block < std::min(design.block_count(), most_rows); ++block) {
    std::vector<std::string> cells;
    for (const Point point : design[block].first(std::min(design[block].size(), most_cells)))
      cells.push_back(in_quotes(labels.points[point]));
    if (design[block].size() > most_cells) cells.emplace_back("...");
    const std::uint64_t line = labels.blocks.lines.empty() ? 0 : labels.blocks.lines[block];
    rows.push_back(Message::verbatim("  ") +
                   message_at("", line, Message::joined(verbatim(cells), " ")));
  }
  return Message::joined(std::move(rows), "\n");
}

}  // namespace

void refuse_reading(const audit::Objection& objection, const LabelledDesign& reading) {
  const auto& lines = reading.labels.blocks.lines;
  const bool is_above = !lines.empty() && objection.line < lines[0];
  const Message guesses = guesses_of(reading.origin);
  const Message complaint = what_is_wrong(objection);
  const Message opening =
      guesses.empty()
          ? Message("{complaint}. It was read like this:", complaint)
          : Message("{complaint}. It was read like this ({guesses}):", complaint, guesses);
  refuse_input(reading.origin.name, objection.line,
               clauses({opening, first_rows(reading.design, reading.labels),
                        what_to_say(objection, is_above, reading.rows)},
                       "\n"));
}

}  // namespace fano::detail::reading
