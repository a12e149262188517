#include "fano/formats/lists/detail/literals.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail {

namespace {

// The arguments of these are not the items of their lists.
bool is_computed(std::string_view callee) {
  return callee == "range" || callee == "Range" || callee == "seq";
}

}  // namespace

bool is_key_of_appearance(std::string_view key) {
  static constexpr std::array<std::string_view, 14> starts{
      "pos",   "coord",  "layout", "size", "rot",       "angle", "scale",
      "color", "colour", "tags",   "cent", "transform", "rgb",   "offset"};
  const std::string lower = lower_case(key);
  return std::ranges::any_of(starts, [&](auto start) { return lower.starts_with(start); });
}

std::string_view Literals::callee(std::uint32_t group) const {
  const bool has_one = group > 0 && text_->type(group - 1) == Brackets::Type::word &&
                       text_->line(group - 1) == text_->line(group);
  if (!has_one) return {};
  // The token before a group may also be the last one inside another.
  const std::string_view word = text_->text(group - 1);
  const std::string_view gap(word.data() + word.size(), text_->text(group).data());
  return trimmed(gap).empty() ? word : std::string_view();
}

// Without ".to_vec()" or "as const" at its end.
Literals::Run Literals::without_conversions(Run value) const {
  for (std::uint32_t token = value.first; token < value.last; token = text_->next(token)) {
    if (text_->type(token) != Brackets::Type::group) continue;
    const std::uint32_t end = text_->next(token);
    const bool converts =
        end + 3 == value.last && text_->text(end) == "." && text_->text(end + 2) == "(";
    if (converts || (end + 2 == value.last && text_->text(end) == "as")) return {value.first, end};
  }
  return value;
}

// "new int[]", "std::vector<int>", "vec!" or "[3]string", as opposed to a label or an expression.
bool Literals::names_a_type(Run lead, std::uint32_t group) const {
  const bool is_square = text_->text(group) == "[";
  const bool is_index = is_square && !callee(group).empty() && text_->next(group) == group + 2 &&
                        callee(group) != "w";
  if (is_index || is_computed(callee(group))) return false;
  for (std::uint32_t token = lead.first; token < lead.last; token = text_->next(token)) {
    const std::string_view word = text_->text(token);
    const bool is_first = token == lead.first;
    bool fits = false;
    if (text_->type(token) == Brackets::Type::group) {
      fits = word == "[" && !is_square && text_->next(token) <= token + 2;
    } else if (text_->type(token) == Brackets::Type::word) {
      fits = !is_digit(word[0]) && (is_first || callee(token).empty() || callee(token) == "new");
    } else if (word == ":") {
      fits = !is_first && (text_->text(token - 1) == ":" || text_->text(token + 1) == ":");
    } else {
      fits = word == "::" || (word.size() == 1 && std::string_view(".!&<>@%").find(word) != npos);
    }
    if (!fits) return false;
  }
  return true;
}

std::optional<std::uint32_t> Literals::group_of(Run value) const {
  if (value.empty()) return std::nullopt;
  if (text_->is_flat(value.first) && text_->next(value.first) == value.last) return value.first;
  value = without_conversions(value);
  std::uint32_t last = value.first;
  while (text_->next(last) < value.last) last = text_->next(last);
  if (text_->type(last) != Brackets::Type::group) return std::nullopt;
  if (last > value.first && !names_a_type({value.first, last}, last)) return std::nullopt;
  // frozenset({1, 2}) and C++'s {{1, 2}} only wrap a list.
  const Run inside = text_->inside(last);
  const bool wraps = text_->text(last) == "("
                         ? last > value.first && text_->items(inside).size() == 1
                         : text_->text(last) == "{" && text_->is_group(inside, "{");
  if (!wraps) return last;
  if (is_computed(text_->text(inside.first))) return std::nullopt;
  return group_of(inside).value_or(last);
}

std::optional<Brackets::Field> Literals::as_field(Run item, bool in_parentheses) const {
  std::uint32_t key = item.first;
  if (key + 1 < item.last && text_->type(key) == Brackets::Type::punctuation) ++key;  // :id, .id
  const std::uint32_t sign = text_->next(key);
  if (sign + 1 >= item.last) return std::nullopt;
  const std::string_view first = text_->text(sign);
  const std::string_view second = text_->text(sign + 1);
  const bool is_arrow = first == "=>" || first == "->";
  // (0 : 1 : 1) and (a : 1 : 1) are points.
  const bool is_point =
      in_parentheses && first == ":" &&
      (is_digits(text_->text(key)) || (sign + 2 < item.last && text_->text(sign + 2) == ":"));
  if (is_point ||
      !(is_arrow || first == ":=" || ((first == ":" || first == "=") && second != first)))
    return std::nullopt;
  return Brackets::Field{text_->name({key, sign}), {sign + 1, item.last}};
}

Literals::Fields Literals::fields(Run value) const {
  const auto group = group_of(value);
  if (!group || text_->is_flat(*group)) return {};
  // Most lists have no sign at all, and are passed quickly.
  const Run inside = text_->inside(*group);
  std::uint32_t sign = inside.first;
  while (sign < inside.last && text_->type(sign) != Brackets::Type::punctuation)
    sign = text_->next(sign);
  if (sign == inside.last) return {};

  const bool in_parentheses = text_->text(*group) == "(";
  Fields found;
  std::unordered_set<std::string> keys;
  for (const Run item : text_->items(inside)) {
    auto field = as_field(item, in_parentheses);
    if (!field && !in_parentheses) return {};
    if (field && !keys.insert(field->name).second) {
      text_->fail(item.first, fmt::format("the key {} comes twice in one object; remove or rename "
                                          "one, since programs differ on which counts",
                                          in_quotes(field->name)));
    }
    found.push_back(field ? std::move(*field) : Brackets::Field{"", item});
  }
  return keys.empty() ? Fields{} : found;
}

const Literals::Run* Literals::blocks_field(const Fields& record) const {
  for (const char* const name : {"blocks", "cards", "lines", "deck"}) {
    const Run* const found = find_field(record, name);
    if (found != nullptr && group_of(*found)) return found;
  }
  return nullptr;
}

// The fields that may list a card's symbols.
Literals::Runs Literals::symbol_lists(const Fields& record) const {
  Runs lists;
  for (const auto& [key, value] : record) {
    if (is_key_of_appearance(key) || !group_of(value) || !fields(value).empty()) continue;
    lists.push_back(value);
  }
  const Run* const named = find_field(record, "symbols");
  const auto is_flat = [&](Run list) {
    const Run inside = text_->inside(*group_of(list));
    return inside.empty() || text_->text(inside.first) != "[";
  };
  return named != nullptr && group_of(*named) && std::ranges::all_of(lists, is_flat) ? Runs{*named}
                                                                                     : lists;
}

// The list in (7, [1, 2, 4]). A tuple in its place would be a point.
std::optional<Literals::Run> Literals::after_label(std::uint32_t group) const {
  const Run inside = text_->inside(group);
  if (inside.last - inside.first < 3 || text_->type(inside.first) == Brackets::Type::group)
    return std::nullopt;
  const Run rest{inside.first + 1, inside.last};
  if (text_->is_group(rest, "(") || !group_of(rest) || !fields(rest).empty()) return std::nullopt;
  const Runs parts = text_->items(inside);
  return parts.size() == 2 && parts[1].first == rest.first ? std::optional(rest) : std::nullopt;
}

std::optional<std::uint32_t> Literals::list_of(Run value) const {
  const auto group = group_of(value);
  if (!group || text_->is_flat(*group)) return group;
  const Fields record = fields(value);
  if (record.empty()) return group_of(after_label(*group).value_or(value));
  const Runs lists = symbol_lists(record);
  return lists.size() == 1 && blocks_field(record) == nullptr ? group_of(lists[0]) : std::nullopt;
}

Literals::Runs Literals::items(Run value, std::string_view what) const {
  const auto list = list_of(value);
  if (!list) text_->fail_expecting(value, what);
  return text_->items(text_->inside(*list));
}

int Literals::depth(Run value) const {
  const auto group = group_of(value);
  if (!group) return 0;
  const auto list = list_of(value);
  if (!list) {
    const auto holds_lists = [&](const Brackets::Field& field) {
      return !is_key_of_appearance(field.name) && depth(field.value) > 0;
    };
    return std::ranges::any_of(fields(value), holds_lists) ? mixed : 0;
  }
  const Run inside = text_->inside(*list);
  if (inside.last == inside.first + 1 && text_->text(*list) == "(" && *list > value.first)
    return 0;  // Symbol("owl")
  if (text_->is_flat(*list)) return 1;
  std::uint32_t nested = inside.first;
  while (nested < inside.last && text_->type(nested) != Brackets::Type::group) ++nested;
  if (nested == inside.last) return 1;
  int deepest = 0;
  for (const Run item : text_->items(inside)) {
    deepest = std::max(deepest, depth(item));
  }
  return *list != *group && deepest > 0 ? mixed : std::min(deepest + 1, mixed);
}

}  // namespace fano::detail
