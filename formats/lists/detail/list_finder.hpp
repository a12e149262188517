// Picks the lists of cards out of a program or a JSON file. list_finder.cpp explains how.
#pragma once

#include <vector>

#include "fano/formats/lists/detail/values.hpp"

namespace fano::detail::lists {

using Values = std::vector<const Value*>;

[[nodiscard]] Values parts_of(const Value& list);

/// A list of cards, or of lists of them.
struct FoundDeck {
  Values items{};
  /// The list that has the items, unless they stand alone, such as one in each statement.
  const Value* list = nullptr;
  /// The object or the call of IncidenceStructure(...) that declares the list to be a design.
  const Value* declaration = nullptr;
  /// The number of points or the list of them, if that is declared.
  const Value* points = nullptr;
  /// The field "version", if the declaration is an object in our own format.
  const Value* version = nullptr;
};

/// The designs in a file, and what stands around them.
struct FoundLists {
  std::vector<FoundDeck> decks{};
  /// The decks are the parallel classes of one design, going by their shape.
  bool are_classes = false;
  /// The file is square brackets and their contents, as we write several designs.
  bool is_bare = false;
  std::vector<SetAside> set_aside{};
};

/// The result points into `root`. Throws Error if the text holds no blocks, or if the audit finds
/// that a card could be left out or changed.
[[nodiscard]] FoundLists find_lists(const brackets::Brackets& text, const Value& root);

}  // namespace fano::detail::lists
