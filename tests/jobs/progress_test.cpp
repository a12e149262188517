#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <map>

#include "fano/core/error.hpp"
#include "fano/generators/planes.hpp"
#include "fano/jobs/classify.hpp"
#include "fano/jobs/verify.hpp"
#include "fano/jobs/write.hpp"

namespace fano::test {
namespace {

using Reports = std::map<std::string, std::vector<double>>;

Reports progress_of(unsigned threads, const std::function<void(const Execution&)>& work) {
  Reports reports;
  std::atomic<int> inside = 0;
  work({.threads = threads, .on_progress = [&](std::string_view stage, double done) {
          EXPECT_EQ(++inside, 1) << "two threads at once";
          reports[std::string(stage)].push_back(done);
          --inside;
        }});
  return reports;
}

void expect_rising(const std::vector<double>& shares) {
  ASSERT_GT(shares.size(), 2U);
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GE(shares.front(), 0);
  EXPECT_LT(shares.front(), 0.5);
  EXPECT_GT(shares.back(), 0.5);
  EXPECT_LE(shares.back(), 1);
}

TEST(Progress, RisesThroughWritingAndReadingOnAnyNumberOfThreads) {
  const LabelledDesign plane{Design(ProjectivePlane(121))};
  for (const unsigned threads : {1, 3}) {
    std::string text;
    expect_rising(progress_of(threads, [&](const Execution& execution) {
      text = design_text(plane, "blocks", execution);
    })["writing"]);
    expect_rising(progress_of(threads, [&](const Execution& execution) {
      EXPECT_EQ(parse_designs(text, {}, "", execution).at(0).design, plane.design);
    })["reading"]);
  }
}

TEST(Progress, CountsTheDesignsThatAreClassified) {
  const std::vector<LabelledDesign> planes(4, {Design(ProjectivePlane(2))});
  Reports reports = progress_of(1, [&](const Execution& execution) {
    EXPECT_EQ(classify_designs(planes, false, execution).classes.size(), 1U);
  });
  EXPECT_EQ(reports["searching"], (std::vector{0.0, 0.25, 0.5, 0.75}));
}

TEST(Progress, CanBeTheSignalToStop) {
  std::atomic<bool> has_begun = false;
  const Execution execution{.threads = 1,
                            .should_stop = [&] { return has_begun.load(); },
                            .on_progress = [&](std::string_view, double) { has_begun = true; }};
  try {
    static_cast<void>(design_text({Design(ProjectivePlane(64))}, "blocks", execution));
    ADD_FAILURE() << "it ran to the end";
  } catch (const Error& error) {
    EXPECT_EQ(error.cause(), Error::Cause::stopped);
  }
}

}  // namespace
}  // namespace fano::test
