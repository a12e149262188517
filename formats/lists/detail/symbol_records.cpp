#include "fano/formats/lists/detail/symbol_records.hpp"

#include <algorithm>
#include <array>

#include "fano/core/messages/messages.hpp"

namespace fano::detail {
namespace {

// The surest first. An "id" may only count the places on a card.
constexpr std::array<std::string_view, 19> naming_keys{
    "name", "symbol", "label", "title",    "emoji",     "icon", "image", "img", "picture", "file",
    "src",  "url",    "path",  "symbolid", "symbol_id", "text", "value", "id",  "index"};

std::ptrdiff_t rank_of_key(const Brackets::Field& field) {
  return std::ranges::find(naming_keys, lower_case(field.name)) - naming_keys.begin();
}

}  // namespace

std::string SymbolRecords::name_of(Brackets::Run symbol, const Literals::Fields& record) {
  if (key_.empty()) {
    const auto best = std::ranges::min_element(record, {}, rank_of_key);
    if (record.size() > 1 && rank_of_key(*best) == std::ssize(naming_keys))
      text_->fail_expecting(symbol, R"(a symbol with a "name", an "image" or an "id")");
    key_ = best->name;
  }
  const Brackets::Run* const value = find_field(record, key_);
  if (value == nullptr || value->empty() || text_->text(value->first) == "null")
    text_->fail_expecting(symbol, fmt::format("a symbol with its {}", in_quotes(key_)));
  std::string name = text_->name(*value);
  for (const Brackets::Field& field : record) {
    if (field.name == key_ || rank_of_key(field) == std::ssize(naming_keys)) continue;
    OtherKey& other = others_[field.name];
    const std::string given = text_->name(field.value);
    ++other.uses;
    other.values.insert(given);
    if (other.first_value.try_emplace(name, given).first->second == given) continue;
    if (other.exceptions.empty()) other.first_exception = symbol.first;
    other.exceptions.emplace(name, given);
  }
  return name;
}

void SymbolRecords::check_keys_agree() const {
  for (const auto& [key, other] : others_) {
    if (other.exceptions.empty() || 3 * other.exceptions.size() > other.first_value.size() ||
        other.values.size() == other.uses)
      continue;
    const auto& [name, value] = *other.exceptions.begin();
    text_->fail(other.first_exception,
                fmt::format("the symbol {} has {} as its {} in one place and {} in another",
                            in_quotes(name), in_quotes(other.first_value.at(name)), in_quotes(key),
                            in_quotes(value)));
  }
}

}  // namespace fano::detail
