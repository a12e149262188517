// Records of the parts of a file that were not used, and the warnings that tell the user of them.
#include <array>
#include <map>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::text {

SetAside set_aside_as(SetAside::Reason reason, std::uint64_t line, std::string_view text) {
  constexpr std::size_t most_bytes = 200;
  text = trimmed(take_line(text));
  std::size_t end = std::min(text.size(), most_bytes);
  // Do not cut a character in two.
  while (end > 0 && end < text.size() && is_continuation(text[end])) --end;
  return {line, std::string(text.substr(0, end)), reason};
}

Message reason_name(SetAside::Reason reason) {
  // Blank lines are never spoken of, and the page knows them by this word.
  static const std::array<Message, 11> names{Message::verbatim("blank"),
                                             "comment",
                                             "header",
                                             "title",
                                             "footer",
                                             "remark",
                                             "code",
                                             "prose",
                                             "thoughts",
                                             "earlier list",
                                             "hidden"};
  return names.at(static_cast<std::size_t>(reason));
}

std::vector<Message> warnings_of(std::span<const SetAside> set_aside) {
  std::map<SetAside::Reason, std::vector<const SetAside*>> by_reason;
  for (const SetAside& part : set_aside) {
    if (part.reason > SetAside::Reason::header) by_reason[part.reason].push_back(&part);
  }
  std::vector<Message> warnings;
  for (const auto& [reason, parts] : by_reason) {
    const Message first("not used ({reason}): {text} on line {line}", reason_name(reason),
                        in_quotes(parts[0]->text), parts[0]->line);
    warnings.push_back(
        parts.size() == 1 ? first : Message("{first}, and {count} more", first, parts.size() - 1));
  }
  return warnings;
}

}  // namespace fano::detail::text
