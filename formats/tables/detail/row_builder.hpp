#pragma once

#include <memory>

#include "fano/formats/tables/detail/layout.hpp"

namespace fano::detail {

struct TableRow {
  std::uint64_t line;
  std::string_view text;
  /// Its cells, if they are all plain numbers and have been read already. The builder may change
  /// them.
  std::span<Point> numbers;
  bool ends_mid_line;
};

/// Gathers the rows of a table into structures, and hands each on when it is whole.
class RowBuilder {
 public:
  RowBuilder() = default;
  RowBuilder(const RowBuilder&) = delete;
  RowBuilder& operator=(const RowBuilder&) = delete;
  virtual ~RowBuilder() = default;

  /// A structure is handed on only once the next one starts, so that it gets the lines below it.
  /// Returns a comment that ends the row, if it has one.
  virtual std::string add_row(const TableRow& row) = 0;
  virtual void add_blank_line() = 0;
  virtual void finish() = 0;
};

/// The arguments must outlive the builder.
[[nodiscard]] std::unique_ptr<RowBuilder> list_builder(const Input& input, const Layout& layout,
                                                       const ReadContext& context,
                                                       const StructureHandler& handler);
[[nodiscard]] std::unique_ptr<RowBuilder> matrix_builder(const Input& input, const Layout& layout,
                                                         const StructureHandler& handler);

/// Splits a row, and moves the cell of the label column, if there is one, to its label.
[[nodiscard]] Cells split_row(std::string_view text, const Layout& layout,
                              bool is_continuation = false);

}  // namespace fano::detail
