#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/detail/io/input.hpp"
#include "fano/formats/detail/io/output.hpp"
#include "fano/formats/detail/structure.hpp"

namespace fano::detail {

/// One format. Its file defines a constant of this type, and format_table.cpp lists them all.
struct Format {
  struct Holds {
    bool many = false;  ///< more than one design in a file
    bool names = false;
    bool loose_ends = false;  ///< points in no block, and empty blocks
    bool repeats = false;     ///< a point twice in a block
    bool classes = false;
    bool squares = false;
  };

  std::string_view name;
  /// Each with its dot, and separated by spaces.
  std::string_view extensions;
  Holds holds;
  /// Whether a file that starts so is in this format; null if only a name or option can tell.
  /// `named` says that the file's extension is one of ours, which settles a doubtful case.
  bool (*recognises)(std::string_view start, bool named);
  /// The likeliest reading first. They may refer to the arguments.
  std::vector<Reading> (*readings)(Input& text, const ReadContext& context);
  void (*write)(std::span<const Outgoing> designs, Output& output, const Execution& execution);
};

/// Format::readings for a format that is not open to interpretation.
template <void (*read)(Input&, const StructureHandler&)>
std::vector<Reading> read_by(Input& text, const ReadContext& /*context*/) {
  return {Reading{[&text](const StructureHandler& handler) { read(text, handler); }}};
}

extern const Format blocks_format, csv_format, matrix_format, orbiter_format, gap_format,
    json_format, sage_format, magma_format, xml_format, mtx_format, alist_format, graph6_format,
    sparse6_format, dimacs_format;

[[nodiscard]] std::span<const Format* const> all_formats();

/// "blocks, csv, ... or alist".
[[nodiscard]] std::string format_names();

/// Throws Error, listing the formats, if there is none of that name.
[[nodiscard]] const Format& format_named(std::string_view name);

/// By content; a table is what no other format recognises.
[[nodiscard]] const Format& format_of(Input& text);

/// By `name` if one is given, else by the extension of `path`, else blocks.
[[nodiscard]] const Format& output_format(std::string_view name, std::string_view path);

}  // namespace fano::detail
