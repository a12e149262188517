// Chooses the built-in symbols that fill a deck, so that none is a thing which the user has too.
//
// A banana beside the words "la banane", or beside the emoji, would make two cards match twice. We
// do not know the language of a list, so a filler is passed over if any of the user's texts
// mentions it in any of our languages. Passing over too many costs nothing, as there are plenty. So
// words are compared loosely, without case, accents or the endings of plurals.
#include <fmt/ranges.h>

#include "fano/formats/audit/audit.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// The stem of each word of the text, and each emoji.
std::vector<std::string> stems_of(std::string text) {
  constexpr std::size_t shortest_stem = 3;
  std::ranges::replace(text, '_', ' ');
  const std::string letters = text::base_letters(text::printed_key(text));
  std::vector<std::string> stems;
  for (const audit::Token& token : audit::tokens_of(letters)) {
    if (token.kind == audit::Token::Kind::sign && !text::is_pictograph(token.text)) continue;
    std::string_view stem = token.text;
    // Digits go too, as in a picture called banana2.
    while (stem.size() > shortest_stem && text::is_digit(stem.back())) stem.remove_suffix(1);
    for (const std::string_view endings : {"sx", "n", "e"}) {
      if (stem.size() > shortest_stem && endings.find(stem.back()) != text::npos)
        stem.remove_suffix(1);
    }
    stems.emplace_back(stem);
  }
  return stems;
}

// The words and emoji that a built-in symbol could be taken for.
std::vector<std::string> meanings_of(const std::string& built_in) {
  std::string_view rest = symbols::built_in_meanings()[0].text;
  const std::string start = built_in + '\t';
  while (!rest.empty() && !rest.starts_with(start)) static_cast<void>(text::take_line(rest));
  return parts_of(text::take_line(rest).substr(start.size()), '|');
}

// The phrases that some forms contain.
class Mentions {
 public:
  // The form must outlive this.
  void add(const Form& form) {
    // No name of a built-in symbol has more words.
    constexpr std::size_t longest_phrase = 4;
    const std::vector<std::string> stems = stems_of(form.text);
    for (std::size_t first = 0; first < stems.size(); ++first) {
      std::string phrase;
      for (std::size_t last = first; last < std::min(first + longest_phrase, stems.size()); ++last)
        phrases_.emplace(phrase += stems[last], &form);
    }
  }

  [[nodiscard]] bool empty() const { return phrases_.empty(); }

  // A form that has one of the meanings; null if there is none.
  [[nodiscard]] const Form* of(const std::vector<std::string>& meanings) const {
    for (const std::string& meaning : meanings) {
      const auto found = phrases_.find(fmt::format("{}", fmt::join(stems_of(meaning), "")));
      if (found != phrases_.end()) return found->second;
    }
    return nullptr;
  }

 private:
  std::map<std::string, const Form*> phrases_;
};

}  // namespace

void warn_of_named_drawings(std::span<const SymbolText> texts, std::vector<Message>& warnings) {
  const auto is_drawing = [](const Form& form) { return form.kind == Form::Kind::built_in; };
  Mentions mentions;
  for (const auto& [symbol, form] : texts) {
    if (form->is_word() && std::ranges::none_of(symbol->forms, is_drawing)) mentions.add(*form);
  }
  std::vector<Message> named;
  for (const auto& [symbol, form] : mentions.empty() ? texts.first(0) : texts) {
    if (!is_drawing(*form)) continue;
    // A warning needs more than a suspicion, so only its very names and its emoji count.
    std::vector<std::string> names = meanings_of(form->text);
    std::erase_if(names, std::not_fn(text::is_pictograph));
    names.push_back(form->text);
    for (const words::DataFile& language : words::built_in_languages())
      names.push_back(words::Language(language.name)[form->text]);
    if (const Form* const word = mentions.of(names))
      named.push_back(
          {"{word} and the drawing {drawing}", in_quotes(word->shown()), in_quotes(form->text)});
  }
  warn_of_likeness(std::move(named), warnings);
}

void add_fillers(std::vector<DeckSymbol>& symbols, std::size_t needed,
                 const std::vector<DeckSymbol>& drawings, std::span<const NameRow> names) {
  // The mentions point into the symbols, which must then stay where they are.
  symbols.reserve(needed);
  Mentions mentions;
  const SymbolIndex index(symbols);
  for (const NameRow& row : names) {
    if (index[row.symbol] != nullptr) mentions.add(row.name);
  }
  std::set<std::string> taken;
  for (const DeckSymbol& symbol : symbols) {
    taken.insert(symbol.name);
    if (symbol.given_name) mentions.add(*symbol.given_name);
    // The drawings are known to differ from each other.
    for (const Form& form : symbol.forms) {
      taken.insert(form.text);
      if (form.kind != Form::Kind::built_in) mentions.add(form);
    }
  }
  const auto take_from = [&](const std::vector<DeckSymbol>& candidates) {
    for (const DeckSymbol& symbol : candidates) {
      if (symbols.size() < needed && !taken.contains(symbol.name) &&
          (mentions.empty() || mentions.of(meanings_of(symbol.name)) == nullptr))
        symbols.push_back(symbol);
    }
  };
  // Drawings and emoji look odd together. So emoji only make up for the drawings that are passed
  // over, and a deck that is too large for the drawings has none of them.
  if (symbols.size() + drawings.size() >= needed) take_from(drawings);
  if (symbols.size() >= needed) return;
  for (const DeckSymbol& symbol : symbols) {
    for (const Form& form : symbol.forms) {
      if (form.kind == Form::Kind::built_in) mentions.add(form);
    }
  }
  take_from(emoji_symbols());
}

}  // namespace fano::detail::cards
