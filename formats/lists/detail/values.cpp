// Builds a tree of lists and records from matched brackets, with no grammar of any one language.
// An item is a list if it ends in brackets and has only the name of a type before them. Anything
// else stays a term, which cannot be a card: so a list that is computed is never read as data.
#include "fano/formats/lists/detail/values.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::lists {
namespace {

class ValueParser {
 public:
  using Run = brackets::Brackets::Run;
  using Type = brackets::Brackets::Type;
  using Kind = Value::Kind;

  explicit ValueParser(const brackets::Brackets& text) : text_(&text) {}

  [[nodiscard]] Value term(Run run) const {
    Value value{run};
    for (std::uint32_t token = run.first; token < run.last; token = text_->next(token)) {
      if (text_->type(token) == Type::group)
        value.parts.push_back(bracketed({token, text_->next(token)}, token, false));
    }
    return value;
  }

 private:
  [[nodiscard]] std::string_view word(std::uint32_t token) const { return text_->text(token); }

  [[nodiscard]] Value item(Run run, bool is_row) const {
    std::uint32_t last = run.first;
    while (text_->next(last) < run.last) last = text_->next(last);
    if (text_->type(last) != Type::group || !names_a_type({run.first, last})) return term(run);
    return bracketed(run, last, is_row);
  }

  // Whether the tokens before a bracket only name a type, as "new int[]", "std::vector<int>",
  // "vec!" and "[3]string" do, and are not a label or an expression.
  [[nodiscard]] bool names_a_type(Run lead) const {
    const std::string_view callee = text_->callee(lead.last);
    const bool is_subscript = word(lead.last) == "[" && !callee.empty() &&
                              text_->next(lead.last) == lead.last + 2 && word(lead.first) != "%";
    // Only C# opens the braces of a list on a line of their own.
    const bool is_apart =
        text_->line(lead.first) != text_->line(lead.last) && word(lead.last) != "{";
    if (is_subscript || is_apart || lower_case(callee) == "range" || callee == "seq") return false;
    for (std::uint32_t token = lead.first; token < lead.last; token = text_->next(token)) {
      const std::string_view signs = token == lead.first ? "&@%" : ".!<>";
      bool fits =
          word(token) == "::" || (word(token).size() == 1 && signs.find(word(token)) != text::npos);
      if (text_->type(token) == Type::group) {
        fits = word(lead.last) == "{" && text_->next(token) <= token + 2;
      } else if (text_->type(token) == Type::word) {
        fits = !text::is_digit(word(token)[0]) &&
               (token == lead.first || text_->text_before(token) == "new" ||
                text_->type(token - 1) != Type::word || text::is_digits(text_->text_before(token)));
      }
      if (!fits) return false;
    }
    return true;
  }

  // The value of a pair of brackets. `is_row` says that it is an item of a list in square brackets.
  [[nodiscard]] Value bracketed(Run run, std::uint32_t group, bool is_row) const {
    Value value{run, Kind::list, 1, group, text_->inside(group), text_->is_flat(group)};
    const bool is_call = word(group) == "(" && (run.first < group || !text_->callee(group).empty());
    // Symbol("owl") is a symbol, and List.of("owl") a list.
    if (value.is_flat && is_call && value.size() == 1 && text_->text_before(group, 2) != ".")
      return {run};
    if (value.is_flat || take_spaced(value, is_row)) return value;
    const std::vector<Run> items = items_in(group);
    if (take_fields(value, items)) return as_record(std::move(value));
    for (const Run part : items) value.parts.push_back(item(part, word(group) == "["));
    for (const Value& part : value.parts)
      value.depth = std::clamp(part.depth + 1, value.depth, Value::mixed);

    // Among lists with commas, a list without is a slip.
    const auto is_spaced = [&](const Value& part) {
      return part.is_flat && part.size() > 1 && !text_->is_flat(part.group);
    };
    const auto has_commas = [&](const Value& part) { return part.size() > 1 && !is_spaced(part); };
    if (const auto slip = std::ranges::find_if(value.parts, is_spaced);
        slip != value.parts.end() && word(group) == "[" &&
        std::ranges::any_of(value.parts, has_commas))
      text_->fail_expecting(slip->inside, "one point between commas");

    // What only wraps or labels a list, as in Set([1, 2]) and (7, [1, 2]), is replaced by that
    // list.
    if (value.parts.empty() || value.parts.back().kind != Kind::list) return value;
    const Value& last = value.parts.back();
    const bool wraps =
        items.size() == 1 && (is_call || (word(group) == "{" && word(last.run.first) == "{"));
    // A tuple after a label would be a point.
    const bool labels = items.size() == 2 && items[0].last == items[0].first + 1 &&
                        value.parts[0].depth == 0 && last.depth == 1 && word(last.run.first) != "(";
    return wraps || labels ? in_place_of(run, std::move(value.parts.back())) : std::move(value);
  }

  static Value in_place_of(Run run, Value list) {
    list.run = run;
    list.key.clear();
    return list;
  }

  // The rows in [[1 2 4] [2 3 5]] need no commas between them.
  [[nodiscard]] std::vector<Run> items_in(std::uint32_t group) const {
    const Run inside = text_->inside(group);
    std::vector<Run> rows;
    for (std::uint32_t token = inside.first; token < inside.last; token = text_->next(token)) {
      if (word(token) != "[" || text_->is_flat(token)) return text_->items(inside);
      rows.push_back({token, text_->next(token)});
    }
    return rows;
  }

  // Reads [1 2 4] and the matrix [1 2 4; 2 3 5], whose rows may also end with their lines. Bare
  // words are taken only in Ruby's %w[owl bus], since elsewhere they are code or parts of a name.
  bool take_spaced(Value& list, bool is_row) const {
    const bool of_words = text_->text_before(list.group, 2) == "%";
    if (word(list.group) != "[") return false;
    std::vector<Value> rows;
    bool lacks_commas = false;
    for (std::uint32_t token = list.inside.first; token < list.inside.last; ++token) {
      if (word(token) == ";") continue;
      if (text_->type(token) != Type::string && !text::is_digits(word(token)) &&
          !(of_words && text_->type(token) == Type::word))
        return false;
      const bool starts_line = !is_row && !of_words && text_->line(token) > text_->line(token - 1);
      if (rows.empty() || text_->text_before(token) == ";" ||
          (starts_line && !text_->follows_comma(token))) {
        rows.push_back({{token, token}, Kind::list, 1, list.group, {token, token}, true});
      } else {
        lacks_commas = lacks_commas || !text_->follows_comma(token);
      }
      rows.back().run.last = rows.back().inside.last = token + 1;
    }
    if (rows.size() > 1) {
      list.parts = std::move(rows);
      list.depth = 2;
      return true;
    }
    list.is_flat = lacks_commas && text_->items(list.inside).size() == 1;
    if (list.is_flat) list.inside = rows[0].inside;
    return list.is_flat;
  }

  // The sign after the key of a field, or the end of the item if it is no field.
  [[nodiscard]] std::uint32_t sign_of_field(Run item, bool in_parentheses) const {
    static constexpr std::array<std::string_view, 5> signs{":", "=", ":=", "=>", "->"};
    const bool has_prefix = text_->type(item.first) == Type::punctuation;  // :id and .id
    const std::uint32_t sign = has_prefix ? item.first + 2 : text_->next(item.first);
    if (sign + 1 >= item.last || std::ranges::count(signs, word(sign)) == 0) return item.last;
    // (0 : 1 : 1) and (a : 1 : 1) are points.
    const bool is_point = in_parentheses && word(sign) == ":" &&
                          (text::is_digits(word(item.first)) || word(sign + 2) == ":");
    return is_point ? item.last : sign;
  }

  // Makes a record of items that have keys, or returns false. In a call, only some of the arguments
  // need have names.
  bool take_fields(Value& record, const std::vector<Run>& items) const {
    const bool in_parentheses = word(record.group) == "(";
    const auto is_field = [&](Run item) { return sign_of_field(item, in_parentheses) < item.last; };
    if (std::ranges::none_of(items, is_field) ||
        (!in_parentheses && !std::ranges::all_of(items, is_field)))
      return false;
    std::unordered_set<std::string> keys;
    for (const Run field : items) {
      const std::uint32_t sign = sign_of_field(field, in_parentheses);
      const bool has_key = sign < field.last;
      Value& part =
          record.parts.emplace_back(item(has_key ? Run{sign + 1, field.last} : field, false));
      if (!has_key) continue;
      const bool has_prefix = text_->type(field.first) == Type::punctuation;
      part.key = text_->name({field.first + (has_prefix ? 1 : 0), sign});
      if (keys.insert(part.key).second) continue;
      text_->fail(field.first, Message("the key {key} comes twice in one object; remove or rename "
                                       "one, since programs differ on which counts",
                                       in_quotes(part.key)));
    }
    return true;
  }

  // A record with no list is a symbol, and one with a single list, or with "symbols", is a card.
  static Value as_record(Value record) {
    std::vector<Value*> lists;
    for (Value& part : record.parts) {
      if (part.depth > 0 && !is_key_of_appearance(part.key)) lists.push_back(&part);
    }
    record.kind = Kind::record;
    record.depth = lists.empty() ? 0 : Value::mixed;
    const bool are_cards = std::ranges::all_of(lists, [](auto* list) { return list->depth == 1; });
    if (!are_cards || record.blocks() != nullptr) return record;
    for (Value* list : lists) {
      if (lists.size() == 1 || list->key == "symbols")
        return in_place_of(record.run, std::move(*list));
    }
    return record;
  }

  const brackets::Brackets* text_;
};

}  // namespace

const Value* Value::field(std::string_view name) const {
  const auto found = std::ranges::find(parts, name, &Value::key);
  return found == parts.end() ? nullptr : &*found;
}

const Value* Value::blocks() const {
  for (const char* const name : {"blocks", "cards", "lines", "deck"}) {
    const Value* const found = field(name);
    if (found != nullptr && found->depth > 0) return found;
  }
  return nullptr;
}

Value value_of(const brackets::Brackets& text) { return ValueParser(text).term(text.all()); }

bool is_key_of_appearance(std::string_view key) {
  static constexpr std::array<std::string_view, 14> starts{
      "pos",   "coord",  "layout", "size", "rot",       "angle", "scale",
      "color", "colour", "tags",   "cent", "transform", "rgb",   "offset"};
  const std::string lower = lower_case(key);
  return std::ranges::any_of(starts, [&](auto start) { return lower.starts_with(start); });
}

}  // namespace fano::detail::lists
