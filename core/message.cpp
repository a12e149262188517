// Filling a message's pattern with its values.
#include "fano/core/message.hpp"

#include <algorithm>

#include "fano/core/messages/messages.hpp"

namespace fano {
namespace {

// Removes and returns the text up to the first `end`, and removes that character too.
std::string_view take_until(std::string_view& text, char end) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// Hands the plain parts of a pattern to `on_text`, and what stands in each pair of braces to
// `on_slot`.
template <typename OnText, typename OnSlot>
void scan_pattern(std::string_view pattern, OnText on_text, OnSlot on_slot) {
  while (!pattern.empty()) {
    const std::size_t brace =
        std::ranges::find_if(pattern, [](char letter) { return letter == '{' || letter == '}'; }) -
        pattern.begin();
    const bool is_doubled = brace + 1 < pattern.size() && pattern[brace + 1] == pattern[brace];
    on_text(pattern.substr(0, brace + (is_doubled ? 1 : 0)));
    pattern.remove_prefix(std::min(brace + (is_doubled ? 2 : 1), pattern.size()));
    if (!is_doubled && !pattern.empty()) on_slot(take_until(pattern, '}'));
  }
}

// In the order in which they first occur, which is that of the values.
std::vector<std::string_view> names_in(std::string_view key) {
  std::vector<std::string_view> names;
  names.reserve(std::ranges::count(key, '{'));
  const auto add = [&](std::string_view slot) {
    const std::string_view name = take_until(slot, '|');
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  scan_pattern(key, [](std::string_view) {}, add);
  return names;
}

const Message& value_called(std::string_view name, const std::vector<std::string_view>& names,
                            const std::vector<Message>& values) {
  static const Message none;
  const std::size_t index = std::ranges::find(names, name) - names.begin();
  return index < std::min(names.size(), values.size()) ? values[index] : none;
}

}  // namespace

Message Message::verbatim(std::string text) {
  Message message;
  message.text_ = std::move(text);
  return message;
}

Message Message::joined(std::vector<Message> parts, std::string separator) {
  if (parts.size() < 2) return parts.empty() ? Message() : std::move(parts[0]);
  Message message = verbatim(std::move(separator));
  message.values_ = std::move(parts);
  return message;
}

Message& Message::operator+=(Message more) {
  if (more.empty()) return *this;
  if (empty()) return *this = std::move(more);
  const bool is_plain_sequence = key_.empty() && text_.empty();
  if (!is_plain_sequence) {
    Message first = std::exchange(*this, {});
    values_.push_back(std::move(first));
  }
  values_.push_back(std::move(more));
  return *this;
}

bool Message::lacks_a_value() const { return std::ranges::any_of(values_, &Message::empty); }

const Message& Message::operator[](std::string_view name) const {
  return value_called(name, names_in(key_), values_);
}

void Message::append_to(std::string& text, const Translation& translation) const {
  if (key_.empty()) {
    if (values_.empty()) text += text_;
    for (const Message& part : values_) {
      if (&part != values_.data()) text += text_;
      part.append_to(text, translation);
    }
    return;
  }
  const std::vector<std::string_view> names = names_in(key_);
  const auto fill = [&](std::string_view slot) {
    const auto forms = std::ranges::count(slot, '|');
    const Message& value = value_called(take_until(slot, '|'), names, values_);
    const bool is_one = value.values_.empty() && value.text_ == "1";
    if (forms < 2) value.append_to(text, translation);
    if (forms == 1) text.append(" ").append(slot).append(is_one ? "" : "s");
    if (forms < 2) return;
    const std::string_view for_one = take_until(slot, '|');
    text += is_one ? for_one : slot;
  };
  const std::string translated = translation ? translation(key_) : "";
  scan_pattern(translation ? translated : key_, [&](std::string_view part) { text += part; }, fill);
}

std::string to_text(const Message& message, const Message::Translation& translation) {
  std::string text;
  message.append_to(text, translation ? translation : detail::front_end_translation());
  return text;
}

}  // namespace fano
