// Checks the deck as a child sees it.
//
// The verifier proves that two cards share one symbol. They still seem to share two if different
// symbols print the same text, be it as a word, a caption or a name. So equal texts are refused,
// and those that are merely alike get a warning. Pictures are compared in traced_symbols.cpp, once
// they have been drawn.

#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

using Group = std::vector<const SymbolText*>;

// The texts that have one key and belong to different symbols, in the order of their first members.
template <typename KeyOf>
std::vector<Group> groups_of(std::span<const SymbolText> texts, KeyOf key_of) {
  std::map<std::string, std::size_t> index;
  std::set<std::pair<std::size_t, const DeckSymbol*>> members;
  std::vector<Group> groups;
  for (const SymbolText& text : texts) {
    const auto [found, is_new] = index.emplace(key_of(*text.form), groups.size());
    if (is_new) groups.emplace_back();
    if (members.emplace(found->second, text.symbol).second) groups[found->second].push_back(&text);
  }
  std::erase_if(groups, [](const Group& group) { return group.size() < 2; });
  return groups;
}

std::string equality_key(const Form& form) {
  // No text starts with a line break, so a picture's path is never taken for one.
  if (form.is_word()) return text::printed_key(form.text);
  return '\n' + (form.kind == Form::Kind::picture ? form.file : form.text);
}

// Each character of the first row looks like the one below it, in most fonts.
constexpr std::string_view foreign_twins = "АВЕЅІЈКМНОРСТХУаеіјорсѕхуёЁΑΒΕΖΗΙΚΜΝΟΡΤΥΧον0×✕–−—‐‑⁄";
constexpr std::string_view latin_twins = "ABESIJKMHOPCTXYaeijopcsxyëËABEZHIKMNOPTYXovOxx-----/";

// Equal for texts that differ only in case, in spaces, or in the script of their letters.
std::string likeness_key(const Form& form) {
  static const std::vector<std::string_view> foreign = words::code_points(foreign_twins);
  static const std::vector<std::string_view> latin = words::code_points(latin_twins);
  const auto in_latin = [](const std::string& text) {
    std::string key;
    for (const std::string_view character : words::code_points(text)) {
      const auto twin = std::ranges::find(foreign, character);
      if (character != " ")
        key += twin == foreign.end() ? character : latin[twin - foreign.begin()];
    }
    return key;
  };
  if (!form.is_word()) return equality_key(form);
  // Some letters have a twin only as capitals, so the twins are looked up again in that case.
  return in_latin(text::upper_case(in_latin(equality_key(form))));
}

// Where a text comes from, as seen from the place of the `later` one.
Message origin_of(const SymbolText& text, const SymbolText& later) {
  const Form& form = *text.form;
  const auto& [file, line] = form.place;
  if (line > 0 && later.form->place.file == file) return {"on line {line}", line};
  if (line > 0) return {"on line {line} of {file}", line, printable(file)};
  if (text.symbol->forms[0].is_word()) return "another symbol";
  return {"the name of the picture {picture}", in_quotes(text.symbol->forms[0].shown())};
}

Message advice_for(const Group& group) {
  const auto is_pair = [](const SymbolText* text) { return text->symbol->forms.size() > 1; };
  const auto is_picture = [](const SymbolText* text) { return !text->symbol->forms[0].is_word(); };
  if (std::ranges::any_of(group, is_pair))
    return "Merge the rows that have the same answer into one, as in \"3×4; 2×6; 12\".";
  if (std::ranges::any_of(group, is_picture)) return "Give each picture a name of its own.";
  return "Leave out a repeat, or add an initial, as in \"Emma B.\" and \"Emma K.\".";
}

}  // namespace

void refuse_equal_texts(std::span<const SymbolText> texts) {
  std::vector<Message> lines;
  std::vector<Message> advice;
  std::uint64_t first_line = 0;
  for (const Group& group : groups_of(texts, equality_key)) {
    const SymbolText& last = *group.back();
    if (first_line == 0) first_line = last.form->place.line;
    std::vector<Message> others;
    for (const SymbolText* other :
         std::span(group).first(std::min(group.size() - 1, most_names_shown)))
      others.push_back(origin_of(*other, last));
    lines.push_back(
        last.form->at_place({"{text} is {elsewhere} too, and symbols must differ",
                             in_quotes(last.form->shown()), list_of(others, group.size() - 1)}));
    add_once(advice, advice_for(group));
  }
  if (lines.empty()) return;
  lines.insert(lines.end(), advice.begin(), advice.end());
  throw Error(Error::Cause::input, Message::joined(std::move(lines), "\n"), first_line);
}

void warn_of_alike_texts(std::span<const SymbolText> texts, std::vector<Message>& warnings) {
  std::vector<Message> alike;
  for (const Group& group : groups_of(texts, likeness_key)) {
    std::vector<std::string> shown;
    for (const SymbolText* text : group) shown.push_back(in_quotes(text->form->shown()));
    alike.push_back(list_of(verbatim(shown, most_names_shown), shown.size()));
  }
  warn_of_likeness(std::move(alike), warnings);
}

void warn_of_likeness(std::vector<Message> groups, std::vector<Message>& warnings) {
  constexpr std::size_t most_shown = 20;
  for (const Message& group : std::span(groups).first(std::min(groups.size(), most_shown)))
    warnings.push_back({"{symbols} look alike, so some cards will seem to match twice", group});
  if (groups.size() > most_shown)
    warnings.push_back({"{count} more sets of symbols look alike", groups.size() - most_shown});
}

}  // namespace fano::detail::cards
