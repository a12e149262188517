// The names of the symbols in a list, however a program spells them.
#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "fano/formats/lists/detail/values.hpp"

namespace fano::detail::lists {

/// Names the symbols of one deck: numbers, strings, coordinates, or records such as
/// {"id": 2, "name": "cup"}.
class SymbolNames {
 public:
  explicit SymbolNames(const brackets::Brackets& text) : text_(&text) {}

  /// The names on a card. Throws Error if it is no list, or if a symbol is computed or left out.
  [[nodiscard]] std::vector<std::string> on(const Value& card);

  /// Throws Error if another key, such as "image", follows the names in all but a few places.
  void check_keys_agree() const;

 private:
  struct OtherKey {
    std::map<std::string, std::string> first_value;  // for each name
    std::set<std::string> values;
    std::set<std::pair<std::string, std::string>> exceptions;
    std::uint32_t first_exception = 0;
    std::size_t uses = 0;
  };

  [[nodiscard]] std::string of_term(brackets::Brackets::Run term) const;
  [[nodiscard]] std::string of_record(const Value& record);

  const brackets::Brackets* text_;
  std::string key_;  // the one that names the first record, and so all
  std::map<std::string, OtherKey> others_;
};

}  // namespace fano::detail::lists
