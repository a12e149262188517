// What messages and errors are made with: fmt, and small pieces of English for counts, lists,
// quoted names, a place in a file, and the caller's own names for options.
#pragma once

#include <fmt/format.h>

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "fano/core/error.hpp"
#include "fano/core/message.hpp"

namespace fano::detail::inline messages {

/// "1 card", "2 cards".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);
/// The same for a count in decimal, of any size.
[[nodiscard]] std::string counted(const std::string& count, std::string_view noun);

/// "a", "a and b", "a, b and c". With `total` above the number of items: "a, b and 5 more".
[[nodiscard]] std::string listed(const std::vector<std::string>& items,
                                 std::string_view conjunction = "and", std::uint64_t total = 0);

/// listed(), cut after `most` items.
[[nodiscard]] std::string listed_briefly(std::vector<std::string> items, std::size_t most = 12,
                                         std::string_view conjunction = "and");

/// listed() and listed_briefly() for messages: "a, b and c", or with a `total` above the number of
/// items, "a, b and 5 more".
[[nodiscard]] Message list_of(std::vector<Message> items, std::uint64_t total = 0);
/// "a, b or c".
[[nodiscard]] Message choice_of(std::vector<Message> items, std::uint64_t total = 0);
/// A message for each of the user's texts, up to `most` of them.
[[nodiscard]] std::vector<Message> verbatim(const std::vector<std::string>& texts,
                                            std::size_t most = SIZE_MAX);

/// Adds a note, unless it is there already.
void add_once(std::vector<Message>& notes, Message note);
void add_once(std::vector<std::string>& notes, std::string note);

/// `text` with control characters and overrides of the writing direction spelt out, so that a file
/// cannot drive the terminal. A line of JSON keeps its meaning.
[[nodiscard]] std::string printable(std::string_view text);

/// printable(), but for tabs and line breaks.
[[nodiscard]] std::string printable_lines(std::string_view text);

/// printable(), in double quotes, and shortened if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Of the file's name, with its dot and in lower case; empty if it has none.
[[nodiscard]] std::string extension_of(std::string_view path);

/// "name:line: message". A name that is empty, and a line that is 0, are left out.
[[nodiscard]] std::string located(std::string_view name, std::uint64_t line,
                                  std::string_view message);

/// located() for a message.
[[nodiscard]] Message message_at(std::string_view name, std::uint64_t line, Message message);

/// A place in a file. Either part may be unknown.
struct FilePlace {
  std::string file{};
  std::uint64_t line = 0;
};

/// An Error whose message starts with the place, and which has its line().
[[nodiscard]] Error error_at(Error::Cause cause, std::string_view name, std::uint64_t line,
                             Message message);

/// Throws Error::Cause::usage.
[[noreturn]] void refuse_usage(const Message& message);

/// Each throws an error_at() with the cause `input`.
[[noreturn]] void refuse_input(std::string_view name, std::uint64_t line, const Message& message);
[[noreturn]] void refuse_input(const FilePlace& place, const Message& message);

/// A finished English sentence. It cannot be translated, so it is only for code that the web page
/// does not reach. A literal is no such sentence: it becomes a Message.
template <typename Text>
concept English = std::same_as<Text, std::string> || std::same_as<Text, std::string_view>;

[[noreturn]] void refuse_usage(const English auto& sentence) {
  refuse_usage(Message::verbatim(std::string(sentence)));
}
[[noreturn]] void refuse_input(std::string_view name, std::uint64_t line,
                               const English auto& sentence) {
  refuse_input(name, line, Message::verbatim(std::string(sentence)));
}

/// Throws Error::Cause::internal, for a result that failed the check which the library makes of it.
[[noreturn]] void fail_own_check(std::string_view what);

/// How a caller spells the options and verbs that messages point to. The library knows an option by
/// its member in a request, such as "per_card", and a verb by its words, such as "batch run".
/// A name is empty if the user has no such option or verb; see if_offered().
struct FrontEnd {
  std::string (*option)(std::string_view member, std::string_view value);
  std::string (*verb)(std::string_view words, std::string_view arguments);
  /// The pattern for a key in the user's language. Null for English.
  std::string (*translate)(std::string_view key) = nullptr;
};

/// For a front end to call before any work. Until then, messages use the names of C++. Returns the
/// one that it replaces.
FrontEnd set_front_end(const FrontEnd& names);

/// What to_text() uses if it is given no translation.
[[nodiscard]] Message::Translation front_end_translation();

/// "--per-card 3" for the command, and "`per_card = 3`" for a C++ caller.
[[nodiscard]] std::string option_name(std::string_view member, std::string_view value = "");

/// "\"fano repair\"" for the command, and "repair()" for a C++ caller.
[[nodiscard]] std::string verb_name(std::string_view words, std::string_view arguments = "");

/// Returns `advice` if the user can follow it, and otherwise `instead`. The user cannot if one of
/// its values is empty, as is the name of an option or verb that the front end does not offer.
[[nodiscard]] Message if_offered(Message advice, Message instead = {});

/// The parts that are not empty, with the separator between them.
[[nodiscard]] Message clauses(std::vector<Message> parts, std::string separator = "; ");

}  // namespace fano::detail::inline messages

/// A message is formatted as its English sentence.
template <>
struct fmt::formatter<fano::Message> : formatter<std::string_view> {
  auto format(const fano::Message& message, format_context& context) const {
    return formatter<std::string_view>::format(to_text(message), context);
  }
};
