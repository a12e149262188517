// What readers hand on.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "fano/core/design.hpp"
#include "fano/core/labels.hpp"
#include "fano/formats/read_options.hpp"

namespace fano::detail {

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
  /// The rows went to ReadContext::spill, and `design` is empty.
  bool spilled = false;
  /// The last row ran into the end of the file, with no line break.
  bool ends_mid_line = false;
  /// The file has no final line break, so its last number may be incomplete, wherever that belongs.
  bool may_be_cut_off = false;
  /// What the file says that it is.
  enum class Claim : std::uint8_t { none, projective_plane, affine_plane } claim = Claim::none;
  std::vector<std::string> warnings{};
};

using StructureHandler = std::function<void(Structure&&)>;

/// One way to understand a file.
struct Reading {
  /// Hands over the file's structures in order. It can be called again only if it has rivals.
  std::function<void(const StructureHandler&)> read;
  /// The guesses behind it that a user should hear of.
  std::vector<std::string> guesses{};
  /// Too far-fetched to explain a broken file.
  bool only_if_valid = false;
  /// Set if it is as likely as the first reading: says which option chooses between them.
  std::string deciding_advice{};
};

struct ReadContext {
  ReadOptions options{};
  Execution execution{};
  bool expect_squares = false;
  /// If set, gives the sink for a list of blocks that is too long to be worth holding.
  std::function<BlockSink&()> spill{};
};

/// A design on its way out.
struct Outgoing {
  const BlockSource* blocks = nullptr;
  /// Points with no typed names or numbers are numbered as the format has it, or from 0.
  const Names* points = nullptr;
  const Classes* classes = nullptr;
  bool squares = false;
  /// More members for a JSON object, each followed by a comma.
  std::string json_members{};
};

/// Whether the points have names or numbers of the user's that differ from 0, 1, 2, ...
[[nodiscard]] bool has_own_names(const Outgoing& design);

/// Whether any point has a name that is not a plain number.
[[nodiscard]] bool has_words(const Names& names);

}  // namespace fano::detail
