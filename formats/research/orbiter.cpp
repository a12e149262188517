// Orbiter's .inc format, for any number of geometries of one size.
//
// A flag is a point p that lies in a block j, and has the number p b + j, both counted from 0. The
// file has a line "v b flags", then a line of flag numbers for each geometry, and then "-1" and the
// number of geometries. The order of its group may follow a geometry, and a tally of the orders may
// end the file.

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail::research_formats {
namespace {

bool recognises_orbiter(std::string_view start) {
  const auto lines = text::leading_numbers(start, 3);
  if (lines.size() < 2 || lines[0].size() != 3) return false;
  const std::uint64_t flags = lines[0][2];
  const auto& first = lines[1];
  const bool fits = first.size() == flags || first.size() == flags + 1;
  // With so few flags, the header could be "57 57 8" over a list of blocks, or the block 1 2 3.
  // Only the closing line tells them apart.
  if (flags < std::max(lines[0][0], lines[0][1]) || flags <= 3 || first.size() <= 3)
    return fits && start.find("\n-1") != text::npos;
  const bool may_be_cut =
      lines.size() == 2 && std::ranges::is_sorted(first.begin(), first.end() - 1);
  return first.size() == flags || may_be_cut || (fits && flags > 2 * lines[0][1]);
}

// Takes the number that may follow the flags as the order of a group. Flags increase, so a number
// that could go on with them is left, and is then reported as one flag too many.
std::optional<SetAside> take_group_order(text::Scanner& text, const std::vector<Entry>& entries,
                                         std::uint64_t points, std::uint64_t blocks) {
  if (text.at_end_of_line() || !text::is_digits(text.peek_word())) return std::nullopt;
  const auto number = text::as_number(text.peek_word());
  const bool is_small = number && *number / blocks < points;
  if (is_small && (*number == 0 || !std::ranges::is_sorted(entries) ||
                   Entry(*number / blocks, *number % blocks) >= entries.back()))
    return std::nullopt;
  return text::set_aside_as(is_small ? SetAside::Reason::remark : SetAside::Reason::comment,
                            text.line(),
                            to_text({"{number}, as the order of a group", text.word("an order")}));
}

// Reads from "-1" to the end. Only a tally of orders may follow, so more numbers than geometries
// mean that data would be lost.
void read_trailer(text::Scanner& text, std::uint64_t geometries, std::vector<SetAside>& set_aside) {
  text.word("-1");
  const std::uint64_t declared =
      text.at_end_of_line() ? geometries : text.number("the number of geometries");
  if (declared != geometries)
    text.fail(
        Message("declares {declared} geometries, and there are {count}", declared, geometries));
  const std::uint64_t last_line = text.line();
  for (std::uint64_t orders = 0; !text.at_end();) {
    std::string_view line = text.rest_of_line();
    set_aside.push_back(text::set_aside_as(SetAside::Reason::comment, text.line(), line));
    while (text.line() > last_line && !line.empty())
      orders += text::take_word(line).find_first_of("0123456789") == text::npos ? 0 : 1;
    if (orders > geometries)
      text.fail("expected at most the orders of the groups after \"-1\", and there is more");
  }
}

void read_orbiter(text::Input& input, const design_formats::StructureHandler& handler) {
  text::Scanner text(input, "#");
  const std::uint64_t points = text.number("the number of points");
  const std::uint64_t blocks = text.number("the number of blocks");
  const std::uint64_t flags = text.number("the number of flags");
  const std::uint64_t header = text.line();
  if (points == 0 || blocks == 0 || flags == 0)
    text.fail("expected at least one point, block and flag");
  text::check_declared(input, header, "points", points, input.whole().size());
  text::check_declared(input, header, "blocks", blocks, input.whole().size());
  if (text.peek_word() == "-1") text.fail("expected a geometry before \"-1\", and found none");
  for (std::uint64_t geometries = 1;; ++geometries) {
    if (text.at_end()) text.fail("the file is cut off: its last line should be \"-1\" and a count");
    const std::uint64_t line = text.line();
    std::vector<Entry> entries;
    std::optional<SetAside> order;
    while (!text.at_end_of_line()) {
      const std::uint64_t flag = text.number("the number of a flag");
      if (flag / blocks >= points)
        text.fail(Message("expected flags below {limit}, found {found}", points * blocks, flag));
      entries.emplace_back(flag / blocks, flag % blocks);
      if (entries.size() == flags) order = take_group_order(text, entries, points, blocks);
    }
    if (entries.size() != flags) {
      input.fail(line, text::cut_off_if(text.at_end(), {"expected {count} flags, found {found}",
                                                        flags, entries.size()}));
    }
    design_formats::Structure structure = from_entries(input, header, points, blocks, entries);
    structure.either_way = false;
    structure.labels.points = {.first_number = 0, .lines = std::vector(blocks, line)};
    structure.labels.blocks.first_number = 0;
    if (order) structure.set_aside.push_back(*order);
    const bool is_last = text.peek_word() == "-1";
    if (is_last) read_trailer(text, geometries, structure.set_aside);
    handler(std::move(structure));
    if (is_last) return;
  }
}

void write_orbiter(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                   const Execution& execution) {
  const auto sizes_of = [](const design_formats::DesignToWrite& design) {
    const BlockSource& source = *design.blocks;
    return fmt::format("{} {} {}\n", source.point_count(), source.block_count(),
                       source.incidence_count());
  };
  if (std::ranges::any_of(designs, [&](const design_formats::DesignToWrite& design) {
        return sizes_of(design) != sizes_of(designs[0]);
      })) {
    refuse_usage(
        "an orbiter file holds only designs with the same numbers of points, blocks and flags");
  }
  output.write(sizes_of(designs[0]));
  for (const design_formats::DesignToWrite& design : designs) {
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

constinit const design_formats::Format orbiter_format{
    "orbiter",
    ".inc",
    {.many = true, .loose_ends = true, .repeats = true},
    recognises_orbiter,
    design_formats::read_by<read_orbiter>,
    write_orbiter};

}  // namespace fano::detail::research_formats
