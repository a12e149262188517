// What all formats of designs share: the structures that readers hand on, the table of formats, the
// numbering of named points, and the fast writer of block lists.
//
// A file holds Documents, such as the members of an archive or the sheets of a workbook. A document
// can often be understood in several ways, for instance with or without a header. So a reader
// offers each way as a Reading, and judges none. A reading yields Structures, one for each design.
// The jobs then choose among the readings, and have formats/audit check the choice.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/labels.hpp"
#include "fano/core/memory/memory.hpp"
#include "fano/formats/audit/audit.hpp"
#include "fano/formats/read_options.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::design_formats {

/// Parallel classes, each as the indices of its blocks.
using Classes = std::vector<std::vector<std::uint64_t>>;

/// One design, or one set of Latin squares, as its file lays it out: each row is a block of
/// `design`, whatever rows turn out to mean.
struct Structure {
  Design design{};
  Labels labels{};
  /// Parallel classes of rows, where the file gives them.
  Classes classes{};
  Rows rows = Rows::blocks;
  /// The format does not settle `rows`: the other way round is right if it gives a stronger
  /// verdict.
  bool either_way = false;
  /// The rows are those of Latin squares, all of one length, one square after another.
  bool squares = false;
  /// The rows went to ReadContext::spill, and `design` has only the last few.
  bool spilled = false;
  FileEnd end = FileEnd::whole;
  /// What the file says that it is.
  enum class Claim : std::uint8_t { none, projective_plane, affine_plane, design };
  Claim claim = Claim::none;
  std::vector<Message> warnings{};
  /// What was passed over since the structure before it; for the last, up to the end of the file.
  std::vector<SetAside> set_aside{};
  /// Of Claim::design.
  std::optional<std::uint64_t> claimed_t{}, claimed_lambda{};
  /// For the audit: what a table's layout left out, and how much was guessed.
  std::optional<audit::Leftovers> leftovers{};
  audit::Guesswork guesswork{};
  /// The rows of a Hadamard matrix, in + and -, if `design` was made from one.
  std::vector<std::string> signs{};
};

using StructureHandler = std::function<void(Structure&&)>;

/// One way to understand a file.
struct Reading {
  /// Hands over the file's structures in order. It can be called again only if it has rivals.
  std::function<void(const StructureHandler&)> read;
  /// The guesses behind it that a user should hear of.
  std::vector<Message> guesses{};
  /// This reading is too far-fetched to explain a broken file, and may be taken only if it is
  /// valid.
  bool only_if_valid = false;
  /// Set if this reading is as likely as the first. It tells the user which option chooses between
  /// them.
  Message deciding_advice{};
  /// It uses the same cells as the first reading, so a whole design needs no advice.
  bool uses_same_cells = false;
  /// Only of a table, and if the context asks for them.
  FirstRows first_rows{};
};

/// Takes the ways to read the next part of a file, the likeliest first. Most files are one part; a
/// long table of many designs is several, so that it need not be held whole.
using PartHandler = std::function<void(const std::vector<Reading>&)>;

struct ReadContext {
  ReadOptions options{};
  Execution execution{};
  /// The caller wants Latin squares.
  bool expect_squares = false;
  /// If set, gives the sink for a list of blocks that is too long to be worth holding.
  std::function<BlockSink&()> spill{};
  /// The text is a sheet of a workbook or another table that we wrote out, so its commas are no
  /// guess.
  bool is_sheet = false;
  /// If set, a table's structures come with its first rows. It is told of those in the likeliest
  /// reading as soon as they are known, so that they can be shown if the table is refused.
  std::function<void(const FirstRows&)> on_first_rows{};
};

/// One text to read: a file, a member of an archive, or a sheet of a workbook.
struct Document {
  /// Its name in messages.
  std::string name;
  std::string format;
  /// Reads it, and can be called only once. It refers to the text and the context.
  std::function<void(const PartHandler&)> read;
  /// What was noted about the file around it. Its first structure gets these.
  std::vector<Message> warnings{};
  std::vector<SetAside> set_aside{};
};

/// The document of a text. Its format is the one that the options name, else the one that owns the
/// file's extension, else the one that the text starts like. Throws Error for an unknown format
/// name.
[[nodiscard]] Document document_of(text::Input& text, const ReadContext& context);

/// A design to be written, with all that a format may want to say about it.
struct DesignToWrite {
  const BlockSource* blocks = nullptr;
  /// Points with no typed names or numbers are numbered as the format has it, or from 0.
  const Names* points = nullptr;
  /// The labels of the blocks. Null if they have none, or only numbers that count from 0 or 1.
  const Names* labels = nullptr;
  const Classes* classes = nullptr;
  bool squares = false;
  /// The blocks are the rows of a Hadamard matrix, with the point 0 for 1 and the point 1 for -1.
  /// A format that holds squares can write them.
  bool are_signs = false;

  /// What JSON also says of a design that was generated: its kind, with a plane's order or whether
  /// a deck is proved largest; or that its one block is a difference set.
  std::string_view kind{};
  std::optional<std::uint64_t> order{};
  std::optional<bool> proved_largest{};
  bool is_difference_set = false;
  /// Automorphisms, by which a format may leave out all but one block of each orbit.
  std::span<const std::vector<Point>> generators{};
};

/// Whether the points have names or numbers of the user's that differ from 0, 1, 2, ...
[[nodiscard]] bool has_own_names(const DesignToWrite& design);

/// Whether any point has a name that is not a plain number.
[[nodiscard]] bool has_words(const Names& names);

/// One format. Its file defines a constant of this type, and format_table.cpp lists them all.
struct Format {
  /// What the format can express, so that a caller can warn of what would be lost.
  struct Holds {
    bool many = false;  ///< more than one design in a file
    bool names = false;
    bool loose_ends = false;  ///< points in no block, and empty blocks
    bool repeats = false;     ///< a point twice in a block
    bool classes = false;
    bool squares = false;
    bool labels = false;  ///< of blocks
  };

  std::string_view name;
  /// Its extensions, each with its dot, and separated by spaces.
  std::string_view extensions;
  Holds holds;
  /// Whether the first words of a file are this format's signature or header. Null for tables and
  /// programs, which have none.
  bool (*recognises)(std::string_view start);
  void (*read)(text::Input& text, const ReadContext& context, const PartHandler& on_part);
  void (*write)(std::span<const DesignToWrite> designs, text::Output& output,
                const Execution& execution);
};

/// Format::read for a format that is not open to interpretation.
template <void (*read)(text::Input&, const StructureHandler&)>
void read_by(text::Input& text, const ReadContext& /*context*/, const PartHandler& on_part) {
  on_part({Reading{[&text](const StructureHandler& handler) { read(text, handler); }}});
}

[[nodiscard]] std::span<const Format* const> all_formats();

/// "blocks, csv, ... or alist".
[[nodiscard]] std::string format_names();

/// Throws Error, listing the formats, if there is none of that name.
[[nodiscard]] const Format& format_named(std::string_view name);

/// The format to write: by `name` if one is given, else by the extension of `path`, else blocks.
/// Throws Error for an unknown name, or an extension such as .xlsx that promises what we cannot
/// write.
[[nodiscard]] const Format& output_format(std::string_view name, std::string_view path);
/// The same, but throws Error unless the format holds any number of designs.
[[nodiscard]] const Format& format_for_many(std::string_view name, std::string_view path);

/// The spelling that all forms of a name share when case is ignored: "Dog" is "dog", and "07" and
/// "7.0" are "7".
[[nodiscard]] std::string loose_key(std::string_view name);

/// Stores `typed` as the names. If they are numbers that count up by one, it stores only the first.
void set_names(Names& names, std::vector<std::string> typed);

/// The same, but only if there are `count` of them and no two are alike. Returns whether so.
bool set_distinct_names(Names& names, std::uint64_t count, std::vector<std::string> typed);

/// Numbers the points of a file 0, 1, ... in the order in which it first names them.
class PointNamer {
 public:
  /// Numbers below this are looked up in a table, and the rest like any other name.
  static constexpr std::uint32_t small_number = 10'000'000;

  explicit PointNamer(bool ignore_case = false) : ignore_case_(ignore_case) {}

  [[nodiscard]] std::uint64_t size() const noexcept { return numbers_.size(); }

  /// Whether a name spelt just so has been seen.
  [[nodiscard]] bool knows(std::string_view name) const;

  [[nodiscard]] std::string name_of(Point point) const;

  /// Replaces each number, which must be below small_number, by its point. New numbers get new
  /// points.
  void convert(std::span<Point> numbers);

  /// The same for a whole design at once, in parallel, before any other point is named. Returns
  /// false, and changes nothing, if some number is not below small_number.
  bool convert_all(std::span<Point> numbers, const Execution& execution);

  /// The point of that name, which is a new one if no spelling of the name has been seen.
  Point of_name(std::string_view name);

  /// Hands over the names, and starts afresh. If all are numbers, `flat` is renumbered to follow
  /// their order.
  void finish(FlatBlocks& flat, Names& names, const Execution& execution);
  /// The same, where the blocks have gone and cannot be renumbered.
  void finish(Names& names);

  /// A sentence on the spellings that ignoring case has merged, or nothing. Forgets them.
  Message take_merge_warning();

 private:
  Point add(std::uint32_t number, std::string_view spelling);
  [[nodiscard]] std::vector<Point> in_numeric_order() const;
  void hand_over(Names& names, const std::vector<Point>& order);

  bool ignore_case_;
  std::vector<Point> by_number_;  // for each small number, its point plus 1, or 0 if it has none
  std::unordered_map<std::string, Point> by_key_;       // by the key that all spellings share
  std::unordered_map<std::string, Point> by_spelling_;  // a cache, which saves making the key
  std::vector<std::uint32_t> numbers_;                // for each point; small_number if it has none
  std::unordered_map<Point, std::string> spellings_;  // as first typed, unless a plain number
  std::vector<Message> merges_;
};

/// How a format spells a list of blocks. A block is `open`, its points with `separator` between
/// them, and `close`. `between` stands between two blocks.
struct BlockStyle {
  std::string_view open{};
  /// At most 8 bytes.
  std::string_view separator = " ";
  std::string_view close = "\n";
  std::string_view between{};
  std::uint64_t first_number = 0;
  /// The points as they are to appear; empty for numbers.
  std::vector<std::string> names{};
};

/// Sets the style's numbers, or its names with `escape` applied, from those of the design.
void use_names(BlockStyle& style, const DesignToWrite& design,
               const std::function<std::string(std::string_view)>& escape);

/// Writes the blocks in that style. It formats in parallel and writes in order, in memory that does
/// not grow with the output. Throws Error if the output does, or if it is stopped.
void write_blocks(const BlockSource& source, const BlockStyle& style, text::Output& output,
                  const Execution& execution);

/// The rows of Latin squares, with the `open`, `close` and `between` of `around` for each square.
void write_squares(const BlockSource& rows, const BlockStyle& style, const BlockStyle& around,
                   text::Output& output, const Execution& execution);

/// A copy in memory, for formats that demand order. Each block is sorted, and the blocks are in
/// dictionary order, with shorter ones first if `by_size`. The classes are renumbered to match.
/// Throws Error if the memory cannot hold it.
struct OrderedCopy {
  OrderedCopy(const DesignToWrite& original, bool by_size, const Execution& execution);

  Design design;
  Classes classes;
};

}  // namespace fano::detail::design_formats

// Each format is defined by the subject that reads and writes it.

namespace fano::detail::tables {
extern const design_formats::Format blocks_format, csv_format, matrix_format;
}  // namespace fano::detail::tables

namespace fano::detail::research_formats {
extern const design_formats::Format orbiter_format, gap_format, json_format, sage_format,
    magma_format, xml_format, mtx_format, alist_format, graph6_format, sparse6_format,
    dimacs_format, orbits_format;
}  // namespace fano::detail::research_formats
