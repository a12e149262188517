#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail {

/// Sees lists and records in tokens, however a language spells them: [1, 2], vec![1, 2],
/// new int[]{1, 2} and List.of(1, 2) are one list, and {id: 1}, {id = 1} and Card(id=1) one record.
class Literals {
 public:
  using Run = Brackets::Run;
  using Runs = std::vector<Run>;
  using Fields = std::vector<Brackets::Field>;

  /// The depth of a record that is neither a symbol nor a card, and of whatever holds one.
  static constexpr int mixed = 1000;

  explicit Literals(const Brackets& text) : text_(&text) {}

  /// The brackets that hold the items of a list or record.
  [[nodiscard]] std::optional<std::uint32_t> group_of(Run value) const;
  /// The word that stands just before a group, on its line.
  [[nodiscard]] std::string_view callee(std::uint32_t group) const;

  /// Empty unless the value is a record. Throws Error if it has a key twice.
  [[nodiscard]] Fields fields(Run value) const;
  /// The items of a list, or the symbols of a record that is a card. Throws Error for anything
  /// else.
  [[nodiscard]] Runs items(Run value, std::string_view what) const;
  /// The list that is the value, or that it holds as a card.
  [[nodiscard]] std::optional<std::uint32_t> list_of(Run value) const;

  /// 0 for a symbol, 1 for a card, 2 for a list with a card in it, and so on.
  [[nodiscard]] int depth(Run value) const;

  /// The field that a record gives as its blocks, if any.
  [[nodiscard]] const Run* blocks_field(const Fields& record) const;

 private:
  [[nodiscard]] Run without_conversions(Run value) const;
  [[nodiscard]] bool names_a_type(Run lead, std::uint32_t group) const;
  [[nodiscard]] std::optional<Brackets::Field> as_field(Run item, bool in_parentheses) const;
  [[nodiscard]] Runs symbol_lists(const Fields& record) const;
  [[nodiscard]] std::optional<Run> after_label(std::uint32_t group) const;

  const Brackets* text_;
};

/// Whether a key names where or how something is drawn, so that its lists are no cards.
[[nodiscard]] bool is_key_of_appearance(std::string_view key);

}  // namespace fano::detail
