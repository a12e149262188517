// The parts of the reader of tables: records, cells, the guess of a separator, and picked columns.
#include <gmock/gmock.h>

#include "fano/formats/tables/detail/guessing.hpp"
#include "fano/formats/tables/detail/records.hpp"

namespace fano::detail {
namespace {

using testing::ElementsAre;
using Texts = std::vector<std::string>;

// The cells of the first line, as the lines together suggest.
Texts first_cells(const Texts& lines) {
  std::vector<Message> guesses;
  return split(lines[0], tables::guess_splitting(lines, {}, guesses)).cells;
}

TEST(Tables, TheSeparatorIsGuessedFromTheShapeOfTheLines) {
  const Texts named{"owl", "maple leaf", "cup"};
  for (const Texts& lines :
       std::vector<Texts>{{"owl,maple leaf,cup", "owl,sun,key"},
                          {"owl; maple leaf; cup", "owl; sun; key"},
                          {"| owl | maple leaf | cup |", "| owl | sun | key |"},
                          {"owl / maple leaf / cup", "owl / sun / key"},
                          {"owl   maple leaf   cup", "owl   sun   key", "bus   big dog   red car"},
                          {"owl \"maple leaf\" cup", "owl sun key"},
                          {"owl，maple leaf、cup", "owl，sun，key"},
                          {"Card 1: owl, maple leaf and cup.", "Card 2: owl, sun and key."},
                          {"- **Card 1:** `owl, maple leaf, cup`", "- **Card 2:** `owl, sun, key`"},
                          {"['owl', 'maple leaf', 'cup'],", "['owl', 'sun', 'key'],"}}) {
    Texts cells = first_cells(lines);
    std::erase(cells, "");
    EXPECT_EQ(cells, named) << lines[0];
  }
  EXPECT_THAT(first_cells({"01-02-04", "02-03-05"}), ElementsAre("01", "02", "04"));
  EXPECT_THAT(first_cells({"124", "235"}), ElementsAre("1", "2", "4"));
  EXPECT_THAT(first_cells({"🐶👩‍🚀🇫🇷", "🐶⭐🐱"}),
              ElementsAre("🐶", "👩‍🚀", "🇫🇷"));
}

TEST(Tables, EmphasisNeedsAPairOfMarksAroundWords) {
  EXPECT_EQ(tables::without_emphasis("**owl**, _bus_ and `cup`"), "owl, bus and cup");
  for (const char* plain : {"2*3*4", "snake_case_name", "* a * b", "a,*,b,*"})
    EXPECT_EQ(tables::without_emphasis(plain), plain);
}

TEST(Tables, ColumnsArePickedInTheOrderGiven) {
  EXPECT_THAT(tables::picked_columns("3-", 5), ElementsAre(2, 3, 4));
  EXPECT_THAT(tables::picked_columns("5,2", 5), ElementsAre(4, 1));
  EXPECT_THAT(tables::picked_columns("-2,2-3,9", 5), ElementsAre(0, 1, 2));
  for (const char* list : {"0", "3-2", "a", "1,,2", "-"})
    EXPECT_THROW(static_cast<void>(tables::picked_columns(list, 5)), Error) << list;
}

// The text is read in chunks, and a quoted line break may fall on the border of two.
TEST(Tables, RecordsAreTheSameWhereverTheChunksEnd) {
  constexpr std::uint64_t pairs = 30'000;
  std::string text;
  for (std::uint64_t i = 0; i < pairs; ++i) text += std::to_string(i) + ",7\n\"two\nlines\",x\n";
  text::Input input = text::Input::of_text("t", text);
  std::uint64_t count = 0;
  std::uint64_t wrong = 0;
  tables::for_each_record(input, ",", {}, [&](const tables::Record& record) {
    const std::uint64_t pair = count / 2;
    const bool is_right =
        count++ % 2 == 0
            ? record.line == 3 * pair + 1 && record.numbers.size() == 2 && record.numbers[0] == pair
            : record.line == 3 * pair + 2 && record.text == "\"two\x1elines\",x";
    wrong += is_right ? 0 : 1;
  });
  EXPECT_EQ(count, 2 * pairs);
  EXPECT_EQ(wrong, 0);
}

TEST(Tables, ALineWithAnEmptyCellIsNotReadAsPlainNumbers) {
  text::Input input = text::Input::of_text("t", "1,2,3\n1,,3\n,2,3\n01,2\n12345678,1\n");
  std::vector<std::size_t> numbers;
  tables::for_each_record(input, ",", {}, [&](const tables::Record& record) {
    numbers.push_back(record.numbers.size());
  });
  EXPECT_THAT(numbers, ElementsAre(3, 0, 0, 0, 0));
}

}  // namespace
}  // namespace fano::detail
