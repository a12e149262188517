#include "fano/formats/detail/format_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "fano/core/detail/wording.hpp"
#include "fano/formats/detail/io/archive.hpp"
#include "fano/formats/detail/text/scanner.hpp"

namespace fano::detail {
namespace {

// Tried in this order, so those with the surest signs come first.
constexpr std::array formats{
    &blocks_format, &csv_format,     &matrix_format,  &mtx_format,   &xml_format,
    &gap_format,    &magma_format,   &json_format,    &sage_format,  &dimacs_format,
    &graph6_format, &sparse6_format, &orbiter_format, &alist_format,
};

std::string extension_of(std::string_view path) {
  return lower_case(std::filesystem::path(unpacked_name(path)).extension().string());
}

bool is_among(std::string_view extension, std::string_view extensions) {
  while (!extensions.empty()) {
    if (take_word(extensions) == extension) return true;
  }
  return false;
}

}  // namespace

std::span<const Format* const> all_formats() { return formats; }

std::string format_names() {
  std::vector<std::string> names;
  for (const Format* format : formats) names.emplace_back(format->name);
  return listed(names, "or");
}

const Format& format_named(std::string_view name) {
  const auto* const found = std::ranges::find(formats, lower_case(name), &Format::name);
  if (found != formats.end()) return **found;
  throw Error(Error::Cause::usage,
              fmt::format("expected the format {}, found {}", format_names(), in_quotes(name)));
}

const Format& format_of(Input& text) {
  const std::string extension = extension_of(text.name());
  const std::string_view start = text.peek(1 << 16);
  for (const Format* format : formats) {
    if (format->recognises != nullptr &&
        format->recognises(start, is_among(extension, format->extensions))) {
      return *format;
    }
  }
  return blocks_format;
}

const Format& output_format(std::string_view name, std::string_view path) {
  if (!name.empty()) return format_named(name);
  const std::string extension = extension_of(path);
  for (const Format* format : formats) {
    if (is_among(extension, format->extensions)) return *format;
  }
  if (is_among(extension, ".xlsx .xls .ods .numbers .docx .pdf .png .jpg .svg .html .zst .tar")) {
    throw Error(Error::Cause::usage,
                located(path, 0,
                        fmt::format("a design cannot be written as {}; the formats are {}, and "
                                    "spreadsheets open csv",
                                    extension, format_names())));
  }
  return blocks_format;
}

}  // namespace fano::detail
