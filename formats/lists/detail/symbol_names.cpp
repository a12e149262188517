// A symbol that is a record has several fields that could name it, such as "name", "image" and
// "id". We choose one key, by the first record, and use it for all.
//
// The other keys are a check. If "image" follows the name on every card but one, then one of the
// two was mistyped there, and we cannot tell which. A key that varies freely, or is different in
// every record, says nothing about the symbol, and is ignored.
#include "fano/formats/lists/detail/symbol_names.hpp"

#include <algorithm>
#include <array>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::lists {
namespace {

// The keys that may name a symbol, the surest first. An "id" may only count the places on a card.
constexpr std::array<std::string_view, 19> naming_keys{
    "name", "symbol", "label", "title",    "emoji",     "icon", "image", "img", "picture", "file",
    "src",  "url",    "path",  "symbolid", "symbol_id", "text", "value", "id",  "index"};

std::ptrdiff_t rank_of_key(const Value& field) {
  return std::ranges::find(naming_keys, lower_case(field.key)) - naming_keys.begin();
}

// Whether a term can be the name of a point. Two values with no comma between cannot, nor a sum to
// work out, nor a word for what is left out.
bool is_one_point(const brackets::Brackets& text, brackets::Brackets::Run term) {
  static constexpr std::array<std::string_view, 10> no_points{
      "..", "=", ";", "for", "null", "None", "nil", "undefined", "…", "range"};
  bool has_name = false;
  bool has_operator = false;
  bool after_value = false;
  for (std::uint32_t token = term.first; token < term.last; token = text.next(token)) {
    const std::string_view word = text.text(token);
    const brackets::Brackets::Type type = text.type(token);
    const bool is_value =
        type == brackets::Brackets::Type::word || type == brackets::Brackets::Type::string;
    if (std::ranges::count(no_points, word) > 0 || (is_value && after_value)) return false;
    has_name = has_name || (type == brackets::Brackets::Type::word && !text::is_digit(word[0]));
    has_operator = has_operator || (token > term.first && word.find_first_of("+*%:") == 0);
    after_value = is_value && word != "new";
  }
  return has_name || !has_operator;
}

}  // namespace

std::vector<std::string> SymbolNames::on(const Value& card) {
  if (card.kind != Value::Kind::list) text_->fail_expecting(card.run, "a list of points");
  if (!card.is_flat && text_->find(card.inside, "..") < card.inside.last)
    return text_->names_among(card.inside);
  std::vector<std::string> names;
  for (std::uint32_t token = card.inside.first; card.is_flat && token < card.inside.last; ++token)
    names.push_back(of_term({token, token + 1}));
  for (const Value& symbol : card.parts)
    names.push_back(symbol.kind == Value::Kind::record ? of_record(symbol) : of_term(symbol.run));
  return names;
}

std::string SymbolNames::of_term(brackets::Brackets::Run term) const {
  std::string name = text_->name(term);
  const bool is_string =
      term.last == term.first + 1 && text_->type(term.first) == brackets::Brackets::Type::string;
  if (text::trimmed(name).empty() || (!is_string && !is_one_point(*text_, term)))
    text_->fail_expecting(term, "one point between commas");
  return name;
}

std::string SymbolNames::of_record(const Value& record) {
  if (key_.empty()) {
    const auto best = std::ranges::min_element(record.parts, {}, rank_of_key);
    if (record.size() > 1 && rank_of_key(*best) == std::ssize(naming_keys))
      text_->fail_expecting(record.run, R"(a symbol with a "name", an "image" or an "id")");
    key_ = best->key;
  }
  const Value* const value = record.field(key_);
  if (value == nullptr || text_->text(value->run.first) == "null")
    text_->fail_expecting(record.run, Message("a symbol with its {key}", in_quotes(key_)));
  std::string name = text_->name(value->run);
  for (const Value& field : record.parts) {
    if (&field == value || rank_of_key(field) == std::ssize(naming_keys)) continue;
    OtherKey& other = others_[field.key];
    const std::string given = text_->name(field.run);
    ++other.uses;
    other.values.insert(given);
    if (other.first_value.try_emplace(name, given).first->second == given) continue;
    if (other.exceptions.empty()) other.first_exception = record.run.first;
    other.exceptions.emplace(name, given);
  }
  return name;
}

void SymbolNames::check_keys_agree() const {
  for (const auto& [key, other] : others_) {
    if (other.exceptions.empty() || 3 * other.exceptions.size() > other.first_value.size() ||
        other.values.size() == other.uses)
      continue;
    const auto& [name, value] = *other.exceptions.begin();
    text_->fail(
        other.first_exception,
        Message("the symbol {symbol} has {first} as its {key} in one place and {second} in another",
                in_quotes(name), in_quotes(other.first_value.at(name)), in_quotes(key),
                in_quotes(value)));
  }
}

}  // namespace fano::detail::lists
