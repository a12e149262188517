// The search for spreads, against the definition and against the published numbers of translation
// planes.
#include "fano/generators/spreads/spreads.hpp"

#include <gtest/gtest.h>

#include <bitset>
#include <mutex>
#include <set>

#include "fano/core/field.hpp"

namespace fano::test {
namespace {

using namespace detail;

// Each is a table of products. They are sorted, with any repeats.
std::vector<Elements> spreads_of(std::uint32_t order, std::uint64_t shards = 1,
                                 unsigned threads = 1) {
  std::vector<Elements> found;
  std::mutex mutex;
  const Field space(std::uint64_t{order} * order);
  const covers::SymmetricSystem system = spreads::spread_system(space, {});
  const covers::TreeMaker tree = covers::symmetric_tree(system.equations, system.group, {});
  for (std::uint64_t shard = 0; shard < shards; ++shard) {
    covers::for_each_solution(
        tree, shard, shards, {.threads = threads}, [&](const covers::Leaf& leaf) {
          const std::scoped_lock lock(mutex);
          found.push_back(spreads::spread_of(space, system.equations, leaf.columns).products);
        });
  }
  std::ranges::sort(found);
  return found;
}

// Every map is additive, and every vector (x, y) with x other than 0 is on exactly one of them.
bool is_spread(const Elements& products, const Field& field) {
  const std::size_t q = field.order();
  if (products.size() != q * q) return false;
  std::vector<int> covered(q * q, 0);
  for (std::size_t start = 0; start < q * q; start += q) {
    const Element* const map = &products[start];
    for (Point x = 1; x < q; ++x) {
      if (++covered.at(x * q + map[x]) > 1) return false;
      for (Point other = 0; other <= x; ++other) {
        if (map[field.add(x, other)] != field.add(map[x], map[other])) return false;
      }
    }
  }
  return true;
}

TEST(Spreads, BelowOrder9ThereIsOneAndAtOrder9ThereAreTwo) {
  for (const std::uint32_t order : {2, 3, 4, 5, 7, 8, 9, 11}) {
    const std::vector<Elements> all = spreads_of(order);
    for (const Elements& products : all) EXPECT_TRUE(is_spread(products, Field(order))) << order;
    EXPECT_EQ(all.size(), order == 9 ? 2U : 1U) << order;
  }
}

// The rank over GF(2) of the lines of the affine plane of order 16.
std::size_t binary_rank(const Elements& products) {
  constexpr std::size_t q = 16;
  std::vector<std::bitset<q * q>> basis(q * q);
  std::size_t rank = 0;
  for (std::size_t line = 0; line < q * q + q; ++line) {
    std::bitset<q * q> points;
    for (std::size_t x = 0; x < q; ++x)
      points.set(line < q * q ? x * q + (products[line / q * q + x] ^ line % q) : line % q * q + x);
    for (std::size_t point = 0; point < q * q; ++point) {
      if (!points[point]) continue;
      if (basis[point].none()) {
        basis[point] = points;
        ++rank;
      }
      points ^= basis[point];
    }
  }
  return rank;
}

TEST(Spreads, ThoseOfOrder16HaveThePublishedRanks) {
  const Field field(16);
  const std::vector<Elements> all = spreads_of(16, 1, 2);
  std::set<std::size_t> ranks;
  for (const Elements& products : all) {
    ASSERT_TRUE(is_spread(products, field));
    // The projective plane has one more.
    ranks.insert(binary_rank(products) + 1);
  }
  // The field plane has 3^4 + 1, and the other seven have those of data/planes.tsv.
  EXPECT_EQ(ranks, (std::set<std::size_t>{82, 98, 100, 102, 106}));
}

TEST(Spreads, ShardsAndThreadsFindTheSameBetweenThem) {
  for (const std::uint32_t order : {2, 8, 9}) {
    EXPECT_EQ(spreads_of(order, 3, 2), spreads_of(order)) << order;
    EXPECT_EQ(spreads_of(order, 40), spreads_of(order)) << order;
  }
}

TEST(Spreads, TheOrdersThatCanBeListedAreThoseOfTheManual) {
  for (const std::uint64_t order : {2, 8, 16, 27, 49, 121, 127})
    EXPECT_TRUE(spreads::can_list_spreads(order)) << order;
  for (const std::uint64_t order : {0, 1, 6, 32, 64, 81, 125, 131, 169})
    EXPECT_FALSE(spreads::can_list_spreads(order)) << order;
}

}  // namespace
}  // namespace fano::test
