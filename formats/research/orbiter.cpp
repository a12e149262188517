// Orbiter's .inc: "v b flags", a line of flag numbers for each geometry, then "-1 count".

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail {
namespace {

bool recognises_orbiter(std::string_view start, bool named) {
  const auto lines = leading_numbers(start, 3);
  if (lines.empty() || lines[0].size() != 3) return false;
  if (lines.size() == 1) return named && start.find("-1") != std::string_view::npos;
  const std::uint64_t flags = lines[0][2];
  const auto& first = lines[1];
  if (first.size() == flags && start.find("\n-1") != std::string_view::npos) return true;
  // Not "57 57 8" over a list of blocks, and not a Fano plane that happens to start with 1 2 3.
  if (flags < std::max(lines[0][0], lines[0][1]) || first.size() <= 3) return false;
  return first.size() == flags ||
         (lines.size() == 2 && std::ranges::is_sorted(first.begin(), first.end() - 1));
}

void read_orbiter(Input& input, const StructureHandler& handler) {
  Scanner text(input, "#");
  const std::uint64_t points = text.number("the number of points");
  const std::uint64_t blocks = text.number("the number of blocks");
  const std::uint64_t flags = text.number("the number of flags");
  const std::uint64_t header = text.line();
  if (points == 0 || blocks == 0 || flags == 0)
    text.fail("expected at least one point, block and flag");
  check_declared(input, header, "points", points, input.whole().size());
  check_declared(input, header, "blocks", blocks, input.whole().size());
  std::uint64_t geometries = 0;
  for (; text.peek_word() != "-1"; ++geometries) {
    if (text.at_end()) text.fail("the file is cut off: its last line should be \"-1\" and a count");
    const std::uint64_t line = text.line();
    std::vector<Entry> entries;
    while (!text.at_end_of_line()) {
      const std::uint64_t flag = text.number("the number of a flag");
      if (flag / blocks >= points)
        text.fail(fmt::format("expected flags below {}, found {}", points * blocks, flag));
      entries.emplace_back(flag / blocks, flag % blocks);
    }
    if (entries.size() != flags) {
      input.fail(line,
                 fmt::format("{}expected {} flags, found {}",
                             text.at_end() ? "the file is cut off: " : "", flags, entries.size()));
    }
    Structure structure = from_entries(input, header, points, blocks, entries);
    structure.either_way = false;
    structure.labels.points = {.first_number = 0, .lines = std::vector(blocks, line)};
    structure.labels.blocks.first_number = 0;
    handler(std::move(structure));
  }
  text.word("-1");
  const std::uint64_t declared =
      text.at_end_of_line() ? geometries : text.number("the number of geometries");
  if (declared != geometries)
    text.fail(fmt::format("declares {} geometries, and there are {}", declared, geometries));
}

void write_orbiter(std::span<const DesignToWrite> designs, Output& output,
                   const Execution& execution) {
  const auto sizes_of = [](const DesignToWrite& design) {
    const BlockSource& source = *design.blocks;
    return fmt::format("{} {} {}\n", source.point_count(), source.block_count(),
                       source.incidence_count());
  };
  if (std::ranges::any_of(designs, [&](const DesignToWrite& design) {
        return sizes_of(design) != sizes_of(designs[0]);
      })) {
    refuse_usage(
        "an orbiter file holds only designs with the same numbers of points, blocks and flags");
  }
  output.write(sizes_of(designs[0]));
  for (const DesignToWrite& design : designs) {
    const Design rows = dual(Design(*design.blocks, execution));
    const char* separator = "";
    for_each_sorted_block(rows, execution, [&](std::uint64_t point, std::span<const Point> blocks) {
      for (const Point block : blocks) {
        output.write(
            fmt::format("{}{}", std::exchange(separator, " "), point * rows.point_count() + block));
      }
    });
    output.write("\n");
  }
  output.write(fmt::format("-1 {}\n", designs.size()));
}

}  // namespace

constinit const Format orbiter_format{"orbiter",
                                      ".inc",
                                      {.many = true, .loose_ends = true, .repeats = true},
                                      recognises_orbiter,
                                      read_by<read_orbiter>,
                                      write_orbiter};

}  // namespace fano::detail
