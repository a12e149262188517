// Writes blocks as text. A large plane has billions of numbers, so the time goes into making
// digits.
//
// We avoid most of that with two small tables. A number is split into its thousands, the "head",
// and its last three digits, the "tail", and each is copied from its table with one store of fixed
// width. A store may write too much, which the next one overwrites. Both tables stay in the cache,
// where one with every point's digits would not.
//
// Threads format separate runs of blocks, and the pieces are written in order, so the bytes do not
// depend on the threads.
#include <array>
#include <charconv>
#include <numeric>

#include "fano/core/reshape/reshape.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::design_formats {
namespace {

char* put(char* out, std::string_view text) { return std::ranges::copy(text, out).out; }

// Writes the numbers of points.
class Numerals {
 public:
  /// How far past a number's end its stores may reach.
  static constexpr std::size_t overrun = 16;
  static constexpr std::size_t most_digits = 20;

  Numerals(const BlockStyle& style, std::uint64_t points)
      : first_(style.first_number),
        step_(style.separator.size()),
        tabled_(first_ + points <= 1000 * most_heads) {
    style.separator.copy(separator_.data(), separator_.size());
    if (!tabled_) return;
    const std::uint64_t end = first_ + points;
    heads_.resize(std::max(std::min<std::uint64_t>(end, 1000), end / 1000 + 1));
    for (std::size_t i = 0; i < heads_.size(); ++i) {
      std::to_chars(heads_[i].data(), heads_[i].data() + heads_[i].size(), i);
    }
    tails_.resize(end > 1000 ? 1000 : 0);
    for (std::size_t i = 0; i < tails_.size(); ++i) {
      tails_[i] = {static_cast<char>('0' + i / 100), static_cast<char>('0' + i / 10 % 10),
                   static_cast<char>('0' + i % 10), separator_[0]};
    }
  }

  // Writes each number with the separator after it, and returns the end of the text.
  char* write(std::span<const Point> block, char* out) const {
    if (tabled_)
      return step_ == 1 ? write_tabled<true>(block, out) : write_tabled<false>(block, out);
    for (const Point point : block) {
      out = std::to_chars(out, out + most_digits, first_ + point).ptr;
      out = put(out, {separator_.data(), step_});
    }
    return out;
  }

 private:
  // Larger numbers than these thousands reach are written without the tables.
  static constexpr std::uint64_t most_heads = 100'000;
  using Head = std::array<char, 8>;

  template <bool one_byte_separator>
  char* write_tabled(std::span<const Point> block, char* out) const {
    // Stores through char* could alias the members, which would be loaded again for each number.
    const Head* const heads = heads_.data();
    const auto* const tails = tails_.data();
    const auto first = static_cast<std::uint32_t>(first_);
    const auto separator = separator_;
    const std::size_t step = one_byte_separator ? 1 : step_;
    // The number of digits is kept while the numbers stay in one decade, which is the `span`
    // numbers from `decade` on. Looking it up each time would make every store wait for a load.
    std::uint32_t decade = 0;
    std::uint32_t span = 0;
    std::size_t size = 0;
    for (const Point point : block) {
      const std::uint32_t number = first + point;
      // One comparison tests both ends: below `decade`, the unsigned difference wraps round and is
      // huge. This is the innermost loop of writing, so the second is worth saving.
      if (number - decade >= span) [[unlikely]] {
        for (decade = 1, size = 1; number >= 10 * decade; decade *= 10) ++size;
        span = 9 * decade;
      }
      if (size > 3) [[likely]] {
        const std::uint32_t thousands = number / 1000;
        const auto head = heads[thousands];
        const auto tail = tails[number - 1000 * thousands];
        std::memcpy(out, head.data(), head.size());
        std::memcpy(out + size - 3, tail.data(), tail.size());
        if (!one_byte_separator) std::memcpy(out + size, separator.data(), separator.size());
      } else {
        std::memcpy(out, heads[number].data(), sizeof(Head));
        std::memcpy(out + size, separator.data(), separator.size());
      }
      out += size + step;
    }
    return out;
  }

  std::uint64_t first_;
  std::size_t step_;
  bool tabled_;
  std::array<char, 8> separator_{};
  std::vector<Head> heads_;
  // Three digits, and the first byte of the separator.
  std::vector<std::array<char, 4>> tails_;
};

// The most bytes that the points can take, with their separators.
std::size_t room_for(std::span<const Point> points, const BlockStyle& style) {
  std::size_t room = points.size() * style.separator.size();
  if (style.names.empty()) return room + points.size() * Numerals::most_digits;
  for (const Point point : points) room += style.names[point].size();
  return room;
}

// The text of the blocks from `first` up to `last`.
struct TextPiece {
  std::uint64_t first = 0, last = 0;
  Buffer<char> text;

  // Each block has `style.between` before it. `points` is scratch.
  void format(const BlockSource& source, const BlockStyle& style, const Numerals& numerals,
              Buffer<Point>& points) {
    points.resize(source.offset(last) - source.offset(first));
    source.copy_blocks(first, last, points);
    text.resize(room_for(points, style) + Numerals::overrun +
                (last - first) * (style.between.size() + style.open.size() + style.close.size()));
    char* out = text.data();
    std::span<const Point> rest = points;
    for (std::uint64_t index = first; index < last; ++index) {
      const std::span<const Point> block = rest.first(source.block_size(index));
      rest = rest.subspan(block.size());
      out = put(put(out, style.between), style.open);
      if (style.names.empty()) {
        out = numerals.write(block, out);
      } else {
        for (const Point point : block) out = put(put(out, style.names[point]), style.separator);
      }
      // `close` overwrites the separator after the last point.
      out = put(block.empty() ? out : out - style.separator.size(), style.close);
    }
    text.resize(out - text.data());
  }
};

// Writes the blocks from `first` up to `last`.
void write_range(const BlockSource& source, std::uint64_t first, std::uint64_t last,
                 const BlockStyle& style, text::Output& output, const Execution& execution) {
  const Numerals numerals(style, source.point_count());
  // A piece is small enough for its text to stay in the cache, and a thread needs a few of them to
  // be worth starting. Both are tuning values.
  constexpr std::uint64_t points_per_piece = 1 << 15;
  constexpr std::uint64_t pieces_per_thread = 4;
  const std::uint64_t grain = blocks_holding(source, points_per_piece);
  Pipeline pipeline{.workers = Loop(execution, last - first, pieces_per_thread * grain).workers()};
  std::vector<TextPiece> pieces(pipeline.slots());
  std::vector<Buffer<Point>> scratch(pipeline.workers);
  std::uint64_t next = first;
  pipeline.fetch = [&](unsigned slot) {
    pieces[slot].first = next;
    pieces[slot].last = next = std::min(next + grain, last);
    return pieces[slot].first < last;
  };
  pipeline.work = [&](unsigned slot, unsigned worker) {
    pieces[slot].format(source, style, numerals, scratch[worker]);
  };
  pipeline.finish = [&](unsigned slot) {
    const TextPiece& piece = pieces[slot];
    // Nothing stands before the first block.
    const std::size_t skipped = piece.first == first ? style.between.size() : 0;
    output.write({piece.text.data() + skipped, piece.text.size() - skipped});
    report_progress(execution, "writing",
                    static_cast<double>(piece.first) / static_cast<double>(source.block_count()));
  };
  pipeline.run(execution);
}

}  // namespace

void use_names(BlockStyle& style, const DesignToWrite& design,
               const std::function<std::string(std::string_view)>& escape) {
  if (design.are_signs) style.names = {"1", "-1"};
  if (design.are_signs || !has_own_names(design)) return;
  style.first_number = design.points->first_number;
  std::ranges::transform(design.points->typed, std::back_inserter(style.names), escape);
}

void write_blocks(const BlockSource& source, const BlockStyle& style, text::Output& output,
                  const Execution& execution) {
  write_range(source, 0, source.block_count(), style, output, execution);
}

void write_squares(const BlockSource& rows, const BlockStyle& style, const BlockStyle& around,
                   text::Output& output, const Execution& execution) {
  const std::uint64_t order = rows.block_size(0);
  for (std::uint64_t first = 0; first < rows.block_count(); first += order) {
    if (first > 0) output.write(around.between);
    output.write(around.open);
    write_range(rows, first, first + order, style, output, execution);
    output.write(around.close);
  }
}

OrderedCopy::OrderedCopy(const DesignToWrite& original, bool by_size, const Execution& execution) {
  const BlockSource& source = *original.blocks;
  require_memory(2 * sizeof(Point) * source.incidence_count(),
                 "sorting the blocks for this format");
  const Design blocks = with_sorted_blocks(Design(source, execution), execution);
  std::vector<std::uint64_t> order(blocks.block_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](std::uint64_t a, std::uint64_t b) {
    const bool sizes_decide = by_size && blocks[a].size() != blocks[b].size();
    return sizes_decide ? blocks[a].size() < blocks[b].size()
                        : std::ranges::lexicographical_compare(blocks[a], blocks[b]);
  });
  FlatBlocks flat{.point_count = source.point_count()};
  std::vector<std::uint64_t> place(order.size());
  for (std::uint64_t i = 0; i < order.size(); ++i) {
    flat.add_block(blocks[order[i]]);
    place[order[i]] = i;
  }
  design = Design(std::move(flat));
  if (original.classes != nullptr) classes = *original.classes;
  for (auto& members : classes) {
    for (std::uint64_t& block : members) block = place[block];
    std::ranges::sort(members);
  }
  std::ranges::sort(classes);
}

}  // namespace fano::detail::design_formats
