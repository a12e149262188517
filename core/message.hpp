// What results hold in place of sentences.
//
// A message is a key with named values. The key is the English pattern, such as "{card} lacks
// {symbols}", so the code that makes a message shows what it says, and a table of translations is
// looked up by it. The values are the user's own text, numbers, or further messages. Words are made
// only by to_text(), when the language is known.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fano {

class Message {
 public:
  /// Says nothing.
  Message() = default;

  /// The key must be a literal. It has a value for each name, in the order in which the names first
  /// occur in it:
  ///
  ///     {name}           the value
  ///     {name|card}      a count and its noun: "1 card" or "2 cards"
  ///     {name|is|are}    the first form if the value is 1, and otherwise the second
  ///     {{ and }}        a brace
  ///
  /// A value that is a literal is a key too, and is translated. A string or a number is not.
  template <std::size_t size, typename... Values>
  // NOLINTNEXTLINE(*-avoid-c-arrays): only an array shows that it is a literal
  Message(const char (&key)[size], const Values&... values)
      : key_(key, size - 1), values_{value_of(values)...} {}

  /// Text that is the same in every language, such as a name or a number.
  [[nodiscard]] static Message verbatim(std::string text);
  /// The parts, with punctuation between them.
  [[nodiscard]] static Message joined(std::vector<Message> parts, std::string separator = "");

  /// Appends, with nothing between.
  Message& operator+=(Message more);
  [[nodiscard]] friend Message operator+(Message left, Message right) {
    return std::move(left += std::move(right));
  }

  [[nodiscard]] bool empty() const { return key_.empty() && text_.empty() && values_.empty(); }
  /// Empty for verbatim text and for joined parts.
  [[nodiscard]] std::string_view key() const { return key_; }
  /// Whether one of its own values says nothing.
  [[nodiscard]] bool lacks_a_value() const;
  /// The value of that name in the key; an empty message if there is none.
  [[nodiscard]] const Message& operator[](std::string_view name) const;

  friend bool operator==(const Message&, const Message&) = default;

  /// Gives the pattern for a key in another language, with the same names in any order.
  using Translation = std::function<std::string(std::string_view key)>;

  /// Appends the words to `text`, in English if there is no translation. Linear time.
  void append_to(std::string& text, const Translation& translation) const;

 private:
  static const Message& value_of(const Message& value) { return value; }
  static Message value_of(const std::string& value) { return verbatim(value); }
  static Message value_of(std::string_view value) { return verbatim(std::string(value)); }
  static Message value_of(char value) { return verbatim(std::string(1, value)); }
  static Message value_of(std::integral auto value) { return verbatim(std::to_string(value)); }
  template <std::size_t size>
  static Message value_of(const char (&key)[size]) {  // NOLINT(*-avoid-c-arrays)
    return {key};
  }

  std::string_view key_;
  // Without a key: the verbatim text, or what stands between the joined `values_`.
  std::string text_;
  std::vector<Message> values_;
};

/// The words of a message. With no translation they are in the front end's language, which is
/// English everywhere but on the web page.
[[nodiscard]] std::string to_text(const Message& message,
                                  const Message::Translation& translation = {});

}  // namespace fano
