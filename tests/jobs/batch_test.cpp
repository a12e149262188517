#include <gmock/gmock.h>

#include <random>
#include <set>

#include "fano/jobs/batch/detail/folder.hpp"
#include "fano/jobs/batch/detail/sources.hpp"
#include "fano/jobs/batch/detail/tasks.hpp"

namespace fano::detail::batch {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Plan plan_of(const std::string& job) {
  Plan plan{"plan", "[[job]]\n" + job, "."};
  parse(plan);
  return plan;
}

std::vector<std::string> names_of(const std::string& job) {
  std::vector<std::string> names;
  for (const ItemSource& source : sources_of(plan_of(job), "", {})) names.push_back(source.name);
  return names;
}

TEST(Batch, ASweepHasEachCombinationOnce) {
  EXPECT_THAT(names_of("discs = '1..2, 2'\npegs = [3, 4]\ntasks = 'bound'"),
              ElementsAre("hanoi-3-pegs-1-discs", "hanoi-3-pegs-2-discs", "hanoi-4-pegs-1-discs",
                          "hanoi-4-pegs-2-discs"));
  EXPECT_THAT(names_of("enumerate = 'design 7 3 1'\nparts = 2"),
              ElementsAre("design-7-3-1-part-0-of-2", "design-7-3-1-part-1-of-2"));
  EXPECT_THAT(names_of("arguments = ['4 6', '9 6']\ntasks = 'gcd'"),
              ElementsAre("number gcd 4 6", "number gcd 9 6"));
}

TEST(Batch, SettingsDependOnOptionsAndNotOnTheirOrderOrLimits) {
  const auto settings = [](const std::string& keys) {
    return plan_of("files = 'a'\ntasks = ['verify']\n" + keys).jobs[0].settings;
  };
  EXPECT_EQ(settings("k = 3\nv = 7"), settings("points = 7\nper-card = 3\ntime_limit = 5"));
  EXPECT_NE(settings("k = 3\nv = 7"), settings("k = 7\nv = 3"));
  EXPECT_NE(settings(""), settings("strict = true"));
}

TEST(Batch, AnItemsRecordHasItsVerbsAnswer) {
  const Plan plan =
      plan_of("arguments = ['projective 6', 'affine 5', 'projective 12']\ntasks = 'exists'");
  Tasks tasks(plan, "", 1);
  std::vector<std::string> answers;
  for (const ItemSource& source : sources_of(plan, "", {})) {
    const Json record = Json::parse(tasks.run({.id = source.name, .words = source.words}).back());
    answers.push_back(record["status"].get<std::string>() + ' ' +
                      record["results"]["exists"]["exists"].dump());
  }
  EXPECT_THAT(answers, ElementsAre("no false", "ok true", "undecided null"));
}

TEST(Batch, AMistakeInArgumentsHasItsLine) {
  for (const std::string job :
       {"arguments = 'projective'\ntasks = 'exists'", "arguments = '7 3 1 1'\ntasks = 'design'",
        "enumerate = 'resolutions'", "arguments = ''\ntasks = 'exists'",
        "arguments = '-'\ntasks = 'gcd'", "arguments = '4 6'\ntasks = ['gcd', 'lcm']"}) {
    EXPECT_THAT([&] { plan_of(job); }, testing::ThrowsMessage<Error>(HasSubstr("plan:"))) << job;
  }
}

// Dealing each item to the shard with least so far leaves no two shards further apart than one
// item.
TEST(Batch, ShardsShareAllItemsEvenly) {
  std::mt19937 chance(1);
  for (const std::uint64_t shards : {1, 2, 7, 50}) {
    std::vector<ItemSource> sources(30);
    std::size_t items = 0;
    for (ItemSource& source : sources) {
      source.cost = 1 + chance() % 100;
      items += source.count = source.slots = 1 + chance() % 4;
    }
    std::set<std::pair<std::uint32_t, std::uint32_t>> dealt;
    std::vector<std::uint64_t> loads(shards);
    for (const DealtItem& item : dealt_items(sources, shards)) {
      EXPECT_TRUE(dealt.emplace(item.source, item.index).second);
      loads.at(item.shard) += sources[item.source].cost;
    }
    EXPECT_EQ(dealt.size(), items);
    EXPECT_LE(std::ranges::max(loads) - std::ranges::min(loads), 100);
  }
}

TEST(Batch, APacketIsTakenOnlyWhenItIsWhole) {
  const Packet sent{"run", "", "two\nlines", "größe"};
  const std::string bytes = packed(sent);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    std::string_view part = std::string_view(bytes).substr(0, size);
    EXPECT_EQ(take_message(part), std::nullopt) << size;
  }
  const std::string twice = bytes + bytes;
  std::string_view rest = twice;
  EXPECT_EQ(take_message(rest), sent);
  EXPECT_EQ(rest, bytes);
}

TEST(Batch, ATornRecordIsNoRecord) {
  const std::string line = R"({"a":{"b":1,"c":[{"d":2}],"e":{"f":true}},"g":"x"})";
  std::vector<std::string> seen;
  const auto visit = [&](std::string_view path, const std::string& value) {
    seen.push_back(std::string(path) + '=' + value);
  };
  EXPECT_TRUE(visit_json(line, visit));
  EXPECT_THAT(seen, ElementsAre("a.b=1", "a.e.f=true", "g=x"));
  for (std::size_t size = 0; size < line.size(); ++size)
    EXPECT_FALSE(visit_json(line.substr(0, size), visit)) << size;
}

}  // namespace
}  // namespace fano::detail::batch
