// The incidence graph in the DIMACS format: a line "p edge vertices edges", and then "e a b" for
// each edge, with vertices from 1. Lines that start with "c" are comments. Those with "n" colour a
// vertex, and are set aside. We write the points first, and then the blocks.

#include "fano/core/messages/messages.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail::research_formats {
namespace {

bool recognises_dimacs(std::string_view start) {
  while (!start.empty()) {
    std::string_view line = text::take_line(start);
    const std::string_view tag = text::take_word(line);
    if (tag.empty() || tag[0] == 'c') continue;
    const std::string_view problem = text::take_word(line);
    return tag == "p" && (problem.starts_with("edge") || problem == "col") &&
           text::is_digits(text::take_word(line));
  }
  return false;
}

void read_dimacs(text::Input& input, const design_formats::StructureHandler& handler) {
  text::Scanner text(input, "c");
  while (!text.at_end()) {
    if (text.word("the problem line") != "p")
      text.fail("expected a line \"p edge VERTICES EDGES\"");
    text.word("the kind of problem");
    const std::uint64_t vertices = text.number("the number of vertices");
    const std::uint64_t declared = text.number("the number of edges");
    const std::uint64_t header = text.line();
    text::check_declared(input, header, "vertices", vertices, input.whole().size());
    std::vector<Entry> edges;
    std::vector<SetAside> colours;
    while (!text.at_end() && text.peek_word() != "p") {
      const std::string_view tag = text.word("an edge");
      if (tag == "n") {
        const std::uint32_t vertex = text.index("a vertex", vertices);
        const std::string line = fmt::format("n {} {}", vertex + 1, text.word("its colour"));
        colours.push_back(text::set_aside_as(SetAside::Reason::comment, text.line(), line));
        continue;
      }
      if (tag != "e")
        text.fail(Message("expected \"e\" and an edge, found {found}", in_quotes(tag)));
      const std::uint32_t from = text.index("a vertex", vertices);
      edges.emplace_back(std::minmax(from, text.index("a vertex", vertices)));
    }
    // Some programs list each edge from both ends, and count it once or twice.
    const std::uint64_t listed = edges.size();
    std::ranges::sort(edges);
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    if (listed != declared && edges.size() != declared) {
      text.fail(text::cut_off_if(listed < declared,
                                 {"line {line} declares {declared} edges, and there are {count}",
                                  header, declared, listed}));
    }
    design_formats::Structure structure = from_graph(input, header, vertices, std::move(edges), 1);
    structure.set_aside = std::move(colours);
    handler(std::move(structure));
  }
}

void write_dimacs(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                  const Execution& execution) {
  const BlockSource& source = *designs[0].blocks;
  output.write(fmt::format("p edge {} {}\n", source.point_count() + source.block_count(),
                           source.incidence_count()));
  for_each_sorted_block(source, execution, [&](std::uint64_t index, std::span<const Point> block) {
    for (const Point point : block)
      output.write(fmt::format("e {} {}\n", point + 1, source.point_count() + index + 1));
  });
}

}  // namespace

constinit const design_formats::Format dimacs_format{
    "dimacs",
    ".dimacs .col",
    {.loose_ends = true},
    recognises_dimacs,
    design_formats::read_by<minding_the_end<read_dimacs>>,
    write_dimacs};

}  // namespace fano::detail::research_formats
