// The cards that a deck lacks. A full deck is a projective plane, in which any two symbols are on
// exactly one card, so the pairs of symbols that have not met show what the lost cards held.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct CompleteOptions {
  /// The blocks are lines of an affine plane, and not cards.
  bool affine = false;
  bool explain = false;
};

struct CompleteResult {
  using NamedCards = std::vector<std::vector<std::string>>;

  /// Undecided also where a completion was found, and `unique` was not settled.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  std::string file{};
  /// What was found, or why nothing was; an invalid deck's has the verifier's findings.
  Message summary{};
  std::optional<std::uint64_t> order{};
  std::optional<NamedCards> missing{};
  /// Completions that differ only in the names of new symbols count as one.
  std::optional<bool> unique{};
  /// The missing cards that every completion has; empty where that was not settled.
  std::optional<NamedCards> common{};
  /// The names that we gave to symbols which are on no card of the file.
  std::vector<std::string> new_symbols{};
  /// Of a deck with no completion: cards that can be added together.
  std::optional<NamedCards> addable{};
  /// Sentences that follow the cards, and those that `explain` asks for.
  std::vector<Message> remarks{};
  std::vector<Message> explanation{};
  /// On how the file was read.
  Notes notes{};

  /// The summary's first sentences, with no file name.
  Message headline{};
  /// With `missing`: the given cards, and then those.
  std::optional<LabelledDesign> whole{};
};

/// Finds the cards that make a deck a whole plane; they have passed the verifier. That takes about
/// as long as verifying where few cards are lost, and is a search, exponential at worst, where most
/// are. With no deadline it has 10 seconds. Throws Error.
[[nodiscard]] CompleteResult complete_design(const LabelledDesign& deck,
                                             const CompleteOptions& options = {},
                                             const Execution& execution = {});

/// What the command prints, without the notes.
[[nodiscard]] std::string to_text(const CompleteResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const CompleteResult& result);

}  // namespace fano
