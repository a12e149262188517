// The verbs on designs in memory, against published values and the brute-force definitions.
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "fano/core/error.hpp"
#include "fano/generators/planes.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/jobs/analyze.hpp"
#include "fano/jobs/batch.hpp"
#include "fano/jobs/cards.hpp"
#include "fano/jobs/classify.hpp"
#include "fano/jobs/complete.hpp"
#include "fano/jobs/generate.hpp"
#include "fano/jobs/generate_deck.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/isomorphic.hpp"
#include "fano/jobs/repair.hpp"
#include "fano/jobs/verify.hpp"
#include "fano/jobs/write.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::UnorderedElementsAre;
using NamedBlocks = std::vector<std::vector<std::string>>;

NamedBlocks animal_cards() {
  return {{"ant", "bear", "deer"},   {"bear", "crab", "eagle"}, {"crab", "deer", "frog"},
          {"deer", "eagle", "goat"}, {"eagle", "frog", "ant"},  {"frog", "goat", "bear"},
          {"goat", "ant", "crab"}};
}

std::multiset<std::set<std::string>> as_sets(const LabelledDesign& named) {
  std::multiset<std::set<std::string>> blocks;
  for (const auto& block : plain(named.design).blocks) {
    std::set<std::string> names;
    for (const Point point : block) names.insert(named.labels.points[point]);
    blocks.insert(names);
  }
  return blocks;
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

TEST(Construct, GivesAHallPlaneWithItsPublishedGroup) {
  const LabelledDesign hall = construct_design({"projective", 9, "hall"}).design.value();
  EXPECT_TRUE(is_projective_plane(plain(hall.design)));
  const Analysis analysis = analyze_design(hall);
  EXPECT_EQ(analysis.automorphisms, "311040");
  EXPECT_EQ(analysis.p_rank, 41U);
  EXPECT_EQ(analysis.desarguesian, false);
  EXPECT_EQ(analysis.self_dual, false);
  EXPECT_THAT(to_json(analysis), HasSubstr(R"("valid":true)"));
  ASSERT_FALSE(analysis.generators.empty());
  for (const std::vector<Point>& generator : analysis.generators) {
    Plain moved = plain(hall.design);
    for (auto& block : moved.blocks)
      std::ranges::transform(block, block.begin(),
                             [&](Point point) { return generator.at(point); });
    EXPECT_EQ(as_sets({moved.design()}), as_sets(hall));
  }
}

TEST(Construct, TakesBaseBlocksAndSpreadSetsAsValues) {
  const auto triples =
      construct_design({.kind = "cyclic", .size = 13, .base_blocks = {{0, 1, 4}, {0, 2, 7}}});
  EXPECT_EQ(design_lambda(plain(triples.design.value().design), 2), 1U);
  Recipe recipe{.kind = "projective",
                .size = 4,
                .spread = {2, 2, {{0, 0, 0, 0}, {1, 0, 0, 1}, {0, 1, 1, 1}, {1, 1, 1, 0}}}};
  EXPECT_TRUE(is_projective_plane(plain(construct_design(recipe).design.value().design)));
  recipe.spread.matrices[3] = {1, 1, 1, 1};
  EXPECT_EQ(construct_design(recipe).status, Status::no);
  recipe.spread.matrices[3] = {1, 1, 7};
  EXPECT_THROW(static_cast<void>(construct_design(recipe)), Error);
  EXPECT_THROW(
      static_cast<void>(construct_design({.kind = "cyclic", .size = 7, .base_blocks = {{0, 9}}})),
      Error);
  EXPECT_FALSE(construct_design({"projective", 6}).design);
}

TEST(Construct, GivesADeckOfAnySize) {
  const Design deck = construct_deck({.per_card = 5, .cards = 12}).deck.value().design;
  EXPECT_EQ(deck.block_count(), 12U);
  EXPECT_TRUE(is_deck(plain(deck)));
}

TEST(Text, ReadsBackInEveryFormatThatHoldsNames) {
  const LabelledDesign deck = labelled_design(animal_cards());
  for (const char* format : {"blocks", "csv", "matrix", "json", "sage", "gap", "magma", "xml"})
    EXPECT_EQ(as_sets(parse_designs(design_text(deck, format)).at(0)), as_sets(deck)) << format;
  EXPECT_EQ(design_text({Design(3, {{0, 2}, {0, 1}})}), "0 2\n0 1\n");
}

TEST(Text, GoesToAStreamWithWarningsOfWhatIsLost) {
  const std::vector designs(2, labelled_design(animal_cards()));
  std::ostringstream out;
  EXPECT_THAT(write_designs(out, designs, "graph6"),
              ElementsAre(HasSubstr("cannot hold its names")));
  EXPECT_EQ(parse_designs(out.str()).size(), 2U);
  EXPECT_THROW(write_designs(out, designs, "mtx"), Error);
  out.setstate(std::ios::badbit);
  EXPECT_THROW(write_designs(out, designs), Error);
}

TEST(Text, IsDecodedAndNamedInErrors) {
  EXPECT_EQ(parse_designs("\xea\xee\xf2 a\n\xea\xee\xf2 b\n", {.encoding = "windows-1251"})
                .at(0)
                .labels.points[0],
            "кот");
  EXPECT_THAT(error_of([] { static_cast<void>(parse_designs("[[1, 2],\n[3", {}, "typed")); }),
              testing::StartsWith("typed:2: "));
}

TEST(Findings, AreInTheCallersLabels) {
  NamedBlocks cards = animal_cards();
  cards[3][1] = "egale";
  const VerifyReport report = verify_design(labelled_design(cards));
  EXPECT_EQ(report.status, Status::no);
  EXPECT_THAT(report.faults.at(0).blocks, ElementsAre("3"));
  EXPECT_THAT(report.faults.at(0).points, ElementsAre("egale"));
  EXPECT_THAT(report.faults.at(0).suggestion, ElementsAre("eagle"));
  EXPECT_THAT(to_text(report), testing::StartsWith("invalid deck"));
  EXPECT_FALSE(
      verify_design({Design(AffinePlane(2))}, {.classes = {{0, 2}, {1, 3}, {4, 5}}}).verdict.valid);
}

TEST(Complete, GivesTheMissingCardsAndTheWholeDeck) {
  NamedBlocks cards = animal_cards();
  cards.pop_back();
  const CompleteResult result = complete_design(labelled_design(cards));
  EXPECT_THAT(result.missing.value(), ElementsAre(UnorderedElementsAre("goat", "ant", "crab")));
  EXPECT_EQ(as_sets(result.whole.value()), as_sets(labelled_design(animal_cards())));
}

TEST(Repair, GivesTheChangesAndTheMendedDeck) {
  NamedBlocks cards = animal_cards();
  cards[3][1] = "egale";
  const RepairResult result = repair_design(labelled_design(cards));
  ASSERT_EQ(result.changes.value().size(), 1U);
  EXPECT_EQ(result.changes->at(0).action, Change::Action::replace);
  EXPECT_EQ(as_sets(result.mended.value()), as_sets(labelled_design(animal_cards())));
}

TEST(Compare, MapsLabelsOrNamesTheDifference) {
  const LabelledDesign deck = labelled_design(animal_cards());
  const LabelledDesign plane{Design(ProjectivePlane(2))};
  const IsomorphicResult result = compare_designs(plane, deck);
  LabelledDesign renamed = plane;
  for (const auto& [from, to] : result.mapping) renamed.labels.points.typed.push_back(to);
  EXPECT_EQ(as_sets(renamed), as_sets(deck));
  EXPECT_EQ(compare_designs({nearfield_plane().design()}, {Design(ProjectivePlane(9))}).difference,
            Difference::plane);
  EXPECT_EQ(compare_designs(plane, deck, {.should_stop = [] { return true; }}).obstacle,
            Obstacle::time);
}

TEST(Classify, FindsTheFourPlanesOfOrderNine) {
  const Design hall = nearfield_plane().design();
  const std::vector<LabelledDesign> planes{
      {Design(ProjectivePlane(9))},
      {hall},
      {dual(hall)},
      construct_design({"projective", 9, "hughes"}).design.value(),
      {Design(Shuffled(hall, 1))}};
  const ClassifyResult result = classify_designs(planes);
  ASSERT_EQ(result.classes.size(), 4U);
  EXPECT_EQ(result.classes[1].members.at(1).index, 5U);
  EXPECT_EQ(classify_designs(planes, true).classes.size(), 3U);
}

TEST(LabelledDesigns, AreRefusedWhereTheirPartsDoNotFit) {
  const Design design(3, {{0, 1}, {1, 2, 0}});
  for (const LabelledDesign& wrong :
       std::vector<LabelledDesign>{{design, {{{"a", "b"}}}},
                                   {design, {{}, {.lines = {1}}}},
                                   {.design = design, .classes = {{2}}},
                                   {.design = design, .squares = true},
                                   {.squares = true}}) {
    EXPECT_THROW(static_cast<void>(verify_design(wrong)), Error);
    EXPECT_THROW(static_cast<void>(complete_design(wrong)), Error);
    EXPECT_THROW(static_cast<void>(repair_design(wrong)), Error);
    EXPECT_THROW(static_cast<void>(analyze_design(wrong)), Error);
    EXPECT_THROW(static_cast<void>(compare_designs({design}, wrong)), Error);
    EXPECT_THROW(static_cast<void>(classify_designs({&wrong, 1})), Error);
    EXPECT_THROW(static_cast<void>(design_text(wrong)), Error);
  }
  EXPECT_THROW(static_cast<void>(design_text({design, {{{"a", "b", "a"}}}})), Error);
}

TEST(Errors, OfTheFileSystemAreOursToo) {
  EXPECT_THROW(batch_run({.plan = "", .dry_run = true}), Error);
}

TEST(Messages, NameMembersAndNotFlags) {
  const std::vector<std::pair<std::string, std::string>> messages{
      {error_of([] { static_cast<void>(hanoi_bound({})); }), "`discs = N`"},
      {to_text(hanoi_bound({.discs = 17, .pegs = 5, .search = true, .megabytes = 1}).reason),
       "`megabytes`"},
      {to_text(hourglass_measurable({{"4", "7"}, "1"}).reason), "`prepare`"},
      {error_of([] { static_cast<void>(construct_design({"pg", 3, "flats"})); }),
       "`dimension = D`"},
      {error_of([] {
         static_cast<void>(card_files({.size = {.per_card = 30}, .output = "unwritten.pdf"}));
       }),
       "`images`"},
      {to_text(verify_design({Design(5, {{0, 1, 2}, {0, 3, 4}})}).summary), "complete()"}};
  for (const auto& [message, name] : messages) {
    EXPECT_THAT(message, HasSubstr(name));
    EXPECT_THAT(message, Not(HasSubstr("--")));
  }
}

}  // namespace
}  // namespace fano::test
