#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "fano/formats/lists/detail/literals.hpp"

namespace fano::detail {

/// Names the symbols of one deck that are records, such as {"id": 2, "name": "cup"}.
class SymbolRecords {
 public:
  explicit SymbolRecords(const Brackets& text) : text_(&text) {}

  /// Its value for the key that names the first symbol. Throws Error if it has none.
  [[nodiscard]] std::string name_of(Brackets::Run symbol, const Literals::Fields& record);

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

  const Brackets* text_;
  std::string key_;
  std::map<std::string, OtherKey> others_;
};

}  // namespace fano::detail
