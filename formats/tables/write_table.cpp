// Writes the formats blocks, csv and matrix, so that they read back with no option.
//
// The reader of tables guesses, so the writer must give it no cause to guess wrongly. Names that
// could be cut or taken for labels get quotes. Where the shape of a list would mislead, a comment
// at the top says what it is, and read_table.cpp heeds that.
#include "fano/core/threads/threads.hpp"
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {
namespace {

// Letters, digits and a few signs that mean nothing to any reader of tables.
bool is_plain(std::string_view name, std::string_view also = "") {
  const auto is_harmless = [&](char letter) {
    return text::is_digit(letter) || text::is_letter(letter) || text::is_one_of(letter, "-_") ||
           text::is_one_of(letter, also);
  };
  return !name.empty() && name[0] != '-' && std::ranges::all_of(name, is_harmless) &&
         (text::is_ascii(name) ||
          split(name, {.separators = ",;", .spaces = Spaces::are_text}).cells ==
              std::vector{std::string(name)});
}

std::string in_file(std::string cell) {
  std::ranges::replace(cell, break_in_cell, '\n');
  return cell;
}

std::string quoted_name(std::string_view name) {
  const bool loses_apostrophe = name.starts_with('\'') && looks_like_formula(name);
  return in_file(quoted_cell((loses_apostrophe ? "'" : "") + std::string(name)));
}

std::string list_cell(std::string_view name) {
  return is_plain(name, " ") && label_length(name) == 0 ? std::string(name) : quoted_name(name);
}

std::string csv_cell(std::string_view name) {
  return looks_like_formula(name) ? in_file(quoted_cell("'" + std::string(name))) : list_cell(name);
}

// A first column of symbols that are on no other card could be read as the cards' labels. If the
// design has one, this returns a copy with each of those moved to the end of its card.
std::optional<Design> with_private_symbols_last(const BlockSource& source,
                                                const Execution& execution) {
  if (source.block_count() < 2 || source.point_count() <= source.block_count()) return std::nullopt;
  const Design design(source, execution);
  const Design blocks_on = dual(design);
  FlatBlocks flat{.point_count = design.point_count()};
  for (std::uint64_t block = 0; block < design.block_count(); ++block) {
    if (design[block].empty() || blocks_on[design[block][0]].size() > 1) return std::nullopt;
    flat.points.append(design[block].subspan(1));
    flat.add_block(design[block].first(1));
  }
  return Design(std::move(flat));
}

// A first row of names that no other row has may be taken for a title or a header.
bool may_pass_for_header(const design_formats::DesignToWrite& written) {
  if (written.squares || written.points == nullptr || written.points->typed.empty() ||
      written.blocks->block_count() < 2)
    return false;
  const BlockSource& blocks = *written.blocks;
  std::vector<bool> is_in_first(blocks.point_count());
  for (const Point point : blocks.block(0)) is_in_first[point] = true;
  for (std::uint64_t block = 1; block < blocks.block_count(); ++block) {
    if (std::ranges::any_of(blocks.block(block),
                            [&](Point point) -> bool { return is_in_first[point]; }))
      return false;
  }
  return true;
}

// Writes each block after its label, which is treated as one more point. A label that is a number
// gets the word "Card" before it, so that nobody takes it for a symbol.
void write_labelled(const design_formats::DesignToWrite& design, design_formats::BlockStyle style,
                    text::Output& output, const Execution& execution) {
  const BlockSource& blocks = *design.blocks;
  while (style.names.size() < blocks.point_count())
    style.names.push_back(std::to_string(style.first_number + style.names.size()));
  FlatBlocks rows{.point_count = blocks.point_count() + blocks.block_count()};
  for (std::uint64_t block = 0; block < blocks.block_count(); ++block) {
    std::string label = design.labels != nullptr ? (*design.labels)[block] : Names()[block];
    if (text::is_digits(label)) label.insert(0, "Card ");
    rows.points.push_back(static_cast<Point>(style.names.size()));
    rows.add_block(blocks.block(block));
    style.names.push_back(
        is_plain(label) ? label
                        : in_file(quoted_cell((looks_like_formula(label) ? "'" : "") + label)));
  }
  design_formats::write_blocks(Design(std::move(rows)), style, output, execution);
}

// Blank lines go between designs, and between the squares of a set.
template <bool csv>
void write_lists(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                 const Execution& execution) {
  // Two partial decks could also be one broken deck with a gap in it.
  const auto is_partial = [](const design_formats::DesignToWrite& design) {
    return !design.squares &&
           design.blocks->block_count() < std::max<std::uint64_t>(design.blocks->point_count(), 3);
  };
  if (designs.size() > 1 && std::ranges::any_of(designs, is_partial))
    output.write("# " + std::to_string(designs.size()) + " designs\n");
  const bool has_labels = std::ranges::any_of(designs, &design_formats::DesignToWrite::labels);
  if (has_labels) output.write("# labelled rows\n");
  if (!designs.empty() && may_pass_for_header(designs[0])) output.write("# no header\n");
  for (const design_formats::DesignToWrite& design : designs) {
    if (&design != designs.data()) output.write("\n");
    design_formats::BlockStyle style;
    // With no comma in sight, a space in a name would be taken to separate.
    const bool has_commas = design.blocks->incidence_count() > design.blocks->block_count();
    design_formats::use_names(style, design, [&](std::string_view name) {
      if (!has_commas && is_plain(name, " ") && !is_plain(name)) return quoted_name(name);
      return csv ? csv_cell(name) : list_cell(name);
    });
    const bool words_suffice =
        std::ranges::all_of(style.names, [](const auto& name) { return is_plain(name); });
    style.separator = csv ? "," : words_suffice ? " " : ", ";
    if (design.squares) {
      design_formats::write_squares(*design.blocks, style, {.close = "", .between = "\n"}, output,
                                    execution);
    } else if (has_labels) {
      write_labelled(design, style, output, execution);
    } else {
      const std::optional<Design> turned = with_private_symbols_last(*design.blocks, execution);
      design_formats::write_blocks(turned ? *turned : *design.blocks, style, output, execution);
    }
  }
}

void write_matrix(std::span<const design_formats::DesignToWrite> designs, text::Output& output,
                  const Execution& execution) {
  for (const design_formats::DesignToWrite& design : designs) {
    if (&design != designs.data()) output.write("\n");
    require_memory(2 * sizeof(Point) * design.blocks->incidence_count(), "writing a matrix");
    const Design rows = dual(Design(*design.blocks, execution));
    const bool labelled = design.points != nullptr && !design.points->typed.empty();
    std::string row;
    for (std::uint64_t column = 0; column < rows.point_count(); ++column) {
      row += column + 1 < rows.point_count() ? "0 " : "0\n";
    }
    for (std::uint64_t point = 0; point < rows.block_count(); ++point) {
      check_stop(execution);
      report_progress(execution, "writing",
                      static_cast<double>(point) / static_cast<double>(rows.block_count()));
      if (labelled) output.write(quoted_name(design.points->typed[point]) + " ");
      for (const Point block : rows[point]) row[std::size_t{2} * block] = '1';
      output.write(row);
      for (const Point block : rows[point]) row[std::size_t{2} * block] = '0';
    }
  }
}

constexpr design_formats::Format::Holds lists_hold{
    .many = true, .names = true, .repeats = true, .squares = true, .labels = true};

}  // namespace

constinit const design_formats::Format blocks_format{"blocks", ".txt",     lists_hold,
                                                     nullptr,  read_table, write_lists<false>};

constinit const design_formats::Format csv_format{"csv",   ".csv",     lists_hold,
                                                  nullptr, read_table, write_lists<true>};

constinit const design_formats::Format matrix_format{
    "matrix", ".matrix",  {.many = true, .names = true, .loose_ends = true},
    nullptr,  read_table, write_matrix};

}  // namespace fano::detail::tables
