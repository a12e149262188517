#include "fano/jobs/read.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>

#include "fano/core/error.hpp"
#include "fano/generators/planes.hpp"
#include "fano/jobs/generate.hpp"

namespace fano::test {
namespace {

TEST(ReadDesigns, GivesBackWhatGenerateWrote) {
  const std::string file = testing::TempDir() + "fano-" + std::to_string(getpid()) + ".mtx";
  ASSERT_EQ(generate({.order = 4, .recipe = {"affine"}, .output = file}).status, Status::yes);
  const std::vector<LabelledDesign> designs = read_designs(file);
  std::filesystem::remove(file);
  ASSERT_EQ(designs.size(), 1U);
  EXPECT_EQ(designs[0].design, Design(AffinePlane(4)));
  EXPECT_EQ(designs[0].rows, Rows::points);
  EXPECT_EQ(designs[0].labels.points[0], "1");
  EXPECT_THROW(static_cast<void>(read_designs(file)), Error);
}

}  // namespace
}  // namespace fano::test
