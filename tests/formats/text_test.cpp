#include "fano/formats/text/text.hpp"

#include <gtest/gtest.h>

#include <sstream>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/tables/detail/records.hpp"

namespace fano::test {
namespace {

using namespace detail;

TEST(BlockText, SpellsNumbersAsTheStandardLibraryDoes) {
  Random random(1);
  for (const std::uint64_t points :
       {9ULL, 999ULL, 1000ULL, 1001ULL, 70'000ULL, 99'999'999ULL, 4'294'967'295ULL}) {
    std::vector<std::vector<Point>> blocks(300);
    for (auto& block : blocks) {
      block.resize(random.below(9));
      for (Point& point : block)
        point = static_cast<Point>(random.below(points) >> random.below(2) * random.below(30));
    }
    blocks.push_back({0, static_cast<Point>(points - 1)});
    for (const std::string_view separator : {" ", "</z><z>"}) {
      for (const std::uint64_t first : {0, 1}) {
        std::ostringstream expected;
        for (const auto& block : blocks) {
          for (const Point& point : block)
            expected << (&point == block.data() ? "" : separator) << first + point;
          expected << '\n';
        }
        text::StringOutput output;
        design_formats::write_blocks(Design(points, blocks),
                                     {.separator = separator, .first_number = first}, output, {});
        ASSERT_EQ(output.take(), expected.str());
      }
    }
  }
}

TEST(Records, ReadOnlyWhatAStreamWouldReadTheSame) {
  Random random(1);
  int read_fast = 0;
  for (int round = 0; round < 20000; ++round) {
    std::string line(1 + random.below(14), ' ');
    for (char& letter : line)
      letter = random.below(30) == 0 ? static_cast<char>(11 + random.below(245))
                                     : "0123456789   "[random.below(13)];
    text::Input input = text::Input::of_text("line", line);
    std::vector<Point> numbers;
    tables::for_each_record(input, " ", {}, [&](const tables::Record& record) {
      numbers.assign(record.numbers.begin(), record.numbers.end());
    });
    if (numbers.empty()) continue;
    ++read_fast;
    std::istringstream words(line);
    std::string word;
    for (const Point number : numbers) {
      words >> word;
      ASSERT_EQ(word, std::to_string(number)) << line;
    }
    ASSERT_FALSE(words >> word) << line;
  }
  EXPECT_GT(read_fast, 8000);
}

TEST(Unicode, KnowsWhichSpellingsAreOneName) {
  EXPECT_EQ(text::name_key("cafe\u0301", false), "caf\u00e9");
  EXPECT_EQ(text::name_key("ice \u00a0cube ", false), "ice cube");
  EXPECT_EQ(text::name_key("\u2764\ufe0f", false), "\u2764");
  EXPECT_NE(text::name_key("Größe", false), text::name_key("GRÖSSE", false));
  EXPECT_EQ(text::name_key("Größe", true), text::name_key("GRÖSSE", true));

  EXPECT_EQ(text::graphemes("👩‍🚀🇫🇷🇩🇪👍🏽").size(), 4U);
  EXPECT_EQ(text::edit_distance("mapel leaf", "Maple leaf"), 1U);
  EXPECT_EQ(text::edit_distance("kitten", "sitting"), 3U);
}

TEST(Text, FindsOnlyWholeWordsInAList) {
  for (const char* word : {"cards", "card", "line"})
    EXPECT_TRUE(text::is_among(word, "cards card line"));
  for (const char* word : {"", "car", "ine", "lines"})
    EXPECT_FALSE(text::is_among(word, "cards card line"));
}

TEST(Text, ReadsEscapesOfUtf16) {
  std::string_view text = "_x00E9__xD83D__xDE00__x12_";
  EXPECT_EQ(text::take_utf16_escapes(text, "_x", "_"), "é😀");
  EXPECT_EQ(text, "_x12_");
  EXPECT_EQ(text::take_utf16_escapes(text, "_x", "_"), "");
  for (std::string_view half : {R"(\ud83d)", R"(\ude00)", R"(\ud83d\u0041)"})
    EXPECT_EQ(text::take_utf16_escapes(half, "\\u", ""), std::nullopt);
}

}  // namespace
}  // namespace fano::test
