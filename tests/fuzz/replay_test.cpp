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
    for (const char* format : {"pairs", "project"}) {
      EXPECT_NO_THROW(static_cast<void>(exercise(bytes.str(), format))) << entry.path();
    }
    ++inputs;
  }
  EXPECT_GT(inputs, 14);
}

}  // namespace
}  // namespace fano::test
