#include "fano/core/messages/messages.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace fano::detail::inline messages {

namespace {

FrontEnd front_end{[](std::string_view member, std::string_view value) {
                     return fmt::format("`{}{}{}`", member, value.empty() ? "" : " = ", value);
                   },
                   [](std::string_view words, std::string_view arguments) {
                     std::string function(words);
                     std::ranges::replace(function, ' ', '_');
                     return fmt::format("{}(){}{}", function, arguments.empty() ? "" : " with ",
                                        arguments);
                   }};

}  // namespace

FrontEnd set_front_end(const FrontEnd& names) { return std::exchange(front_end, names); }

Message::Translation front_end_translation() { return front_end.translate; }

std::string option_name(std::string_view member, std::string_view value) {
  return front_end.option(member, value);
}

std::string verb_name(std::string_view words, std::string_view arguments) {
  return front_end.verb(words, arguments);
}

Message if_offered(Message advice, Message instead) {
  return std::move(advice.lacks_a_value() ? instead : advice);
}

Message clauses(std::vector<Message> parts, std::string separator) {
  std::erase_if(parts, std::mem_fn(&Message::empty));
  return Message::joined(std::move(parts), std::move(separator));
}

std::string located(std::string_view name, std::uint64_t line, std::string_view message) {
  return to_text(message_at(name, line, Message::verbatim(std::string(message))));
}

Error error_at(Error::Cause cause, std::string_view name, std::uint64_t line, Message message) {
  return {cause, message_at(name, line, std::move(message)), line};
}

void refuse_usage(const Message& message) { throw Error(Error::Cause::usage, message); }

void refuse_input(std::string_view name, std::uint64_t line, const Message& message) {
  throw error_at(Error::Cause::input, name, line, message);
}

void refuse_input(const FilePlace& place, const Message& message) {
  refuse_input(place.file, place.line, message);
}

void fail_own_check(std::string_view what) {
  throw Error(Error::Cause::internal,
              Message("{what}; this is a bug in fano, so please report it", what));
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return counted(std::to_string(count), noun);
}

std::string counted(const std::string& count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == "1" ? "" : "s");
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction,
                   std::uint64_t total) {
  const bool cut = total > items.size();
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() || cut ? ", " : fmt::format(" {} ", conjunction);
    text += items[i];
  }
  if (cut) text += fmt::format(" {} {} more", conjunction, total - items.size());
  return text;
}

std::string listed_briefly(std::vector<std::string> items, std::size_t most,
                           std::string_view conjunction) {
  const std::size_t total = items.size();
  items.resize(std::min(total, most));
  return listed(items, conjunction, total);
}

Message list_of(std::vector<Message> items, std::uint64_t total) {
  if (total > items.size()) {
    const std::uint64_t more = total - items.size();
    return {"{items} and {count} more", Message::joined(std::move(items), ", "), more};
  }
  if (items.size() < 2) return Message::joined(std::move(items));
  const Message last = std::move(items.back());
  items.pop_back();
  return {"{items} and {last}", Message::joined(std::move(items), ", "), last};
}

Message choice_of(std::vector<Message> items, std::uint64_t total) {
  const bool is_cut = total > items.size();
  if (!is_cut && items.size() < 2) return Message::joined(std::move(items));
  const Message both = list_of(std::move(items), total);
  if (is_cut) return {"{items} or {count} more", both["items"], both["count"]};
  return {"{items} or {last}", both["items"], both["last"]};
}

std::vector<Message> verbatim(const std::vector<std::string>& texts, std::size_t most) {
  std::vector<Message> messages;
  for (std::size_t i = 0; i < std::min(texts.size(), most); ++i)
    messages.push_back(Message::verbatim(texts[i]));
  return messages;
}

Message message_at(std::string_view name, std::uint64_t line, Message message) {
  if (name.empty())
    return line == 0 ? std::move(message) : Message("line {line}: {message}", line, message);
  if (line == 0) return {"{file}: {message}", printable(name), message};
  return {"{file}:{line}: {message}", printable(name), line, message};
}

void add_once(std::vector<Message>& notes, Message note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

void add_once(std::vector<std::string>& notes, std::string note) {
  if (std::ranges::count(notes, note) == 0) notes.push_back(std::move(note));
}

std::string printable(std::string_view text) {
  const auto is_plain = [](char letter) { return letter >= ' ' && letter <= '~'; };
  std::string shown(text.begin(), std::ranges::find_if_not(text, is_plain));
  text.remove_prefix(shown.size());
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto longest = static_cast<std::size_t>(std::countl_one(lead));
    std::uint32_t code = lead & (0x7fU >> longest);
    std::size_t size = 1;
    for (; size < std::min(longest, text.size()) && (text[size] & 0xc0) == 0x80; ++size)
      code = code << 6 | (text[size] & 0x3f);
    const bool is_character = lead < 0x80 || (size > 1 && size == longest);
    if (!is_character) size = 1;
    // Outside UTF-8, the bytes up to 0x9f are controls too.
    if (lead < 0x20 || (!is_character && lead < 0xa0)) {
      shown += fmt::format("\\x{:02x}", lead);
    } else if (is_character &&
               ((code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code < 0x202f) ||
                (code >= 0x2066 && code < 0x206a))) {
      shown += fmt::format("\\u{:04x}", code);
    } else {
      shown += text.substr(0, size);
    }
    text.remove_prefix(size);
  }
  return shown;
}

std::string printable_lines(std::string_view text) {
  std::string shown;
  const auto is_break = [](char letter) { return letter == '\t' || letter == '\n'; };
  for (std::size_t end = 0;
       (end = std::ranges::find_if(text, is_break) - text.begin()) < text.size();) {
    const bool ends_in_return = text[end] == '\n' && text.substr(0, end).ends_with('\r');
    shown += printable(text.substr(0, ends_in_return ? end - 1 : end)) + text[end];
    text.remove_prefix(end + 1);
  }
  return shown + printable(text);
}

std::string in_quotes(std::string_view text) {
  std::size_t length = 60;
  if (text.size() <= length) return fmt::format("\"{}\"", printable(text));
  while (length > 0 && (text[length] & 0xc0) == 0x80) --length;  // not inside a UTF-8 sequence
  return fmt::format("\"{}...\"", printable(text.substr(0, length)));
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lowered;
}

std::string extension_of(std::string_view path) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const std::size_t dot = name.rfind('.');
  return dot == 0 || dot == std::string_view::npos ? "" : lower_case(name.substr(dot));
}

}  // namespace fano::detail::inline messages
