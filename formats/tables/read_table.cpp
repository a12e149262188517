#include <fmt/core.h>

#include "fano/core/threads/threads.hpp"
#include "fano/formats/tables/detail/number_lines.hpp"
#include "fano/formats/tables/detail/row_builder.hpp"

namespace fano::detail {
namespace {

constexpr std::size_t chunk_bytes = 1 << 18;

// What stands between the numbers of a line that can be read the fast way; empty if none can.
std::string number_separators(const Layout& layout) {
  const Splitting& splitting = layout.splitting;
  if (layout.shape == Layout::Shape::matrix || !layout.numeric || layout.transposed ||
      splitting.characters || splitting.label_prefix || layout.label_column.value_or(0) > 0) {
    return "";
  }
  return splitting.separators + (splitting.spaces == Spaces::separate ? " \t" : "");
}

class TableReader {
 public:
  TableReader(Input& text, const Layout& layout, const ReadContext& context, RowBuilder& builder)
      : text_(&text),
        layout_(&layout),
        builder_(&builder),
        header_lines_(context.options.header_lines.value_or(0)),
        skipped_(layout.skipped_lines) {
    std::ranges::sort(skipped_);
  }

  // Whole lines, and the start of the next is kept for the next call.
  bool fetch(Buffer<char>& chunk) {
    chunk.resize(0);
    chunk.append(unfinished_);
    unfinished_.clear();
    while (true) {
      const std::size_t had = chunk.size();
      const std::size_t wanted =
          std::min<std::uint64_t>(chunk_bytes, text_->size().value_or(chunk_bytes) + 1);
      chunk.resize(had + wanted);
      chunk.resize(had + text_->read({chunk.data() + had, wanted}));
      if (chunk.size() < had + wanted) return chunk.size() > 0;
      const std::size_t last = std::string_view(chunk.data() + had, wanted).rfind('\n');
      if (last != std::string_view::npos) {
        unfinished_.assign(chunk.data() + had + last + 1, chunk.end());
        chunk.resize(had + last + 1);
        return true;
      }
      if (chunk.size() > limits::line_bytes) {
        text_->fail(
            0, fmt::format("a line is longer than the limit of {} MiB", limits::line_bytes >> 20),
            Error::Cause::limit);
      }
    }
  }

  void take(NumberLines& chunk) {
    std::span<Point> numbers = chunk.numbers();
    for (const NumberLines::Line& line : chunk.lines()) {
      ++line_;
      const bool is_last = &line == &chunk.lines().back();
      take_row({line_, chunk.text_of(line), numbers.first(line.numbers),
                is_last && chunk.ends_mid_line()});
      numbers = numbers.subspan(line.numbers);
    }
  }

 private:
  void take_row(const TableRow& row) {
    if (row.line <= header_lines_ || std::ranges::binary_search(skipped_, row.line)) return;
    LineType type = LineType::content;
    if (row.numbers.empty()) {
      if (row.text.find('\0') != std::string_view::npos) {
        text_->fail(row.line, "this line is not text: the file is damaged");
      }
      type = line_type(row.text, layout_->splitting.hash_is_text);
    }
    if (type == LineType::content && !layout_->titles.empty() &&
        (row.numbers.empty() || row.numbers.size() != layout_->width) &&
        std::ranges::count(layout_->titles, title_pattern(row.text, layout_->numeric)) > 0) {
      type = LineType::blank;
    }
    if (type == LineType::blank) builder_->add_blank_line();
    if (type == LineType::content) builder_->add_row(row);
  }

  Input* text_;
  const Layout* layout_;
  RowBuilder* builder_;
  std::uint64_t header_lines_;
  std::vector<std::uint64_t> skipped_;
  std::string unfinished_;
  std::uint64_t line_ = 0;
};

}  // namespace

Cells split_row(std::string_view text, const Layout& layout, bool is_continuation) {
  Cells row = split(text, layout.splitting);
  if (layout.label_column && *layout.label_column < row.cells.size() && !is_continuation) {
    row.label = std::exchange(row.cells[*layout.label_column], "");
  }
  return row;
}

void read_table(Input& text, const Layout& layout, const ReadContext& context,
                const StructureHandler& handler) {
  const auto builder = layout.shape == Layout::Shape::matrix
                           ? matrix_builder(text, layout, handler)
                           : list_builder(text, layout, context, handler);
  TableReader reader(text, layout, context, *builder);
  const std::string separators = number_separators(layout);
  // One thread at a time reads, and one builds, so more than a few would only wait. Structures that
  // end in mid-file are checked inside the pipeline, by one thread, while the others parse on.
  constexpr unsigned most_workers = 4;
  const bool is_small = text.size().value_or(4 * chunk_bytes) < 4 * chunk_bytes;
  Pipeline pipeline{.workers = is_small || separators.empty()
                                   ? 1
                                   : std::min(thread_count(context.execution), most_workers)};
  std::vector<NumberLines> chunks(pipeline.slots());
  std::uint64_t taken = 0;
  pipeline.fetch = [&](unsigned slot) { return reader.fetch(chunks[slot].text()); };
  pipeline.work = [&](unsigned slot, unsigned) { chunks[slot].parse(separators); };
  pipeline.finish = [&, size = text.size()](unsigned slot) {
    reader.take(chunks[slot]);
    taken += chunks[slot].text().size();
    if (size)
      report_progress(context.execution, "reading",
                      static_cast<double>(taken) / static_cast<double>(*size));
  };
  pipeline.run(context.execution);
  builder->finish();
}

}  // namespace fano::detail
