// The data in a program, as a tree. values.cpp builds it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail::lists {

/// A piece of a program as data, however its language spells it: [1, 2], vec![1, 2],
/// new int[]{1, 2} and List.of(1, 2) are one list, and {id: 1}, {id = 1} and Card(id=1) one record.
/// What only wraps or labels a list, as Set([1, 2]), (7, [1, 2]) and {id: 7, symbols: [1, 2]} do,
/// is that list.
struct Value {
  /// Anything that is no list or record is a term: a name, a number or code.
  enum class Kind : std::uint8_t { term, list, record };

  /// The depth of a record that is neither a symbol nor a card, and of whatever holds one.
  static constexpr int mixed = 1000;

  /// All of its tokens.
  brackets::Brackets::Run run;
  Kind kind = Kind::term;
  /// 0 for a symbol, 1 for a card, 2 for a list with a card in it, and so on.
  int depth = 0;
  /// The brackets of a list or record, and what is in them. A row of a matrix has its matrix's.
  std::uint32_t group = 0;
  brackets::Brackets::Run inside{};
  /// Each token inside is one symbol, so `parts` is left empty. Most of a large file is such lists.
  bool is_flat = false;
  /// Its name in the record that holds it.
  std::string key{};
  /// The items or fields. Of a term, the groups in it.
  std::vector<Value> parts{};

  [[nodiscard]] std::size_t size() const {
    return is_flat ? inside.last - inside.first : parts.size();
  }
  /// Null if there is no such field.
  [[nodiscard]] const Value* field(std::string_view name) const;
  /// The field that a record gives as its blocks, if any.
  [[nodiscard]] const Value* blocks() const;
};

/// The whole text, as a term. Throws Error if a record has a key twice.
[[nodiscard]] Value value_of(const brackets::Brackets& text);

/// Whether a key names where or how something is drawn, so that its lists are no cards.
[[nodiscard]] bool is_key_of_appearance(std::string_view key);

}  // namespace fano::detail::lists
