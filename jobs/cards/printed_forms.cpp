// Decides which forms each symbol is printed in, and which card shows which.
//
// Besides its own forms, a symbol may get its name as a word, for a deck that teaches vocabulary.
// The forms of all symbols go into one list, whose indices the later steps use for drawings and
// shapes. Dealing changes only how a symbol looks on a card, so every two cards still match as the
// deck says.
#include <numeric>

#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// The word for a form that the list of names says nothing of.
Form spoken_name(const Form& form, const words::Language& language) {
  Form name{.text = form.text, .look = form.look, .place = form.place};
  if (form.kind == Form::Kind::picture) std::ranges::replace(name.text, '_', ' ');
  if (form.kind == Form::Kind::built_in && !language[form.text].empty())
    name.text = language[form.text];
  return name;
}

Message naming_advice() {
  return if_offered(
      {"rename the file, or give {option} a file of two columns: each picture, and its word",
       option_name("names")},
      "rename the file");
}

void refuse_camera_names(const DeckSymbol& symbol) {
  for (const Form& form : symbol.forms) {
    if (form.kind == Form::Kind::picture && !symbol.given_name && is_from_a_camera(form.text))
      refuse_input(form.place, {"{name} is a camera's name, not a word: {advice}",
                                in_quotes(form.text), naming_advice()});
  }
}

// "der=blue" colours the word "der", and each phrase that starts with it.
void apply_word_colours(const std::vector<std::string>& rules, PrintedForms& printed) {
  for (const std::string& rule : rules) {
    const std::size_t sign = rule.rfind('=');
    const auto colour =
        sign == text::npos
            ? std::nullopt
            : words::colour_named(text::trimmed(std::string_view(rule).substr(sign + 1)));
    if (!colour)
      refuse_usage(message_at(
          option_name("word_colours"), 0,
          {"expected a word and a colour, such as der=blue or die=#c00040, found {found}",
           in_quotes(rule)}));
    const std::string start =
        text::name_key(text::trimmed(std::string_view(rule).substr(0, sign)), true) + ' ';
    for (auto* const list : {&printed.forms, &printed.names}) {
      for (Form& form : *list) {
        if (form.is_word() && !form.look.colour &&
            (text::name_key(form.shown(), true) + ' ').starts_with(start))
          form.look.colour = colour;
      }
    }
  }
}

std::set<const DeckSymbol*> kept_upright(const Project& project, std::vector<Message>& warnings) {
  std::set<const DeckSymbol*> upright;
  if (project.options.upright.empty()) return upright;
  const SymbolIndex index(project.symbols);
  for (const std::string& name : project.options.upright) {
    upright.insert(index[name]);
    if (index[name] == nullptr)
      warnings.push_back(message_at(option_name("upright"), 0,
                                    {"no symbol of this deck is called {name}", in_quotes(name)}));
  }
  return upright;
}

// Two cards match in different forms most often if each form of a symbol is on equally many cards.
// So a symbol's places are sorted by their rank in size, and cut into equal runs, one for each
// form. The ranks on a card differ, which gives each card a mix of forms as well. With piles, the
// first half of the cards show only first forms, and the other cards share out the rest.
std::vector<std::size_t> dealt_forms(const Project& project, std::span<const std::size_t> starts) {
  const Design& deck = project.deck;
  Random random(project.options.seed, deck.block_count() + 1);
  const std::vector<float> ranks = starts.back() == project.symbols.size()
                                       ? std::vector<float>(deck.incidence_count())
                                       : layout::size_ranks(deck, random);
  const bool has_piles = project.options.vocabulary == Vocabulary::piles;
  std::vector<std::size_t> shown(deck.incidence_count());
  std::vector<std::vector<std::size_t>> open_places(deck.point_count());
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const Point symbol = deck.incidences()[i];
    shown[i] = starts[symbol];
    if (!has_piles || i >= deck.offset(first_pile_size(deck))) open_places[symbol].push_back(i);
  }
  for (std::size_t symbol = 0; symbol < open_places.size(); ++symbol) {
    std::vector<std::size_t>& places = open_places[symbol];
    std::ranges::sort(places, {}, [&](std::size_t i) { return std::pair(ranks[i], i); });
    const std::size_t first = starts[symbol] + (has_piles ? 1 : 0);
    for (std::size_t j = 0; j < places.size(); ++j)
      shown[places[j]] = first + j * (starts[symbol + 1] - first) / places.size();
  }
  return shown;
}

void warn_of_unprinted(const PrintedForms& printed, std::vector<Message>& warnings) {
  const std::set<std::size_t> shown(printed.dealt.begin(), printed.dealt.end());
  std::vector<Message> unprinted;
  for (std::size_t i = 0; i < printed.forms.size(); ++i) {
    if (shown.contains(i)) continue;
    const Form& form = printed.forms[i];
    const std::string name = in_quotes(form.shown());
    unprinted.push_back(form.is_word() ? Message::verbatim(name)
                                       : Message("the picture {name}", name));
  }
  if (unprinted.empty()) return;
  const std::size_t total = unprinted.size();
  unprinted.resize(std::min(total, most_names_shown));
  warnings.push_back(Message("this deck has too few cards to show every form, and none has {forms}",
                             choice_of(unprinted, total)));
}

// All that a player reads as a symbol: the forms, and the names that stand under pictures.
std::vector<SymbolText> texts_on_cards(const Project& project, const PrintedForms& printed) {
  std::vector<SymbolText> texts;
  for (std::size_t symbol = 0; symbol < project.symbols.size(); ++symbol) {
    for (std::size_t i = printed.starts[symbol]; i < printed.starts[symbol + 1]; ++i) {
      const Form& form = printed.forms[i];
      texts.push_back({&project.symbols[symbol], &form});
      if (project.options.style.captions && (!form.is_word() || text::is_pictograph(form.text)))
        texts.push_back({&project.symbols[symbol], &printed.names[i]});
    }
  }
  return texts;
}

}  // namespace

PrintedForms::PrintedForms(const Project& project, std::vector<Message>& warnings) {
  const CardsRequest& options = project.options;
  const words::Language language(options.language);
  const std::set<const DeckSymbol*> upright = kept_upright(project, warnings);
  for (const DeckSymbol& symbol : project.symbols) {
    const bool adds_name = options.vocabulary != Vocabulary::none && symbol.forms.size() == 1;
    if (adds_name || options.style.captions) refuse_camera_names(symbol);
    for (const Form& form : symbol.forms) {
      names.push_back(symbol.given_name.value_or(spoken_name(form, language)));
      forms.push_back(form);
      forms.back().look.is_upright |= upright.contains(&symbol);
    }
    if (adds_name) {
      forms.push_back(names.back());
      names.push_back(forms.back());
    }
    starts.push_back(forms.size());
  }
  const std::vector<SymbolText> texts = texts_on_cards(project, *this);
  refuse_equal_texts(texts);
  warn_of_alike_texts(texts, warnings);
  warn_of_named_drawings(texts, warnings);
  dealt = dealt_forms(project, starts);
  warn_of_unprinted(*this, warnings);
  apply_word_colours(options.word_colours, *this);
}

}  // namespace fano::detail::cards
