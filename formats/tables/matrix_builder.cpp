
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/row_builder.hpp"

namespace fano::detail {
namespace {

class MatrixBuilder final : public RowBuilder {
 public:
  MatrixBuilder(const Input& input, const Layout& layout, const StructureHandler& handler)
      : input_(&input), layout_(&layout), handler_(&handler) {}

  std::string add_row(const TableRow& row) override {
    if (lines_.size() == layout_->declared_rows) hand_over();
    std::string comment;
    const bool labelled = layout_->label_column || layout_->splitting.label_prefix;
    std::optional<std::uint64_t> columns;
    if (!labelled && !layout_->sparse) columns = read_plain(row.text);
    if (!columns) {
      flat_.points.resize(flat_.offsets.back());
      const Cells cells = split_row(row.text, *layout_);
      columns = read_cells(cells, row.line);
      comment = cells.comment;
      if (labelled)
        row_names_.push_back(cells.label.empty() ? std::to_string(lines_.size() + 1) : cells.label);
    }
    flat_.end_block();
    check_width(*columns, row);
    lines_.push_back(row.line);
    return comment;
  }

  void add_blank_line() override {
    if (layout_->declared_rows == 0 && layout_->blank_lines == BlankLines::separate_designs)
      hand_over();
  }

  void finish() override {
    if (layout_->declared_rows > lines_.size() && !lines_.empty()) {
      input_->fail(
          lines_.back(),
          fmt::format("the file is cut off: it declares {} rows, and the last matrix has {}",
                      layout_->declared_rows, lines_.size()));
    }
    hand_over();
  }

 private:
  // Nothing but 0 and 1, packed or with one separator between them.
  std::optional<std::uint64_t> read_plain(std::string_view text) {
    text = trimmed(text);
    const std::size_t step = layout_->packed ? 1 : 2;
    const char separator = text.size() > 1 ? text[1] : ' ';
    if (step == 2 && separator != ' ' && separator != ',' && separator != '\t') return std::nullopt;
    Point column = 0;
    for (std::size_t at = 0; at < text.size(); at += step, ++column) {
      if (step == 2 && at > 0 && text[at - 1] != separator) return std::nullopt;
      if (text[at] == '0') continue;
      if (text[at] != '1') return std::nullopt;
      flat_.points.push_back(column);
    }
    return step == 2 && text.size() % 2 == 0 ? std::nullopt : std::optional(column);
  }

  std::uint64_t read_cells(const Cells& row, std::uint64_t line) {
    Point column = 0;
    const auto add = [&](std::string_view cell) {
      const auto mark = as_mark(cell);
      if (!mark) {
        input_->fail(line,
                     fmt::format("expected 0, 1 or a cross in column {} of the matrix, found {}",
                                 column + 1, in_quotes(cell)));
      }
      if (*mark) flat_.points.push_back(column);
      ++column;
    };
    const std::size_t first = layout_->label_column ? *layout_->label_column + 1 : 0;
    for (std::size_t i = first; i < row.cells.size(); ++i) {
      const std::string_view cell = row.cells[i];
      if (layout_->packed) {
        for (std::size_t at = 0; at < cell.size(); ++at) add(cell.substr(at, 1));
      } else if (!cell.empty() || column > 0 || layout_->sparse) {
        add(cell);
      }
    }
    return column;
  }

  void check_width(std::uint64_t columns, const TableRow& row) {
    const std::uint64_t declared =
        layout_->declared_columns > 0 ? layout_->declared_columns : layout_->column_names.size();
    if (layout_->sparse) {
      flat_.point_count =
          std::max({flat_.point_count, columns, std::uint64_t{layout_->column_names.size()}});
      return;
    }
    if (lines_.empty()) flat_.point_count = declared > 0 ? declared : columns;
    if (columns == flat_.point_count) return;
    const bool cut_off = row.ends_mid_line && columns < flat_.point_count;
    input_->fail(row.line,
                 fmt::format("{}this row of the matrix has {}, and {} has {}",
                             cut_off ? "the file is cut off: " : "", counted(columns, "column"),
                             lines_.empty() ? "its header" : fmt::format("line {}", lines_[0]),
                             flat_.point_count));
  }

  void hand_over() {
    if (lines_.empty()) return;
    Structure structure{.design = Design(std::exchange(flat_, {})),
                        .rows = layout_->rows.value_or(Rows::points),
                        .either_way = !layout_->rows};
    set_distinct_names(structure.labels.points, structure.design.point_count(),
                       layout_->column_names);
    set_names(structure.labels.blocks, std::exchange(row_names_, {}));
    structure.labels.blocks.lines = std::exchange(lines_, {});
    (*handler_)(std::move(structure));
  }

  const Input* input_;
  const Layout* layout_;
  const StructureHandler* handler_;
  FlatBlocks flat_;
  std::vector<std::uint64_t> lines_;
  std::vector<std::string> row_names_;
};

}  // namespace

std::unique_ptr<RowBuilder> matrix_builder(const Input& input, const Layout& layout,
                                           const StructureHandler& handler) {
  return std::make_unique<MatrixBuilder>(input, layout, handler);
}

}  // namespace fano::detail
