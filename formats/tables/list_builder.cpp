
#include <numeric>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/row_builder.hpp"

namespace fano::detail {
namespace {

class ListBuilder final : public RowBuilder {
 public:
  ListBuilder(const Input& input, const Layout& layout, const ReadContext& context,
              const StructureHandler& handler)
      : input_(&input),
        layout_(&layout),
        context_(&context),
        handler_(&handler),
        namer_(layout.ignore_case) {}

  std::string add_row(const TableRow& row) override {
    const bool continues = layout_->join_lines && row_is_open_ && is_space(row.text[0]);
    if (!continues && !layout_->transposed) start_row(row.line);
    ends_mid_line_ = row.ends_mid_line;
    if (!row.numbers.empty()) {
      std::span<Point> numbers = row.numbers;
      if (layout_->label_column && !continues) {
        row_names_.push_back(std::to_string(numbers[0]));
        numbers = numbers.subspan(1);
      }
      namer_.convert(numbers);
      flat_.points.append(numbers);
      return {};
    }
    Cells cells = split_row(row.text, *layout_, continues);
    for (const std::size_t column : layout_->remark_columns) {
      if (column < cells.cells.size() && !cells.cells[column].empty())
        remarks_.push_back(
            {row.line, std::exchange(cells.cells[column], ""), SetAside::Reason::remark});
    }
    if (layout_->transposed) {
      add_to_columns(cells, row.line);
      return cells.comment;
    }
    if (!continues && (layout_->label_column || layout_->splitting.label_prefix)) {
      row_names_.push_back(cells.label.empty() ? std::to_string(lines_.size()) : cells.label);
    }
    for (const std::string& cell : cells.cells) {
      if (!cell.empty()) flat_.points.push_back(namer_.of_name(cell));
    }
    return cells.comment;
  }

  void add_blank_line() override {
    end_row();
    if (layout_->shape == Layout::Shape::squares) return;
    if (layout_->blank_lines == BlankLines::parallel_classes) end_class();
    if (layout_->blank_lines != BlankLines::separate_designs) return;
    if (layout_->blank_lines_unseen && lines_.size() < namer_.size()) return;
    is_one_of_several_ = true;
    finish();
  }

  void finish() override {
    end_row();
    if (layout_->transposed) turn_columns_into_rows();
    if (lines_.empty()) return;
    check_declared_sizes();
    check_nothing_is_lost();
    if (layout_->blank_lines == BlankLines::parallel_classes) end_class();
    Structure structure{
        .classes = std::exchange(classes_, {}),
        .spilled = sink_ != nullptr,
        .end = ends_mid_line_ && !layout_->transposed ? FileEnd::in_last_block : FileEnd::whole,
        .set_aside = std::exchange(remarks_, {})};
    if (auto warning = namer_.take_merge_warning(); !warning.empty())
      structure.warnings.push_back(warning);
    if (sink_ != nullptr) {
      pass_to_sink();
      namer_.finish(structure.labels.points);
    } else {
      namer_.finish(flat_, structure.labels.points, context_->execution);
      structure.design = Design(std::exchange(flat_, {}));
    }
    set_names(structure.labels.blocks, std::exchange(row_names_, {}));
    structure.labels.blocks.lines = std::exchange(lines_, {});
    sink_ = nullptr;
    classed_rows_ = 0;
    if (layout_->shape == Layout::Shape::squares) arrange_squares(*input_, structure);
    (*handler_)(std::move(structure));
  }

 private:
  void check_nothing_is_lost() const {
    if (is_one_of_several_ && lines_.size() < 3 && !layout_->blank_lines_told)
      input_->fail(lines_[0],
                   fmt::format("a blank line sets {} apart: say {} if it is all one deck, or {}",
                               counted(lines_.size(), "row"), option_name("blank_lines", "nothing"),
                               option_name("blank_lines", "designs")));
    for (const SetAside& remark : remarks_) {
      if (namer_.knows(remark.text))
        input_->fail(remark.line, fmt::format("{} is a symbol, but stands in a column of remarks",
                                              in_quotes(remark.text)));
    }
  }

  void check_declared_sizes() const {
    const auto& sizes = layout_->declared_sizes;
    if (sizes.empty() || std::ranges::count(sizes, lines_.size()) > 0) return;
    const std::uint64_t largest = std::ranges::max(sizes);
    if (largest <= lines_.size() && std::ranges::count(sizes, namer_.size()) > 0) return;
    input_->fail(lines_.back(), fmt::format("{}its header declares {} rows, and there are {}; "
                                            "{} says how many lines to pass over unread",
                                            largest > lines_.size() ? "the file is cut off: " : "",
                                            largest, lines_.size(), option_name("header_lines")));
  }

  void start_row(std::uint64_t line) {
    end_row();
    row_is_open_ = true;
    lines_.push_back(line);
  }

  void end_row() {
    if (!std::exchange(row_is_open_, false)) return;
    flat_.end_block();
    // Small structures are kept even where they could stream, so that their faults can be shown.
    constexpr std::size_t worth_holding = 1 << 20;
    constexpr std::size_t worth_passing = 1 << 13;
    const std::size_t held = flat_.points.size();
    if (sink_ == nullptr && held > worth_holding && context_->spill &&
        layout_->shape == Layout::Shape::lists &&
        layout_->blank_lines != BlankLines::parallel_classes) {
      sink_ = &context_->spill();
    }
    if (sink_ != nullptr && held > worth_passing) pass_to_sink();
    if (held + lines_.size() > next_memory_check_) {
      next_memory_check_ += next_memory_check_ / 4;
      // The check takes about as much again as is held.
      constexpr std::uint64_t bytes_an_incidence = 4;
      constexpr std::uint64_t bytes_a_row = 32;
      require_memory(bytes_an_incidence * held + bytes_a_row * (lines_.size() + namer_.size()),
                     located(input_->name(), lines_.back(), "checking the file up to here"));
    }
  }

  void pass_to_sink() {
    std::vector<std::uint32_t> sizes(flat_.offsets.size() - 1);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      sizes[i] = static_cast<std::uint32_t>(flat_.offsets[i + 1] - flat_.offsets[i]);
    }
    sink_->accept({flat_.points, sizes, std::span(lines_).last(sizes.size())});
    flat_.offsets.resize(1);
    flat_.points.resize(0);
  }

  void end_class() {
    if (classed_rows_ == lines_.size()) return;
    auto& rows = classes_.emplace_back(lines_.size() - classed_rows_);
    std::iota(rows.begin(), rows.end(), std::exchange(classed_rows_, lines_.size()));
  }

  void add_to_columns(const Cells& row, std::uint64_t line) {
    if (columns_.empty()) first_line_ = line;
    columns_.resize(std::max(columns_.size(), row.cells.size()));
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      if (!row.cells[i].empty()) columns_[i].push_back(namer_.of_name(row.cells[i]));
    }
  }

  void turn_columns_into_rows() {
    std::vector<std::string> names = layout_->column_names;
    std::erase(names, "");
    for (const auto& column : std::exchange(columns_, {})) {
      if (column.empty()) continue;
      flat_.add_block(column);
      lines_.push_back(first_line_);
    }
    if (names.size() == lines_.size()) row_names_ = std::move(names);
  }

  const Input* input_;
  const Layout* layout_;
  const ReadContext* context_;
  const StructureHandler* handler_;
  PointNamer namer_;
  FlatBlocks flat_;
  std::vector<std::uint64_t> lines_;
  std::vector<std::string> row_names_;
  std::vector<SetAside> remarks_;
  Classes classes_;
  std::uint64_t classed_rows_ = 0;
  std::vector<std::vector<Point>> columns_;
  std::uint64_t first_line_ = 0;
  BlockSink* sink_ = nullptr;
  std::uint64_t next_memory_check_ = 1 << 22;
  bool is_one_of_several_ = false;
  bool row_is_open_ = false;
  bool ends_mid_line_ = false;
};

}  // namespace

std::unique_ptr<RowBuilder> list_builder(const Input& input, const Layout& layout,
                                         const ReadContext& context,
                                         const StructureHandler& handler) {
  return std::make_unique<ListBuilder>(input, layout, context, handler);
}

void arrange_squares(const Input& input, Structure& structure) {
  const Design& rows = structure.design;
  auto& lines = structure.labels.blocks.lines;
  if (rows.incidence_count() == 0)
    input.fail(lines.empty() ? 0 : lines[0], "the squares are empty");
  const std::uint64_t width = rows[0].size();
  for (std::uint64_t row = 1; row < rows.block_count(); ++row) {
    if (rows[row].size() == width) continue;
    const bool cut_off = row + 1 == rows.block_count() && rows[row].size() < width;
    input.fail(lines[row], fmt::format("{}expected {} in this row of a Latin square, found {}",
                                       cut_off ? "the file is cut off: " : "",
                                       counted(width, "symbol"), rows[row].size()));
  }
  const bool side_by_side =
      width > rows.block_count() && width % rows.block_count() == 0 && rows.point_count() < width;
  const std::uint64_t order = side_by_side ? rows.block_count() : width;
  if (rows.block_count() % order != 0) {
    input.fail(lines.back(),
               fmt::format("the file is cut off, or holds no Latin squares: rows of {} symbols "
                           "make squares of {} rows, and the last has {}",
                           order, order, rows.block_count() % order));
  }
  if (order == 1 && rows.block_count() > 1)
    input.fail(lines[0], "expected the rows of Latin squares, found one symbol a line");
  structure.squares = true;
  structure.labels.blocks.typed.clear();
  if (!side_by_side) return;
  FlatBlocks flat{.point_count = rows.point_count()};
  const std::vector<std::uint64_t> row_lines = std::exchange(lines, {});
  for (std::uint64_t first = 0; first < width; first += order) {
    for (std::uint64_t row = 0; row < order; ++row) {
      flat.add_block(rows[row].subspan(first, order));
      lines.push_back(row_lines[row]);
    }
  }
  structure.design = Design(std::move(flat));
}

}  // namespace fano::detail
