// Builds designs from lists of entries. A matrix is sorted into rows by a counting sort, and a
// graph is first split into its two sides by colouring it with two colours.
#include "fano/formats/research/detail/entries.hpp"

#include <fmt/format.h>

#include <array>
#include <numeric>
#include <tuple>

#include "fano/core/threads/threads.hpp"

namespace fano::detail::research_formats {
namespace {

Design rows_of(std::uint64_t rows, std::uint64_t columns, const std::vector<Entry>& entries) {
  FlatBlocks flat{.point_count = columns};
  flat.offsets.assign(rows + 1, 0);
  for (const auto& [row, column] : entries) ++flat.offsets[row + std::uint64_t{1}];
  std::partial_sum(flat.offsets.begin(), flat.offsets.end(), flat.offsets.begin());
  std::vector<std::uint64_t> next = flat.offsets;
  flat.points.resize(entries.size());
  for (const auto& [row, column] : entries) flat.points[next[row]++] = column;
  return Design(std::move(flat));
}

// For each vertex, whether it is on the second side. Throws Error at a cycle of odd length.
std::vector<bool> sides_of(const text::Input& input, std::uint64_t line, std::uint64_t vertices,
                           const std::vector<Entry>& edges, std::uint64_t first_number) {
  // Most files list one side first, so that every edge crosses one cut. That is tried first, since
  // it also settles the sides in a graph that is not connected.
  std::uint64_t last_low = 0;
  std::uint64_t first_high = vertices;
  for (const auto& [a, b] : edges) {
    last_low = std::max<std::uint64_t>(last_low, std::min(a, b));
    first_high = std::min<std::uint64_t>(first_high, std::max(a, b));
  }
  std::vector<bool> second(vertices, false);
  if (last_low < first_high) {
    std::fill(second.begin() + static_cast<std::ptrdiff_t>(first_high), second.end(), true);
    return second;
  }
  std::vector<Entry> arcs = edges;
  for (const auto& [a, b] : edges) arcs.emplace_back(b, a);
  const Design neighbours = rows_of(vertices, vertices, arcs);
  std::vector<bool> seen(vertices, false);
  std::vector<Point> queue;
  for (Point start = 0; start < vertices; ++start) {
    if (seen[start]) continue;
    seen[start] = true;
    for (queue = {start}; !queue.empty();) {
      const Point vertex = queue.back();
      queue.pop_back();
      for (const Point other : neighbours[vertex]) {
        if (seen[other] && second[other] == second[vertex]) {
          input.fail(line, Message("this is no incidence graph: the edge from {from} to {to} "
                                   "closes a cycle of odd length",
                                   vertex + first_number, other + first_number));
        }
        if (!seen[other]) queue.push_back(other);
        seen[other] = true;
        second[other] = !second[vertex];
      }
    }
  }
  return second;
}

}  // namespace

design_formats::Structure from_entries(const text::Input& input, std::uint64_t line,
                                       std::uint64_t rows, std::uint64_t columns,
                                       const std::vector<Entry>& entries) {
  text::check_declared(input, line, "rows", rows, entries.size());
  text::check_declared(input, line, "columns", columns, entries.size());
  return {.design = rows_of(rows, columns, entries), .rows = Rows::points, .either_way = true};
}

design_formats::Structure from_graph(const text::Input& input, std::uint64_t line,
                                     std::uint64_t vertices, std::vector<Entry> edges,
                                     std::uint64_t first_number) {
  text::check_declared(input, line, "vertices", vertices, 2 * edges.size());
  const std::vector<bool> second = sides_of(input, line, vertices, edges, first_number);
  std::array<std::vector<std::uint64_t>, 2> members;
  std::vector<std::uint32_t> place(vertices);
  for (std::uint64_t vertex = 0; vertex < vertices; ++vertex) {
    auto& side = members[second[vertex] ? 1 : 0];
    place[vertex] = static_cast<std::uint32_t>(side.size());
    side.push_back(vertex + first_number);
  }
  for (auto& [a, b] : edges) {
    if (second[a]) std::swap(a, b);
    std::tie(a, b) = Entry(place[a], place[b]);
  }
  design_formats::Structure structure =
      from_entries(input, line, members[0].size(), members[1].size(), edges);
  for (const std::size_t side : {0, 1}) {
    Names& names = side == 0 ? structure.labels.blocks : structure.labels.points;
    const auto& numbers = members[side];
    if (numbers.empty()) continue;
    names.first_number = numbers.front();
    if (numbers.back() - numbers.front() + 1 == numbers.size()) continue;
    for (const std::uint64_t number : numbers) names.typed.push_back(std::to_string(number));
  }
  return structure;
}

design_formats::Structure from_numbered_blocks(const brackets::Brackets& text, std::uint32_t header,
                                               std::uint64_t points,
                                               const std::vector<brackets::Brackets::Run>& blocks,
                                               const MembersOf& members) {
  design_formats::Structure structure;
  FlatBlocks flat{.point_count = points};
  for (const brackets::Brackets::Run block : blocks) {
    const brackets::Brackets::Run listed = members(text, block, "a block in brackets");
    for (const std::uint64_t point : text.numbers_among(listed, "the number of a point")) {
      if (point == 0 || point > points) {
        text.fail(block.first,
                  Message("expected points from 1 to {most}, found {found}", points, point));
      }
      flat.points.push_back(static_cast<Point>(point - 1));
    }
    flat.end_block();
    structure.labels.blocks.lines.push_back(text.line(block.first));
  }
  text::check_declared(text.input(), text.line(header), "points", points, flat.points.size());
  structure.design = Design(std::move(flat));
  return structure;
}

void name_points(design_formats::Structure& structure, std::vector<std::string> names,
                 std::uint64_t line) {
  if (names.empty() ||
      design_formats::set_distinct_names(structure.labels.points, structure.design.point_count(),
                                         std::move(names)))
    return;
  structure.set_aside.push_back(
      text::set_aside_as(SetAside::Reason::remark, line,
                         to_text(Message("names that repeat, or are too few or too many"))));
}

void for_each_sorted_block(
    const BlockSource& source, const Execution& execution,
    const std::function<void(std::uint64_t, std::span<const Point>)>& visit) {
  for (std::uint64_t index = 0; index < source.block_count(); ++index) {
    check_stop(execution);
    report_progress(execution, "writing",
                    static_cast<double>(index) / static_cast<double>(source.block_count()));
    std::vector<Point> block = source.block(index);
    if (!std::ranges::is_sorted(block)) std::ranges::sort(block);
    visit(index, block);
  }
}

}  // namespace fano::detail::research_formats
