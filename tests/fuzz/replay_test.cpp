#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "fano/formats/designs/designs.hpp"

#include "exercise.hpp"

namespace fano::test {
namespace {

// The seeds, and whatever once broke a parser, through every parser.
TEST(Fuzzing, EveryKeptInputGetsAnAnswerThatNamesItsFile) {
  int inputs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(FANO_FUZZ_INPUTS)) {
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    EXPECT_TRUE(exercise(bytes.str(), "any").starts_with("<fuzzed>")) << entry.path();
    for (const detail::design_formats::Format* format : detail::design_formats::all_formats()) {
      EXPECT_TRUE(exercise(bytes.str(), format->name).starts_with("<fuzzed>")) << entry.path();
    }
    for (const char* format : {"hanoi", "hourglass", "batch"}) {
      EXPECT_TRUE(exercise(bytes.str(), format).starts_with("<fuzzed>")) << entry.path();
    }
    for (const char* format : {"pairs", "project", "group", "spread"}) {
      EXPECT_NO_THROW(static_cast<void>(exercise(bytes.str(), format))) << entry.path();
    }
    ++inputs;
  }
  EXPECT_GT(inputs, 14);
}

// A seed that is refused would leave the fuzzer far from the readers' later steps.
TEST(Fuzzing, TheSeedsOfGroupsAndSpreadsAreRead) {
  const auto outcome = [](const std::string& name, std::string_view format) {
    std::ostringstream bytes;
    bytes << std::ifstream(FANO_FUZZ_INPUTS "/" + name).rdbuf();
    return exercise(bytes.str(), format);
  };
  EXPECT_EQ(outcome("group-cycles.txt", "group"), "3 generators");
  EXPECT_EQ(outcome("group.gap", "group"), "2 generators");
  EXPECT_EQ(outcome("spread-4.txt", "spread"), "order 4 over GF(2);");
  EXPECT_EQ(outcome("spread-9.json", "spread"), "order 9 over GF(3);");
}

}  // namespace
}  // namespace fano::test
