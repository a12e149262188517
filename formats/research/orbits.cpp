// Our own compact format: permutations of the points, and one block of each orbit under them. A
// design with a large group takes a few lines in place of all its blocks.
//
// The file declares the number of blocks. That bounds the work of developing the orbits, and shows
// whether a line was lost or damaged.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "fano/core/groups/groups.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::research_formats {
namespace {

constexpr std::string_view orbits_signature = "fano-orbits";
constexpr std::uint64_t orbits_version = 1;

void expect_word(text::Scanner& text, std::string_view word) {
  if (const std::string_view found = text.word(Message::verbatim(std::string(word))); found != word)
    text.fail(Message("expected \"{word}\", found {found}", word, in_quotes(found)));
}

Card rest_as_points(text::Scanner& text, std::uint64_t points) {
  Card numbers;
  while (!text.at_end_of_line()) {
    const std::uint64_t number = text.number("a point");
    if (number >= points)
      text.fail(Message("expected a point below {limit}, found {found}", points, number));
    numbers.push_back(static_cast<Point>(number));
  }
  return numbers;
}

void read_orbits(text::Input& input, const design_formats::ReadContext& context,
                 const design_formats::StructureHandler& handler) {
  text::Scanner text(input, "#");
  expect_word(text, orbits_signature);
  if (const std::uint64_t version = text.number("a version"); version != orbits_version)
    text.fail(Message("this is version {version} of the format, and this fano reads {newest}",
                      version, orbits_version));
  expect_word(text, "points");
  const std::uint64_t points = text.number("the number of points");
  text::check_declared(input, text.line(), "points", points, input.whole().size());
  expect_word(text, "blocks");
  const std::uint64_t count = text.number("the number of blocks");
  std::vector<Permutation> generators;
  while (text.peek_word() == "generator") {
    expect_word(text, "generator");
    Permutation images = generators.emplace_back(rest_as_points(text, points));
    std::ranges::sort(images);
    if (images != identity_on(points)) text.fail("expected each point once, as an image");
  }
  Cards blocks;
  while (text.peek_word() == "base") {
    expect_word(text, "base");
    Card base = rest_as_points(text, points);
    std::ranges::sort(base);
    if (!generators.empty())
      require_memory(std::min<std::uint64_t>(count, 1ULL << 32) * (8 * base.size() + 100),
                     "the blocks of this file");
    std::uint64_t found = blocks.size();
    const auto count_one = [&] {
      check_stop(context.execution);
      if (++found > count)
        text.fail(Message("there are more than the {count} blocks that were declared", count));
    };
    std::ranges::move(orbit_of(base, generators, count_one), std::back_inserter(blocks));
  }
  expect_word(text, "end");
  if (blocks.size() != count)
    text.fail(Message("expected {count} blocks, found {found}", count, blocks.size()));
  if (!text.at_end()) text.fail("there is more after the end");
  std::ranges::sort(blocks);
  handler({.design = Design(points, blocks), .labels = {{.first_number = 0}, {.first_number = 0}}});
}

// The generators, after a few random products of them. Two such products often have all the orbits
// of the whole group, and the writer keeps only the maps that join orbits.
std::vector<Permutation> with_products(std::span<const Permutation> generators) {
  constexpr int products = 6;
  std::vector<Permutation> all;
  Random random(0);
  for (int i = 0; i < products && !generators.empty(); ++i) {
    Permutation& product = all.emplace_back(generators[0]);
    for (std::size_t step = 0; step < 4 * generators.size(); ++step)
      product = followed_by(std::move(product), generators[random.below(generators.size())]);
  }
  all.insert(all.end(), generators.begin(), generators.end());
  return all;
}

void write_orbits(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                  const Execution& execution) {
  const Cards blocks =
      cards_of(with_sorted_blocks(Design(*designs[0].blocks, execution), execution));
  std::map<Card, std::uint32_t> places;
  for (const Card& block : blocks) places.emplace(block, places.size());
  output.write(fmt::format("{} {}\npoints {}\nblocks {}\n", orbits_signature, orbits_version,
                           designs[0].blocks->point_count(), blocks.size()));
  Orbits orbits(blocks.size());
  // An orbit has each block only once. So a design with repeated blocks is written with no
  // generators.
  for (const Permutation& map : with_products(designs[0].generators.first(
           places.size() == blocks.size() ? designs[0].generators.size() : 0))) {
    bool joins_any = false;
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
      const std::uint32_t image = places.at(image_of(blocks[block], map));
      joins_any = joins_any || orbits.find(block) != orbits.find(image);
      orbits.join(block, image);
    }
    if (joins_any) output.write(fmt::format("generator {}\n", fmt::join(map, " ")));
  }
  for (std::uint32_t block = 0; block < blocks.size(); ++block) {
    if (orbits.find(block) == block)
      output.write(fmt::format("base {}\n", fmt::join(blocks[block], " ")));
  }
  output.write("end\n");
}

}  // namespace

constinit const design_formats::Format orbits_format{
    "orbits",
    ".orbits",
    {.loose_ends = true, .repeats = true},
    [](std::string_view start) { return text::trimmed(start).starts_with(orbits_signature); },
    [](text::Input& text, const design_formats::ReadContext& context,
       const design_formats::PartHandler& on_part) {
      on_part({design_formats::Reading{[&](const design_formats::StructureHandler& handler) {
        read_orbits(text, context, handler);
      }}});
    },
    write_orbits};

}  // namespace fano::detail::research_formats
