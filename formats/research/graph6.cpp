// nauty's graph6 and sparse6: an incidence graph a line, six bits a character. After the number of
// vertices, graph6 has the upper triangle of the adjacency matrix by columns. sparse6 has records
// of one bit, which steps the current vertex, and a number, which is a neighbour of it or else the
// new current vertex.
#include <fmt/core.h>

#include <bit>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/research/detail/entries.hpp"

namespace fano::detail {
namespace {

constexpr char zero = '?';
constexpr std::uint64_t longer = 63;  // in place of a size: a longer one follows

bool is_coded(std::string_view text) {
  return std::ranges::all_of(text, [](char letter) { return letter >= zero && letter <= '~'; });
}

class BitReader {
 public:
  explicit BitReader(std::string_view text) : text_(text) {}

  [[nodiscard]] std::uint64_t left() const { return 6 * text_.size() - taken_; }

  // Zeros once the text has run out.
  std::uint64_t take(unsigned count) {
    std::uint64_t value = 0;
    for (; count > 0; --count) {
      const bool bit = left() > 0 && ((text_[taken_ / 6] - zero) >> (5 - taken_ % 6) & 1) != 0;
      value = value << 1 | (bit ? 1 : 0);
      if (left() > 0) ++taken_;
    }
    return value;
  }

  std::uint64_t take_size() {
    if (const std::uint64_t size = take(6); size != longer) return size;
    const std::uint64_t top = take(6);
    return top == longer ? take(36) : top << 12 | take(12);
  }

 private:
  std::string_view text_;
  std::uint64_t taken_ = 0;
};

class BitWriter {
 public:
  explicit BitWriter(Output& output) : output_(&output) {}

  void put(std::uint64_t value, unsigned count) {
    bits_ = bits_ << count | value;
    for (held_ += count; held_ >= 6; held_ -= 6)
      text_ += static_cast<char>(zero + (bits_ >> (held_ - 6) & 63));
    if (text_.size() >= 1 << 16) output_->write(std::exchange(text_, {}));
  }

  void put_zeros(std::uint64_t count) {
    for (; count > 48; count -= 48) put(0, 48);
    put(0, static_cast<unsigned>(count));
  }

  void put_size(std::uint64_t size) {
    if (size >= longer) put(longer, 6);
    if (size >= longer << 12) put(longer, 6);
    put(size, size < longer ? 6 : size < longer << 12 ? 18 : 36);
  }

  [[nodiscard]] unsigned padding() const { return (6 - held_) % 6; }

  void end_line(std::uint64_t padding_bits) {
    put(padding_bits, padding());
    output_->write(std::exchange(text_, {}) + '\n');
  }

 private:
  Output* output_;
  std::string text_;
  std::uint64_t bits_ = 0;
  unsigned held_ = 0;
};

unsigned bits_for_vertex(std::uint64_t vertices) {
  return vertices == 0 ? 0 : static_cast<unsigned>(std::bit_width(vertices - 1));
}

std::string_view without_header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
    if (line.starts_with(header)) line.remove_prefix(header.size());
  }
  return line;
}

bool recognises_dense(std::string_view start, bool named) {
  const std::string_view line = trimmed(take_line(start));
  if (line.starts_with(">>graph6<<")) return true;
  if (line.empty() || !is_coded(line)) return false;
  BitReader bits(line);
  const std::uint64_t vertices = bits.take_size();
  // Words are made of the same letters, but a graph this sparse has many zeros.
  const bool fits = vertices >= 4 && vertices < 1 << 20 && bits.left() - pairs_among(vertices) < 6;
  return named || (fits && (line.size() > 3 || line[0] < 'a')) ||
         std::ranges::count(line, zero) > 5;
}

bool recognises_sparse(std::string_view start, bool /*named*/) {
  const std::string_view line = trimmed(take_line(start));
  return line.starts_with(">>sparse6<<") ||
         (line.size() > 2 && line[0] == ':' && is_coded(line.substr(1)));
}

std::vector<Entry> dense_edges(std::string_view triangle) {
  std::vector<Entry> edges;
  std::uint64_t column = 1;
  for (auto at = triangle.find_first_not_of(zero); at != std::string_view::npos;
       at = triangle.find_first_not_of(zero, at + 1)) {
    for (std::uint64_t bit = 0; bit < 6; ++bit) {
      if (((triangle[at] - zero) >> (5 - bit) & 1) == 0) continue;
      while (pairs_among(column + 1) <= 6 * at + bit) ++column;
      edges.emplace_back(6 * at + bit - pairs_among(column), column);
    }
  }
  return edges;
}

std::vector<Entry> sparse_edges(BitReader& bits, std::uint64_t vertices) {
  std::vector<Entry> edges;
  const unsigned width = bits_for_vertex(vertices);
  for (std::uint64_t current = 0; bits.left() > width;) {
    current += bits.take(1);
    const std::uint64_t other = bits.take(width);
    if (other > current) {
      current = other;
    } else if (current < vertices) {
      edges.emplace_back(other, current);
    }
  }
  return edges;
}

void read_graph6(Input& input, const StructureHandler& handler) {
  const std::string_view all = input.whole();
  std::string_view text = all;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    std::string_view line = without_header(trimmed(take_line(text)));
    if (line.empty()) continue;
    const bool sparse = line[0] == ':';
    line.remove_prefix(sparse ? 1 : 0);
    if (!is_coded(line))
      input.fail(number, "expected a graph6 or sparse6 line: characters from ? to ~");
    BitReader bits(line);
    const std::uint64_t vertices = bits.take_size();
    check_declared(input, number, "vertices", vertices, 6 * line.size());
    const std::uint64_t needed = (pairs_among(vertices) + 5) / 6;
    if (!sparse && bits.left() / 6 != needed) {
      input.fail(
          number,
          fmt::format("{}{} vertices take {} characters after their number, and there are {}",
                      bits.left() / 6 < needed ? "the line is cut off: " : "", vertices, needed,
                      bits.left() / 6));
    }
    std::vector<Entry> edges =
        sparse ? sparse_edges(bits, vertices) : dense_edges(line.substr(line.size() - needed));
    std::erase_if(edges, [&](Entry edge) { return edge.second >= vertices; });  // padding
    Structure structure = from_graph(input, number, vertices, std::move(edges), 0);
    if (sparse && text.empty() && !all.ends_with('\n')) structure.end = FileEnd::unclear;
    structure.labels.points.lines.assign(structure.design.point_count(), number);
    structure.labels.blocks.lines.assign(structure.design.block_count(), number);
    handler(std::move(structure));
  }
}

void write_dense(std::span<const DesignToWrite> designs, Output& output,
                 const Execution& execution) {
  for (const DesignToWrite& design : designs) {
    const std::uint64_t points = design.blocks->point_count();
    BitWriter bits(output);
    bits.put_size(points + design.blocks->block_count());
    bits.put_zeros(pairs_among(points));
    for_each_sorted_block(*design.blocks, execution,
                          [&](std::uint64_t index, std::span<const Point> block) {
                            std::uint64_t row = 0;
                            for (const Point point : block) {
                              bits.put_zeros(point - std::exchange(row, point + std::uint64_t{1}));
                              bits.put(1, 1);
                            }
                            bits.put_zeros(points + index - row);
                          });
    bits.end_line(0);
  }
}

void write_sparse(std::span<const DesignToWrite> designs, Output& output,
                  const Execution& execution) {
  for (const DesignToWrite& design : designs) {
    const std::uint64_t points = design.blocks->point_count();
    const std::uint64_t vertices = points + design.blocks->block_count();
    const unsigned width = bits_for_vertex(vertices);
    const std::uint64_t step = std::uint64_t{1} << width;
    output.write(":");
    BitWriter bits(output);
    bits.put_size(vertices);
    std::uint64_t current = 0;
    for_each_sorted_block(
        *design.blocks, execution, [&](std::uint64_t index, std::span<const Point> block) {
          for (const Point point : block) {
            const std::uint64_t gap = points + index - std::exchange(current, points + index);
            if (gap > 1) bits.put(step | current, width + 1);
            bits.put(gap == 1 ? step | point : point, width + 1);
          }
        });
    // Padding of ones would read as a loop at the last vertex in just this case.
    const bool starts_with_zero =
        vertices == step && current + 2 == vertices && bits.padding() > width;
    bits.end_line(((1U << bits.padding()) - 1) >> (starts_with_zero ? 1 : 0));
  }
}

}  // namespace

constinit const Format graph6_format{
    "graph6",         ".g6 .graph6",        {.many = true, .loose_ends = true},
    recognises_dense, read_by<read_graph6>, write_dense};
constinit const Format sparse6_format{
    "sparse6",         ".s6 .sparse6",       {.many = true, .loose_ends = true, .repeats = true},
    recognises_sparse, read_by<read_graph6>, write_sparse};

}  // namespace fano::detail
