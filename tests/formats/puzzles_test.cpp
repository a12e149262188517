// The readers of move lists and plans, and the audit that is handed their readings.
#include "fano/formats/puzzles/puzzles.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fano/formats/audit/audit.hpp"

namespace fano::detail {
namespace {

using audit::Whereabouts;
using testing::ElementsAre;
using Strings = std::vector<std::string>;

// Each move as "disc:from>to" in the list's own names, then "?line" if the list has a flaw.
Strings moves_in(std::string_view text, const Strings& given = {}) {
  text::Input input = text::Input::of_text("list", text);
  const hanoi::MoveText read = hanoi::read_move_list(input, given, {});
  const auto name = [&](hanoi::Place peg) {
    return peg.kind == hanoi::Place::Kind::peg_letter ? read.names[peg.value]
                                                      : std::to_string(peg.value);
  };
  Strings moves;
  read.list.moves.for_each({[&](std::span<hanoi::WrittenMove> some) {
    for (const hanoi::WrittenMove& move : some)
      moves.push_back(fmt::format("{}:{}>{}",
                                  move.disc.kind == hanoi::Place::Kind::disc ? move.disc.value : 0,
                                  name(move.from), name(move.to)));
    return true;
  }});
  if (read.list.flaw) moves.push_back(fmt::format("?{}", read.list.flaw->line));
  return moves;
}

std::string two_discs_as(std::string_view pattern, const Strings& pegs) {
  const auto row = [&](int step, int disc, int from, int to) {
    return fmt::format(fmt::runtime(pattern), step, disc, pegs[from], pegs[to]) + '\n';
  };
  return row(1, 1, 0, 1) + row(2, 2, 0, 2) + row(3, 1, 1, 2);
}

TEST(MoveReader, ReadsEveryNotationAlike) {
  for (const std::string_view pattern :
       {"Move disc {1} from {2} to {3}.", "{0}. Move disc {1} to {3} from {2}", "{1}: {2}->{3}",
        "{0},{1},{2},{3}", "Lleva el disco {1} de {2} a {3}",
        "Schritt {0}: Scheibe {1} von {2} nach {3}", "将盘子{1}从{2}移动到{3}",
        "{2}から{3}へ円盤{1}を移動", R"({{"to": "{3}", "disk": {1}, "from": "{2}"}})"}) {
    EXPECT_THAT(moves_in(two_discs_as(pattern, {"S", "T", "D"})),
                ElementsAre("1:S>T", "2:S>D", "1:T>D"))
        << pattern;
  }
}

TEST(MoveReader, FindsPegsThatAreWordsOrNumbers) {
  EXPECT_THAT(moves_in(two_discs_as("Disque {1} de {2} vers {3}", {"départ", "relais", "arrivée"})),
              ElementsAre("1:départ>relais", "2:départ>arrivée", "1:relais>arrivée"));
  EXPECT_THAT(moves_in(two_discs_as("Paso {0}: de {2} a {3} el disco {1}", {"1", "2", "3"})),
              ElementsAre("1:1>2", "2:1>3", "1:2>3"));
}

TEST(MoveReader, FindsNoTemplateInTwoLines) {
  EXPECT_THROW(moves_in("Move disc 1 from foo to bar\nMove disc 1 from bar to baz\n"), Error);
  EXPECT_THAT(moves_in("Move disc 1 from foo to baz", {"foo", "bar", "baz"}),
              ElementsAre("1:foo>baz"));
}

TEST(MoveReader, ReadsNoLineThatLeavesTheTemplate) {
  const std::string list = two_discs_as("Zug: {2} -> {3}", {"A", "B", "C"});
  EXPECT_THAT(moves_in(list + "Zug: nicht C -> A\n"), ElementsAre("0:A>B", "0:A>C", "0:B>C", "?4"));
}

TEST(MoveReader, TakesAnErrorCellForNoComment) {
  EXPECT_THAT(moves_in("step,from,to\n#REF!,A,C\n#2,C,A\n# C,B\n"), ElementsAre("0:A>C", "0:C>A"));
}

TEST(MoveReader, ReadsALineOfAnyLength) {
  std::string line;
  for (int i = 0; i < 20'000; ++i) line += "A -> C, C -> A, ";
  const Strings moves = moves_in(line);
  EXPECT_EQ(moves.size(), 40'000);
  EXPECT_EQ(std::ranges::count(moves, "0:C>A"), 20'000);
}

TEST(PlanReader, ReadsStepsAndSetsOnlyCommentsAside) {
  text::Input input = text::Input::of_text(
      "plan", "glasses 3 5\n# mine\n0: flip both timers\n3: flip the 3-minute timer\nstop");
  const hourglass::WrittenPlan read = hourglass::read_plan(input, false, {});
  ASSERT_EQ(read.plan.steps.size(), 3);
  EXPECT_THAT(read.plan.steps[0].turned, ElementsAre(0, 1));
  EXPECT_THAT(read.plan.steps[1].turned, ElementsAre(0));
  EXPECT_THAT(read.bare_times, ElementsAre("0", "3"));
  ASSERT_EQ(read.set_aside.size(), 1);
  EXPECT_EQ(read.set_aside[0].line, 2);
}

bool is_refused(std::string_view line, Whereabouts whereabouts = Whereabouts::may_introduce) {
  return audit::could_be_move(line, whereabouts, "Lleva el disco 1 de S a D",
                              Strings{"S", "T", "D"});
}

TEST(MoveAudit, RefusesToSetAsideWhatCouldBeAMove) {
  for (const std::string_view line :
       {"No lleva el disco 2 de S a T", "Lleva el disco 2 de", "T ~ D",
        "y luego vuelve disco 3 sin más hasta S", "Lleva el disco"})
    EXPECT_TRUE(is_refused(line)) << line;
}

TEST(MoveAudit, RefusesARowThatIsCutShort) {
  const Strings pegs{"one", "other", "last"};
  for (const std::string_view line : {"('last', 'oth", "('last',", "('la", "? 'last')"})
    EXPECT_TRUE(audit::could_be_move(line, Whereabouts::outside, "('one', 'last')", pegs)) << line;
}

TEST(MoveAudit, TakesNoTwoPegsForTitles) {
  EXPECT_TRUE(is_refused("S,D", Whereabouts::as_titles));
  EXPECT_FALSE(is_refused("from,to,S,T,D", Whereabouts::as_titles));
}

TEST(MoveAudit, RehearsesByTheRules) {
  audit::Rehearsal rehearsal(std::vector<std::uint8_t>{0, 0}, 3);
  EXPECT_FALSE(rehearsal.play(1, 0, 2));
  EXPECT_FALSE(rehearsal.play({}, 0, 0));
  EXPECT_FALSE(rehearsal.play({}, 0, 3));
  EXPECT_TRUE(rehearsal.play(0, 0, 2));
  EXPECT_FALSE(rehearsal.play({}, 0, 2));
  EXPECT_FALSE(rehearsal.play({}, 1, 2));
}

TEST(MoveAudit, AcceptsWordsAroundAList) {
  for (const std::string_view line : {"Torres de Hanoi", "Total: 7 (2^3 - 1)", "Fin: todo en D"})
    EXPECT_FALSE(is_refused(line)) << line;
}

TEST(MoveAudit, LetsALineNameAllPegsOnlyWhereNothingHangsOnIt) {
  EXPECT_FALSE(is_refused("Postes: S, T, D"));
  EXPECT_TRUE(is_refused("Postes: S, T, D", Whereabouts::outside));
  EXPECT_TRUE(is_refused("Postes: S, T, D", Whereabouts::inside));
}

bool makes_sense(std::initializer_list<std::pair<std::uint32_t, std::uint32_t>> moves) {
  audit::MoveDirection direction;
  for (const auto& [from, to] : moves) direction.add(from, to);
  return direction.makes_sense();
}

TEST(MoveAudit, RefusesMovesThatWereReadTheWrongWayRound) {
  EXPECT_TRUE(makes_sense({{0, 1}, {0, 2}, {1, 2}}));
  EXPECT_TRUE(makes_sense({{0, 1}, {0, 2}, {1, 2}, {1, 0}}));
  EXPECT_FALSE(makes_sense({{1, 0}, {2, 0}, {2, 1}}));
  EXPECT_FALSE(makes_sense({{0, 2}}));
}

TEST(PlanAudit, RefusesWordsSetAsideAndTimesThatCountSteps) {
  EXPECT_TRUE(audit::could_be_step("переверни A # x"));
  EXPECT_FALSE(audit::could_be_step("--- # turn A"));
  EXPECT_TRUE(audit::could_count_steps(Strings{"1", "2", "3"}));
  EXPECT_FALSE(audit::could_count_steps(Strings{"0", "4", "7"}));
}

}  // namespace
}  // namespace fano::detail
