// The text of a field that Anki has exported as HTML. Such a field is a fragment with a few tags
// for emphasis and line breaks, and references to sounds and pictures. It need not be well formed,
// so it is read from left to right, one tag or entity at a time.
#include <charconv>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail {
namespace {

// What stands for `name` in "&name;", or nothing if it is unknown.
std::optional<std::string> entity_called(std::string_view name) {
  static const std::map<std::string_view, std::string> named{
      {"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}};
  if (named.contains(name)) return named.at(name);
  if (!name.starts_with('#')) return std::nullopt;
  const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(is_hex ? 2 : 1);
  constexpr std::uint32_t last_code_point = 0x10ffff;
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  if (std::from_chars(name.data(), end, code, is_hex ? 16 : 10).ptr != end || code < ' ' ||
      code > last_code_point)
    return std::nullopt;
  std::string text;
  char32_t high_half = 0;
  append_utf16(text, code, high_half);
  return text;
}

// The start of `text` if that is `open`, up to the next `close`; otherwise it is empty.
std::string_view enclosed(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t end = text.starts_with(open) ? text.find(close) : npos;
  return end == npos ? "" : text.substr(0, end + close.size());
}

void take_tag(std::string_view tag, HtmlField& field) {
  const std::size_t start = tag.find_first_not_of("</");
  const std::string name = lower_case(tag.substr(start, tag.find_first_of(" />", start) - start));
  if (name == "br" || name == "div" || name == "p" || name == "li") field.text += '\n';
  constexpr std::string_view source = "src=";
  if (name != "img" || tag.find(source) == npos) return;
  tag.remove_prefix(tag.find(source) + source.size());
  const bool is_quoted = tag[0] == '"' || tag[0] == '\'';
  field.media.emplace_back(is_quoted ? tag.substr(1, tag.find(tag[0], 1) - 1)
                                     : tag.substr(0, tag.find_first_of(" >")));
}

}  // namespace

HtmlField html_field(std::string_view html, bool has_tags, const std::string& place) {
  HtmlField field;
  for (std::string_view rest = html; !rest.empty();) {
    const std::string_view tag = has_tags ? enclosed(rest, "<", ">") : "";
    const std::string_view entity = has_tags ? enclosed(rest, "&", ";") : "";
    std::string_view markup = enclosed(rest, "[sound:", "]");
    if (!markup.empty()) {
      field.media.emplace_back(markup);
    } else if (tag.size() > 2 && (is_letter(tag[1]) || tag[1] == '/')) {
      take_tag(markup = tag, field);
    } else if (entity.size() > 2 && entity.find_first_of(" &", 1) == npos) {
      const auto meaning = entity_called(entity.substr(1, entity.size() - 2));
      if (!meaning)
        refuse_input("", 0, place + in_quotes(entity) + " is not known: type the character itself");
      field.text += *meaning;
      markup = entity;
    } else if (markup = enclosed(rest, "{{c", "}}"); markup.find("::") != npos) {
      // A gap is written {{c1::answer}} or {{c1::answer::hint}}, and stands for its answer.
      const std::string_view answer = markup.substr(markup.find("::") + 2);
      field.text += answer.substr(0, std::min(answer.find("::"), answer.size() - 2));
    } else {
      field.text += rest[0];
      rest.remove_prefix(1);
      continue;
    }
    field.markup += markup;
    rest.remove_prefix(markup.size());
  }
  field.text = with_line_breaks(field.text);
  if (field.text.empty() && field.media.size() == 1 && is_picture_file(field.media[0]))
    field.text = std::exchange(field.media, {})[0];
  return field;
}

}  // namespace fano::detail
