#include <gtest/gtest.h>

#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/generators/shuffled.hpp"
#include "fano/verifiers/existence/existence.hpp"
#include "fano/verifiers/planes/planes.hpp"
#include "fano/verifiers/verify.hpp"

#include "support/brute_force.hpp"

namespace fano::test {
namespace {

using namespace detail;

Design built(const Recipe& recipe) { return Design(*designs::construct(recipe, {}).blocks); }

TEST(Constructions, MakePlanesThatAreDesarguesianOrNotAsPublished) {
  const std::vector<std::tuple<std::string, bool, std::vector<std::uint64_t>>> table{
      {"singer", true, {2, 3, 4, 5, 8, 9, 16, 27}},
      {"search", true, {2, 3, 4, 5, 16}},
      {"hall", false, {9, 16, 25, 49}},
      {"hughes", false, {9, 25, 49, 81}},
      {"figueroa", false, {27, 64}},
      {"twisted-field", false, {27, 64, 81}},
      {"knuth", false, {32, 128}},
      {"andre", false, {9, 16, 25, 27, 64}},
      {"nearfield", false, {9, 25, 49, 64, 81}},
      {"exceptional-nearfield", false, {25, 49, 121}},
      {"exceptional-hughes", false, {25, 49, 121}}};
  for (const auto& [name, is_desarguesian, orders] : table) {
    for (const std::uint64_t order : orders) {
      for (const std::string kind : {"projective", "affine"}) {
        if (kind == "affine" && order > 32) continue;
        const Design design = built({kind, order, name});
        const auto plane = plane_geometry::PlaneView::of(design, {});
        ASSERT_TRUE(plane) << name << order;
        EXPECT_EQ(plane->order(), order);
        EXPECT_EQ(plane->is_affine(), kind == "affine");
        EXPECT_EQ(plane->coordinates().has_value(), is_desarguesian) << name << order;
      }
    }
  }
}

TEST(Constructions, TranslationPlanesAreProvedInAnyNumberingButNotOnceDamaged) {
  Random random(3);
  for (std::uint64_t round = 0; round < 40; ++round) {
    const Design hall = built({"projective", round % 4 < 2 ? 9U : 16U, "hall"});
    const Design given = round % 2 == 0 ? hall : dual(hall);
    const Design shuffled(Shuffled(given, round));
    EXPECT_TRUE(verify(shuffled).valid);
    Plain damaged = plain(shuffled);
    damage(damaged, random);
    EXPECT_EQ(verify(damaged.design(), {.as = Kind::projective_plane}).valid,
              is_projective_plane(damaged));
  }
}

TEST(Constructions, BuildEveryDesignThatTheyOffer) {
  std::set<std::string> used;
  for (std::uint64_t points = 4; points <= 130; ++points) {
    for (const designs::Offer& offer : designs::offers_on(points)) {
      const Recipe& recipe = offer.recipe;
      if (offer.lambda > 40) continue;
      SCOPED_TRACE(recipe.kind + std::to_string(recipe.size));
      const VerifyOptions wanted{.t = 2, .points = points, .k = offer.k, .lambda = offer.lambda};
      EXPECT_TRUE(verify(built(recipe), wanted).valid);
      const auto narrow = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
      EXPECT_NE(
          existence::design_exists(narrow(points), narrow(offer.k), narrow(offer.lambda)).exists,
          false);
      used.emplace(designs::construction_for(recipe)->name);
    }
  }
  EXPECT_EQ(used, (std::set<std::string>{"bose", "classical", "desarguesian", "flats", "hermitian",
                                         "mathieu", "paley1", "paley2", "product", "skolem",
                                         "sylvester"}));
}

TEST(Constructions, MakeTheWittDesigns) {
  for (const auto& [points, t] : {std::pair(11, 4), {12, 5}, {22, 3}, {23, 4}, {24, 5}}) {
    const Verdict verdict = verify(built({"witt", static_cast<std::uint64_t>(points)}));
    EXPECT_EQ(verdict.t, t);
    EXPECT_EQ(verdict.lambda, 1);
  }
}

TEST(Existence, AgreesWithASearchForSolutionsOfTheBruckRyserChowlaEquation) {
  int refuted = 0;
  for (std::int64_t k = 3; k < 30; ++k) {
    for (std::int64_t lambda = 1; 2 * lambda <= k; ++lambda) {
      const std::int64_t v = k * (k - 1) / lambda + 1;
      if (k * (k - 1) % lambda != 0 || v % 2 == 0 || v == 111) continue;
      std::set<std::int64_t> squares;
      for (std::int64_t z = 0; z < 200; ++z) squares.insert(z * z);
      bool is_solved = false;
      for (std::int64_t pair = 1; pair < 900; ++pair) {
        const std::int64_t x = pair / 30;
        const std::int64_t y = pair % 30;
        is_solved |=
            squares.contains((k - lambda) * x * x + (v % 4 == 1 ? 1 : -1) * lambda * y * y);
      }
      const auto narrow = [](std::int64_t number) { return static_cast<std::uint32_t>(number); };
      EXPECT_EQ(existence::design_exists(narrow(v), narrow(k), narrow(lambda)).exists != false,
                is_solved)
          << k << " " << lambda;
      refuted += is_solved ? 0 : 1;
    }
  }
  EXPECT_GT(refuted, 10);
}

TEST(Decks, PlayAtEverySize) {
  for (std::uint64_t shared = 1; shared <= 3; ++shared) {
    for (std::uint64_t per_card = shared + 1; per_card <= 11; ++per_card) {
      const Design deck =
          decks::make_deck({.per_card = per_card, .shared = shared}, 1, {}).deck.value();
      EXPECT_EQ(deck[0].size(), per_card);
      EXPECT_TRUE(is_deck(plain(deck), shared));
      EXPECT_FALSE(verify(deck, {.shared = shared}).common_point);
    }
  }
}

// A(n, 2k - 2, k) in Brouwer's tables of constant weight codes.
TEST(Decks, ReachThePublishedSizesOnFewSymbols) {
  const std::vector<std::array<std::uint64_t, 3>> table{{4, 12, 9},  {5, 19, 12}, {5, 20, 16},
                                                        {6, 26, 13}, {6, 30, 25}, {7, 35, 15},
                                                        {7, 43, 25}, {8, 55, 42}};
  for (const auto& [per_card, symbols, cards] : table) {
    const Design deck = decks::make_deck({per_card, symbols}, std::nullopt, {}).deck.value();
    EXPECT_EQ(deck.block_count(), cards);
    EXPECT_LE(deck.point_count(), symbols);
    EXPECT_TRUE(is_deck(plain(deck)));
  }
}

}  // namespace
}  // namespace fano::test
