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
      splitting.characters || splitting.label_prefix || layout.label_column.value_or(0) > 0 ||
      !layout.remark_columns.empty()) {
    return "";
  }
  return splitting.separators + (splitting.spaces == Spaces::separate ? " \t" : "");
}

class TableReader {
 public:
  /// What it passes over goes to `set_aside` in time for the structure that it belongs to.
  TableReader(Input& text, const Layout& layout, const ReadOptions& options, RowBuilder& builder,
              std::vector<SetAside>& set_aside)
      : text_(&text),
        layout_(&layout),
        options_(&options),
        builder_(&builder),
        set_aside_(&set_aside) {}

  void finish() {
    pass_on_set_aside();
    builder_->finish();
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
      ++place_;
      const bool is_last = &line == &chunk.lines().back();
      take_row({layout_->line_at(place_), chunk.text_of(line), numbers.first(line.numbers),
                is_last && chunk.ends_mid_line()});
      numbers = numbers.subspan(line.numbers);
    }
  }

 private:
  [[nodiscard]] std::optional<SetAside::Reason> reason_to_skip(const TableRow& row) const {
    if (row.line <= options_->header_lines.value_or(0)) return SetAside::Reason::header;
    if (const auto found = layout_->skipped.find(place_); found != layout_->skipped.end())
      return found->second;
    if (!row.numbers.empty()) return std::nullopt;
    if (row.text.find('\0') != npos)
      text_->fail(row.line, "this line is not text: the file is damaged");
    const LineType type = line_type(row.text, layout_->splitting.hash_is_text);
    if (type == LineType::blank) return SetAside::Reason::blank;
    if (type == LineType::comment && !options_->strict) return SetAside::Reason::comment;
    return std::nullopt;
  }

  void take_row(const TableRow& row) {
    std::optional<SetAside::Reason> reason = reason_to_skip(row);
    after_blank_ |= reason == SetAside::Reason::blank;
    if (!reason && !layout_->titles.empty() && row.numbers.size() != layout_->width) {
      const auto title = layout_->titles.find(title_pattern(row.text, layout_->numeric));
      if (title != layout_->titles.end()) reason = title->second;
      after_blank_ |= reason.has_value();
    }
    if (reason) {
      since_last_row_.push_back(set_aside_as(*reason, row.line, row.text));
      return;
    }
    if (std::exchange(after_blank_, false) && rows_ > 0) {
      builder_->add_blank_line();
      if (layout_->blank_lines != BlankLines::nothing)
        std::erase_if(since_last_row_,
                      [](const SetAside& part) { return part.reason == SetAside::Reason::blank; });
    }
    if (layout_->stacked_rows > 0 && rows_ % layout_->stacked_rows == 0) builder_->finish();
    ++rows_;
    const std::string comment = builder_->add_row(row);
    if (!comment.empty())
      since_last_row_.push_back(set_aside_as(SetAside::Reason::comment, row.line, comment));
    if (!since_last_row_.empty()) pass_on_set_aside();
  }

  void pass_on_set_aside() {
    std::ranges::move(since_last_row_, std::back_inserter(*set_aside_));
    since_last_row_.clear();
  }

  Input* text_;
  const Layout* layout_;
  const ReadOptions* options_;
  RowBuilder* builder_;
  std::vector<SetAside>* set_aside_;
  std::vector<SetAside> since_last_row_;
  std::string unfinished_;
  std::uint64_t place_ = 0;
  std::uint64_t rows_ = 0;
  bool after_blank_ = false;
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
  std::vector<SetAside> set_aside;
  const StructureHandler with_set_aside = [&](Structure&& structure) {
    std::ranges::move(std::exchange(set_aside, {}), std::back_inserter(structure.set_aside));
    handler(std::move(structure));
  };
  const auto builder = layout.shape == Layout::Shape::matrix
                           ? matrix_builder(text, layout, with_set_aside)
                           : list_builder(text, layout, context, with_set_aside);
  TableReader reader(text, layout, context.options, *builder, set_aside);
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
  reader.finish();
}

}  // namespace fano::detail
