#include "fano/formats/research/detail/calls.hpp"

#include <algorithm>
#include <array>

#include "fano/formats/lists/lists.hpp"

namespace fano::detail::research_formats {
namespace {

// Whether the token is part of naming a design, returning it or putting it in a list. Those leave
// the design as it is, and need not be reported.
bool only_holds_values(const brackets::Brackets& text, std::uint32_t token) {
  constexpr std::array<std::string_view, 8> signs{"", ":=", ";", "return", "rec", "(", "[", "*"};
  if (std::ranges::count(signs, text.text(token)) > 0) return true;
  const std::uint32_t end = std::min(token + 4, text.all().last);  // D, P, B := ...
  std::uint32_t after = token;
  while (after < end && text.type(after) == brackets::Brackets::Type::word) ++after;
  return after < end && text.text(after) == ":=";
}

}  // namespace

bool read_calls(const brackets::Brackets& text, const CallReader& reader,
                const design_formats::StructureHandler& handler) {
  std::string_view source = text.source();
  // Each call, with the lines of other code that come before it.
  std::vector<std::pair<brackets::Brackets::Run, std::vector<SetAside>>> calls;
  std::vector<SetAside> code;
  std::uint64_t line = 0;
  std::string_view content;
  for (std::uint32_t token = 0; token < text.all().last; ++token) {
    const bool is_call = token + 1 < text.all().last && text.text(token + 1) == reader.opener;
    if (is_call && reader.is_design(text, {token, text.next(token + 1)})) {
      calls.emplace_back(brackets::Brackets::Run{token, text.next(token + 1)},
                         std::exchange(code, {}));
      token = text.next(token + 1) - 1;
    } else if (line < text.line(token) && !only_holds_values(text, token)) {
      for (; line < text.line(token); ++line) content = text::take_line(source);
      code.push_back(text::set_aside_as(SetAside::Reason::code, line, content));
    }
  }
  if (calls.empty()) return false;
  std::ranges::move(code, std::back_inserter(calls.back().second));
  // A lone call has nothing around it that could change it.
  if (std::ranges::any_of(calls, [](auto& call) { return !call.second.empty(); })) {
    std::vector<std::string_view> designs;
    std::vector<std::string_view> comments;
    for (const auto& call : calls) designs.push_back(text.source(call.first));
    for (const auto& comment : text.comments()) comments.push_back(comment.text);
    lists::refuse_changes(text.input(), {text.source(), designs, comments});
  }
  for (auto& [call, around] : calls) {
    design_formats::Structure structure = reader.read(text, call);
    std::ranges::move(around, std::back_inserter(structure.set_aside));
    handler(std::move(structure));
  }
  return true;
}

}  // namespace fano::detail::research_formats
