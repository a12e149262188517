#include "fano/print/words/words.hpp"

#include <gmock/gmock.h>

#include "fano/print/symbols/symbols.hpp"

namespace fano::test {
namespace {

using namespace detail;
using testing::ElementsAre;

// As if every character were as wide as a Latin letter, or twice that in Japanese.
std::vector<std::string> lines_of(const std::string& text) {
  return words::broken_into_lines(text, 5, [](std::string_view part) {
    double width = 0;
    for (const std::string_view character : words::code_points(part))
      width += character.size() == 3 ? 1 : 0.55;
    return width;
  });
}

TEST(Underline, GoesByWhatATurnDoesToTheWholeText) {
  for (const char* text : {"6", "9", "9×9", "6:00", "0,6", "18", "٧", "٨", "く", "へ"})
    EXPECT_TRUE(words::needs_underline(text, {})) << text;
  for (const char* text : {"8", "3×6", "26", "10", "Emma", "6 Uhr", "mom"})
    EXPECT_FALSE(words::needs_underline(text, {})) << text;
  EXPECT_TRUE(words::needs_underline("mom", {"wow"}));
}

TEST(LineBreaks, LeaveNoArticleAlone) {
  EXPECT_THAT(lines_of("die Streichholzschachtel"), ElementsAre("die Streichholzschachtel"));
  EXPECT_THAT(lines_of("Ich putze mir die Zähne."), ElementsAre("Ich putze mir", "die Zähne."));
}

TEST(LineBreaks, WrapJapaneseButNotBeforeASmallKanaOrAStop) {
  const std::vector<std::string> lines = lines_of("きょうはいいてんきですね。");
  EXPECT_GT(lines.size(), 1U);
  for (const std::string& line : lines)
    EXPECT_FALSE(line.starts_with("ょ") || line.starts_with("。")) << line;
}

TEST(Languages, EachHasEveryTextAndADifferentNameForEverySymbol) {
  const std::string_view english =
      std::ranges::find(words::built_in_languages(), "en", &words::DataFile::name)->text;
  ASSERT_EQ(words::built_in_languages().size(), 8U);
  for (const words::DataFile& file : words::built_in_languages()) {
    if (file.name == "en") continue;
    const words::Language language(file.name);
    std::set<std::string> names{"", language["translated"]};
    for (const words::DataFile& symbol : symbols::built_in_artwork())
      names.insert(language[symbol.name]);
    EXPECT_EQ(names.size(), 2 + symbols::built_in_artwork().size()) << file.name;
    for (std::size_t at = 0; (at = english.find('\n', at) + 1) < english.size();) {
      const std::string_view key = english.substr(at, english.find_first_of(":\n", at) - at);
      EXPECT_TRUE(key.empty() || !language[key].empty()) << file.name << ' ' << key;
    }
  }
}

}  // namespace
}  // namespace fano::test
