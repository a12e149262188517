// Mending a mistyped deck, by the fewest changes that make it valid.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

struct Change {
  /// A card is dropped if it was typed twice. A split is of a line that holds several cards, and a
  /// join of lines that hold one. Moving line breaks is a join if it leaves fewer cards, and
  /// otherwise a split.
  enum class Action { replace, add, remove, drop, split, join };

  Action action = Action::replace;
  /// 0 where the file has none.
  std::uint64_t line = 0;
  std::string card{};
  /// Empty for an addition, a split or a join. Of a dropped card, all its symbols.
  std::string from{};
  /// Empty for a removal, a drop, a split or a join.
  std::string to{};
  Message message{};
  /// The index of `card` in the deck that was given.
  std::uint64_t block = 0;
  /// The neighbouring cards of the given deck that it replaces, from `block` on; and their names.
  std::vector<std::uint64_t> blocks{};
  std::vector<std::string> block_names{};
  /// What stands in their place if only this change is made. A change to a card that comes of a
  /// split or a join includes that split or join.
  std::vector<std::vector<std::string>> cards{};
};

struct RepairResult {
  /// Undecided unless the changes are proved fewest and `unique` is settled.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  std::string file{};
  /// As messages call it.
  std::string name{};
  Message summary{};
  /// Empty if no repair was found.
  std::optional<std::vector<Change>> changes{};
  bool proved_fewest = false;
  /// Repairs that differ only in the names of new symbols count as one.
  std::optional<bool> unique{};
  /// A few others with as few changes, the likeliest first.
  std::vector<std::vector<Change>> alternatives{};
  /// On how the file was read.
  Notes notes{};
  /// The deck after `changes`.
  std::optional<LabelledDesign> mended{};
};

/// Finds the fewest changes that leave every two cards with `shared` symbols in common: changes of
/// symbols, and splits and joins of cards that are next to each other. The result has passed the
/// verifier. The search is exponential in the changes at worst, and with no deadline it has 10
/// seconds. Throws Error.
[[nodiscard]] RepairResult repair_design(const LabelledDesign& deck, std::uint64_t shared = 1,
                                         const Execution& execution = {});

/// What the command prints, without the notes.
[[nodiscard]] std::string to_text(const RepairResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const RepairResult& result);

}  // namespace fano
