// The table of formats, and the choice of one for a file. For reading, an option comes first, then
// the file's extension, and then its content. Formats with a signature or a header recognise
// themselves. What is left is a table or a program, which formats/lists tells apart.
#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/lists/lists.hpp"

namespace fano::detail::design_formats {
namespace {

// The formats try to recognise a file in this order, so those with the surest signs come first.
constexpr std::array formats{
    &tables::blocks_format,
    &tables::csv_format,
    &tables::matrix_format,
    &research_formats::orbits_format,
    &research_formats::mtx_format,
    &research_formats::xml_format,
    &research_formats::gap_format,
    &research_formats::magma_format,
    &research_formats::json_format,
    &research_formats::sage_format,
    &research_formats::dimacs_format,
    &research_formats::graph6_format,
    &research_formats::sparse6_format,
    &research_formats::orbiter_format,
    &research_formats::alist_format,
};

const Format& input_format(text::Input& text, const ReadOptions& options) {
  if (!options.format.empty()) return format_named(options.format);
  const std::string extension = extension_of(text::unpacked_name(text.name()));
  // One reader takes all tables.
  if (text::is_among(extension, ".csv .tsv .matrix")) return tables::blocks_format;
  // Anything is saved as .txt, MATLAB shares .m with Magma, and .inc is also used for matrices.
  const bool is_shared = text::is_among(extension, ".txt .m .inc");
  for (const Format* format : formats) {
    if (!is_shared && text::is_among(extension, format->extensions)) return *format;
  }
  for (const Format* format : formats) {
    if (format->recognises != nullptr && format->recognises(text.peek(1 << 16))) return *format;
  }
  return lists::format_by_first_structure(text);
}

}  // namespace

std::span<const Format* const> all_formats() { return formats; }

std::string format_names() {
  std::vector<std::string> names;
  for (const Format* format : formats) names.emplace_back(format->name);
  return listed(names, "or");
}

const Format& format_named(std::string_view name) {
  const auto found = std::ranges::find(formats, lower_case(name), &Format::name);
  if (found != formats.end()) return **found;
  refuse_usage(
      Message("expected the format {formats}, found {found}", format_names(), in_quotes(name)));
}

Document document_of(text::Input& text, const ReadContext& context) {
  const Format& format = input_format(text, context.options);
  return {text.name(), std::string(format.name),
          [&](const PartHandler& on_part) { format.read(text, context, on_part); }};
}

const Format& output_format(std::string_view name, std::string_view path) {
  if (!name.empty()) return format_named(name);
  const std::string extension = extension_of(text::unpacked_name(path));
  for (const Format* format : formats) {
    if (text::is_among(extension, format->extensions)) return *format;
  }
  if (text::is_among(extension,
                     ".xlsx .xls .ods .numbers .docx .pdf .png .jpg .svg .html .zst .tar")) {
    refuse_usage(located(path, 0,
                         fmt::format("a design cannot be written as {}; the formats are {}, and "
                                     "spreadsheets open csv",
                                     extension, format_names())));
  }
  return tables::blocks_format;
}

const Format& format_for_many(std::string_view name, std::string_view path) {
  const Format& format = output_format(name, path);
  if (!format.holds.many) {
    refuse_usage(fmt::format("the {} format holds only one design; gap and json hold any number",
                             format.name));
  }
  return format;
}

}  // namespace fano::detail::design_formats
