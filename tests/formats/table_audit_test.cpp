// The audit is handed readings that are wrong on purpose, each beside one that is right.
#include <gmock/gmock.h>

#include "fano/formats/audit/audit.hpp"

namespace fano::audit {
namespace {

using Cause = Objection::Cause;
using Line = Leftovers::Line;
using Column = Leftovers::Column;
using Blocks = std::vector<std::vector<Point>>;

const Blocks textbook{{0, 1, 2}, {0, 3, 4}, {0, 5, 6}, {1, 3, 5}, {1, 4, 6}, {2, 3, 6}, {2, 4, 5}};
const Blocks without_first(textbook.begin() + 1, textbook.end());
const Names numbers{.first_number = 1};
const Names words{{"owl", "bus", "cup", "maple leaf", "note", "sun", "key"}};

std::optional<Cause> cause_of(const std::optional<Objection>& objection) {
  return objection ? std::optional(objection->cause) : std::nullopt;
}

std::optional<Cause> against(const Blocks& blocks, const Names& names, Leftovers leftovers) {
  const Design design(7, blocks);
  leftovers.cell_count = design.incidence_count();
  for (Column& column : leftovers.columns) {
    column.lines.resize(column.cells.size());
    leftovers.cell_count += column.cells.size() - std::ranges::count(column.cells, "");
  }
  return cause_of(audit_leftovers(leftovers, design, names));
}

std::optional<std::string_view> lost(std::string_view text,
                                     const std::vector<std::string_view>& pieces) {
  return lost_token(text, pieces);
}

TEST(AuditOfTokens, FindsWhatNoPieceHas) {
  EXPECT_EQ(lost("Card 7: owl, bus, cup", {"Card 7", "owl", "bus", "cup"}), std::nullopt);
  EXPECT_EQ(lost("“owl”，• bus", {"bus", "owl"}), std::nullopt);
  EXPECT_EQ(lost("ABC", {"A", "B", "C"}), std::nullopt);
  EXPECT_EQ(lost("Card 7: owl, bus, cup", {"Card 7", "owl", "cup"}), "bus");
  EXPECT_EQ(lost("1 2 2 3", {"1", "2", "3"}), "2");
  EXPECT_EQ(lost("owl, bus", {"owl", "bug"}), "bus");
  EXPECT_EQ(lost("🐶🐱🐭", {"🐶", "🐭"}), "🐱");
  EXPECT_EQ(lost("Łukasz", {"ukasz"}), "Łukasz");
}

TEST(AuditOfTables, AcceptsWhatCannotBeACard) {
  for (const Line& line : std::vector<Line>{{1, {"Our deck"}},
                                            {1, {"Symbol 1", "Symbol 2", "Symbol 3"}},
                                            {1, {"Note 1", "Note 2", "Note 3"}},
                                            {1, {"Holiday", "2026"}},
                                            {9, {"Printed at home"}, false}})
    EXPECT_EQ(against(textbook, words, {{line}}), std::nullopt) << line.cells[0];
  for (const Line& line : std::vector<Line>{{1, {"Plane", "of", "order", "2"}},
                                            {1, {"The", "2-(7,3,1)", "design"}},
                                            {1, {"left", "middle", "right"}},
                                            {1, {"7", "3"}}})
    EXPECT_EQ(against(textbook, numbers, {{line}}), std::nullopt) << line.cells[0];
}

TEST(AuditOfTables, RefusesACardThatWasTakenForATitle) {
  const auto of_words = [](const Line& line) { return against(without_first, words, {{line}}); };
  EXPECT_EQ(of_words({1, {"owl", "bus"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_words({1, {"OWL bsu cpu"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_words({1, {"the maple  leaf"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_words({1, {"note", "first", "second"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_words({1, {"block", "ball", "doll"}}), Cause::may_be_row);
  EXPECT_EQ(of_words({9, {"ow"}, false}), Cause::may_be_row);
  const auto of_numbers = [](const Line& line) {
    return against(without_first, numbers, {{line}});
  };
  EXPECT_EQ(of_numbers({1, {"Card 1", "1", "2", "3"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_numbers({1, {"see", "1-2-3"}}), Cause::symbol_in_line);
  EXPECT_EQ(of_numbers({9, {"- 3"}, false}), Cause::symbol_in_line);
  EXPECT_EQ(of_numbers({1, {"1", "2"}}), Cause::wrong_sizes);
  // The six cards that are left would bear out the 6, but 1 and 2 are on none of them together.
  EXPECT_EQ(of_numbers({1, {"1", "2", "6"}}), Cause::may_be_row);
}

TEST(AuditOfTables, RefusesALineThatGoesOnWithTheLabels) {
  const Column from_two{"", {"Card 2", "Card 3", "Card 4", "Card 5", "Card 6", "Card 7"}};
  EXPECT_EQ(against(without_first, words, {{{1, {"Card 1"}}}, {from_two}}),
            Cause::continues_labels);
  const Column to_six{"", {"1", "2", "3", "4", "5", "6"}};
  EXPECT_EQ(against(without_first, words, {{{9, {"7", "was lost at sea"}, false, true}}, {to_six}}),
            Cause::continues_labels);
}

TEST(AuditOfTables, AllowsOneHeader) {
  const Line header{1, {"Symbol 1", "Symbol 2", "Symbol 3"}};
  EXPECT_EQ(against(textbook, words, {{header, header}}), std::nullopt);
  EXPECT_EQ(against(textbook, words, {{header, {2, {"x7", "x8", "x9"}}}}), Cause::second_header);
}

TEST(AuditOfTables, RefusesAColumnOfSymbols) {
  const auto of = [](const Names& names, const Column& column) {
    return against(textbook, names, {{}, {column}});
  };
  EXPECT_EQ(of(numbers, {"", {"1", "2", "3", "5", "6", "6", "7"}}), std::nullopt);
  EXPECT_EQ(of(numbers, {"Card", {"4", "2", "3", "1", "5", "7", "6"}}), std::nullopt);
  EXPECT_EQ(of(words, {"Checked", {"yes", "", "no", "", "", "", "yes"}}), std::nullopt);
  EXPECT_EQ(of(numbers, {"", {"4", "2", "3", "1", "5", "7", "6"}}), Cause::symbol_in_column);
  EXPECT_EQ(of(numbers, {"", {"1", "1", "1", "2", "2", "3", "3"}}), Cause::symbol_in_column);
  EXPECT_EQ(of(words, {"Checked", {"yes", "", "owl", "", "", "", "yes"}}), Cause::symbol_in_column);
}

TEST(AuditOfTables, RefusesToTakeTheFirstOfSomeColumnsForTheirNumbers) {
  const Line header{1, {"Card 1", "Card 2", "Card 3", "Card 4", "Card 5", "Card 6", "Card 7"}};
  const Column first{"", {"1", "2", "4"}};
  EXPECT_EQ(against(without_first, numbers, {.columns = {first}, .is_transposed = true}),
            Cause::column_may_be_block);
  EXPECT_EQ(against(without_first, words, {.columns = {first}, .is_transposed = true}),
            std::nullopt);
  EXPECT_EQ(
      against(without_first, numbers,
              {.lines = {header}, .columns = {{"Card 1", first.cells}}, .is_transposed = true}),
      Cause::counted_column);
}

TEST(AuditOfTables, CountsTheCells) {
  EXPECT_EQ(cause_of(audit_leftovers({.cell_count = 21}, Design(7, textbook), words)),
            std::nullopt);
  EXPECT_EQ(cause_of(audit_leftovers({.cell_count = 21}, Design(7, without_first), words)),
            Cause::lost_cells);
}

TEST(AuditOfTables, RefusesALongFileAsOneCard) {
  const std::vector<Line> titles{{1, {"One"}}, {2, {"Two"}}, {3, {"Three"}}};
  EXPECT_EQ(against({textbook[0]}, words, {titles}), Cause::too_little_left);
}

TEST(AuditOfSense, TellsSlipsFromMisunderstandings) {
  const Design deck(7, textbook);
  const auto of = [&](const Names& names, Guesswork guesswork, Faults faults) {
    return cause_of(audit_sense(deck, names, guesswork, [&] { return faults; }));
  };
  const Guesswork guessed{.of_layout = true, .of_names = true, .is_judged = true};
  const Faults all_over{.count = 18, .share = 18.0 / 21};
  EXPECT_EQ(of(words, guessed, all_over), Cause::unexplained);
  EXPECT_EQ(of(words, guessed, {.count = 4, .share = 4.0 / 21}), std::nullopt);
  EXPECT_EQ(of(words, guessed, {.count = 9, .share = 9.0 / 21, .are_explained = true}),
            std::nullopt);
  EXPECT_EQ(of(words, {.of_names = true, .is_judged = true}, all_over), std::nullopt);
  EXPECT_EQ(of(words, {.of_layout = true, .of_names = true}, all_over), std::nullopt);
  const Names sums{{"1+1=2", "1+2=3", "2+2=4", "d", "e", "f", "g"}};
  EXPECT_EQ(of(sums, {.of_names = true}, all_over), Cause::punctuation);
  EXPECT_EQ(of(sums, {.of_names = true}, {.is_valid = true}), std::nullopt);
  const Names pieces{{"(a", "(b", "(c", "d", "e", "f)", "g)"}};
  EXPECT_EQ(of(pieces, {.of_names = true}, {.is_valid = true}), Cause::punctuation);
}

TEST(AuditOfSense, SeesRepeatsFarApartInARow) {
  constexpr Point width = 16;
  std::vector<std::vector<Point>> rows(4);
  for (Point row = 0; row < rows.size(); ++row) {
    for (Point place = 0; place < width; ++place)
      rows[row].push_back(row * (width - 1) + place % (width - 1));
  }
  EXPECT_NE(audit_sense(Design(rows.size() * (width - 1), rows), {},
                        {.of_names = true, .is_judged = true},
                        [] { return Faults{.count = 4, .are_explained = true}; }),
            std::nullopt);
}

TEST(AuditOfSense, RefusesLinesThatShareOnlyASign) {
  const Design assignments(7, {{0, 1, 2}, {3, 1, 4}, {5, 1, 6}});
  const Names names{{"a", "=", "124", "b", "235", "c", "346"}};
  EXPECT_EQ(
      cause_of(audit_sense(assignments, names, {.of_names = true}, [] { return Faults{true}; })),
      Cause::punctuation);
}

}  // namespace
}  // namespace fano::audit
