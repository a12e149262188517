// The text of a field that Anki has exported as HTML. Such a field is a fragment with a few tags
// for emphasis and line breaks, and references to sounds and pictures. It need not be well formed,
// so it is read from left to right, one tag or entity at a time. Only tags that are known to change
// nothing but the look are dropped: without its tags, "10<sup>3</sup>" would say 103.
#include <charconv>

#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// The name of an accented letter is the letter and then its accent, as in "eacute".
std::optional<std::string> accented_letter(std::string_view name) {
  static const std::map<std::string_view, std::string> accents{
      {"grave", "\u0300"}, {"acute", "\u0301"}, {"circ", "\u0302"}, {"tilde", "\u0303"},
      {"macr", "\u0304"},  {"breve", "\u0306"}, {"uml", "\u0308"},  {"ring", "\u030a"},
      {"caron", "\u030c"}, {"cedil", "\u0327"}, {"ogon", "\u0328"}};
  const auto accent = accents.find(name.substr(1));
  if (accent == accents.end()) return std::nullopt;
  const std::string letter = text::name_key(name[0] + accent->second, false);
  return letter.ends_with(accent->second) ? std::nullopt : std::optional(letter);
}

// What stands for `name` in "&name;", or nothing if it is unknown.
std::optional<std::string> entity_called(std::string_view name) {
  static const std::map<std::string_view, std::string> named{
      {"amp", "&"},   {"lt", "<"},     {"gt", ">"},     {"quot", "\""}, {"apos", "'"},
      {"nbsp", " "},  {"szlig", "ß"},  {"aelig", "æ"},  {"AElig", "Æ"}, {"oelig", "œ"},
      {"OElig", "Œ"}, {"oslash", "ø"}, {"Oslash", "Ø"}, {"eth", "ð"},   {"ETH", "Ð"},
      {"thorn", "þ"}, {"THORN", "Þ"},  {"lstrok", "ł"}, {"Lstrok", "Ł"}};
  if (named.contains(name)) return named.at(name);
  if (!name.starts_with('#')) return accented_letter(name);
  const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(is_hex ? 2 : 1);
  constexpr std::uint32_t last_code_point = 0x10ffff;
  std::uint32_t code = 0;
  const char* const end = name.data() + name.size();
  if (std::from_chars(name.data(), end, code, is_hex ? 16 : 10).ptr != end || code < ' ' ||
      code > last_code_point)
    return std::nullopt;
  std::string text;
  text::append_code_point(text, code);
  return text;
}

// The start of `text` if that is `open`, up to the next `close`; otherwise it is empty.
std::string_view enclosed(std::string_view text, std::string_view open, std::string_view close) {
  const std::size_t end = text.starts_with(open) ? text.find(close) : text::npos;
  return end == text::npos ? "" : text.substr(0, end + close.size());
}

// `text` in raised or lowered characters, or nothing if Unicode lacks one of them.
std::optional<std::string> shifted(std::string_view text, bool is_raised) {
  const std::string_view plain =
      is_raised ? "0123456789+-=() abcdefghijklmnoprstuvwxyz" : "0123456789+-=() aehijklmnoprstuvx";
  const std::u32string_view small = is_raised ? U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
                                              : U"₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ";
  std::string result;
  for (const char letter : text::with_replaced(text, "−", "-")) {
    if (plain.find(letter) == text::npos) return std::nullopt;
    text::append_code_point(result, small[plain.find(letter)]);
  }
  return result;
}

// Whether the text means the same without this tag. A style can strike out, raise or hide text too.
bool is_only_a_look(const std::string& name, std::string_view tag) {
  constexpr std::string_view looks =
      " a b big br center code div em font i img li mark ol p small span strong u ul ";
  const std::string style = text::with_replaced(lower_case(tag), " ", "");
  const auto is_set = [&](std::string_view value) { return style.find(value) != text::npos; };
  return looks.find(' ' + name + ' ') != text::npos && !is_set("line-through") &&
         !is_set("align:sub") && !is_set("align:super") && !is_set("display:none");
}

// Reads the `tag` at the start of `rest`, and returns all that it has read.
std::string_view take_tag(std::string_view tag, std::string_view rest, HtmlField& field) {
  const std::size_t start = tag.find_first_not_of("</");
  const std::string name = lower_case(tag.substr(start, tag.find_first_of(" />", start) - start));
  if (name == "sup" || name == "sub") {
    const std::string close = "</" + name + '>';
    const std::size_t end = rest.find(close, tag.size());
    const auto small = shifted(rest.substr(tag.size(), end - tag.size()), name == "sup");
    if (small && end != text::npos) {
      field.text += *small;
      return rest.substr(0, end + close.size());
    }
  }
  if (field.lost.empty() && !is_only_a_look(name, tag)) field.lost = tag;
  if (name == "br" || name == "div" || name == "p" || name == "li") field.text += '\n';
  constexpr std::string_view source = "src=";
  if (name != "img" || tag.find(source) == text::npos) return tag;
  const std::string_view file = tag.substr(tag.find(source) + source.size());
  const bool is_quoted = file[0] == '"' || file[0] == '\'';
  field.media.emplace_back(is_quoted ? file.substr(1, file.find(file[0], 1) - 1)
                                     : file.substr(0, file.find_first_of(" >")));
  return tag;
}

}  // namespace

HtmlField html_field(std::string_view html, bool has_tags) {
  HtmlField field;
  bool is_in_gap = false;
  for (std::string_view rest = html; !rest.empty();) {
    const std::string_view tag = has_tags ? enclosed(rest, "<", ">") : "";
    const std::string_view entity = has_tags ? enclosed(rest, "&", ";") : "";
    std::string_view markup = enclosed(rest, "[sound:", "]");
    if (!markup.empty()) {
      field.media.emplace_back(markup);
    } else if (tag.size() > 2 && (text::is_letter(tag[1]) || tag[1] == '/')) {
      markup = take_tag(tag, rest, field);
    } else if (entity.size() > 2 && entity.find_first_of(" &", 1) == text::npos) {
      const auto meaning = entity_called(entity.substr(1, entity.size() - 2));
      if (!meaning) field.lost = entity;
      field.text += meaning.value_or(std::string(entity));
      markup = entity;
    } else if (enclosed(rest, "{{c", "}}").find("::") != text::npos) {
      // A gap is written {{c1::answer}} or {{c1::answer::hint}}, and stands for its answer.
      markup = enclosed(rest, "{{c", "::");
      is_in_gap = true;
    } else if (is_in_gap && (rest.starts_with("::") || rest.starts_with("}}"))) {
      markup = enclosed(rest, "", "}}");
      is_in_gap = false;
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

}  // namespace fano::detail::cards
