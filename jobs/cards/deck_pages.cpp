// Lays out a project's cards, and puts its pages together: the cards, the legend, the rules and the
// box.
//
// print/layout does the packing and print/sheets describes each page. This file tells them what the
// project wants, and records in the result what each card shows and where it is, so that a program
// can check the printed file.
#include <fmt/ranges.h>

#include <numeric>

#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// A key that puts names in the order of a dictionary. Accents and case decide only between words
// that are otherwise equal, and numbers go by their values. Of our languages, only Spanish has a
// letter of its own: ñ follows n.
std::string dictionary_key(const std::string& name, std::string_view language) {
  constexpr std::size_t number_width = 20;
  const std::string folded = text::name_key(name, true);
  std::string letters;
  for (const std::string_view character : words::code_points(folded)) {
    if (character == "œ" || character == "æ") {
      letters += character == "œ" ? "oe" : "ae";
    } else {
      letters += character == "ñ" && language == "es" ? "n~" : text::base_letters(character);
    }
  }
  std::string key;
  for (std::string_view rest = letters; !rest.empty();) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const std::string_view part = rest.substr(0, std::max<std::size_t>(digits, 1));
    if (digits > 0) key.append(number_width - std::min(digits, number_width), '0');
    key += part;
    rest.remove_prefix(part.size());
  }
  return key + '\n' + folded;
}

// The legend shows each symbol as its first picture, or else its first form, and lists its other
// forms in words. It is sorted by name.
std::vector<sheets::LegendEntry> legend_of(const PrintedForms& printed, std::string_view language,
                                           const std::vector<symbols::Symbol>& symbols) {
  std::multimap<std::string, sheets::LegendEntry> sorted;
  for (std::size_t symbol = 0; symbol + 1 < printed.starts.size(); ++symbol) {
    const auto forms =
        std::span(printed.forms)
            .subspan(printed.starts[symbol], printed.starts[symbol + 1] - printed.starts[symbol]);
    const auto picture = std::ranges::find_if_not(forms, &Form::is_word);
    const Form& first = picture == forms.end() ? forms[0] : *picture;
    const std::size_t index = &first - printed.forms.data();
    std::vector<std::string> others;
    for (const Form& form : forms) {
      const Form& word =
          form.is_word() && forms.size() > 1 ? form : printed.names[&form - printed.forms.data()];
      const bool is_shown = &form == &first && (forms.size() > 1 || symbols[index].lettering);
      if (!is_shown && !(first.is_word() && word.text == first.text))
        add_once(others, word.shown());
    }
    sorted.emplace(
        dictionary_key(printed.names[index].shown(), language),
        sheets::LegendEntry{&symbols[index], fmt::format("{}", fmt::join(others, " · "))});
  }
  std::vector<sheets::LegendEntry> legend;
  for (auto& [key, item] : sorted) legend.push_back(std::move(item));
  return legend;
}

void warn_of_small_type(std::span<const layout::CardFace> faces, const PrintedForms& printed,
                        const std::vector<symbols::Symbol>& symbols, CardsResult& result) {
  // Smaller type is hard to read across a table.
  constexpr int least_points = 6;
  constexpr double least_mm = least_points * 25.4 / 72;
  std::vector<std::string> words;
  for (const layout::CardFace& face : faces) {
    for (const auto& [symbol, pose, colour] : face) {
      const auto index = static_cast<std::size_t>(symbol - symbols.data());
      if (symbol->lettering && symbol->lettering->style.size * pose.scale / symbol->unit < least_mm)
        add_once(words,
                 in_quotes((symbol->has_picture ? printed.names : printed.forms)[index].shown()));
    }
  }
  if (words.empty()) return;
  const Message warning("the type is under {points} pt for {words}; type \\n to break a long word",
                        least_points, list_of(verbatim(words, most_phrases_shown), words.size()));
  result.warnings.push_back(
      if_offered({"{warning}, or give a larger {width_option} or a smaller {per_card_option}",
                  warning, option_name("width"), option_name("per_card")},
                 warning));
}

// What players look for on the cards, which decides the wording of the rules.
sheets::Match match_in(const Project& project, const PrintedForms& printed,
                       const std::vector<symbols::Symbol>& symbols) {
  if (project.options.vocabulary == Vocabulary::piles) return sheets::Match::piles;
  if (printed.forms.size() > project.symbols.size()) return sheets::Match::forms;
  const auto words = std::ranges::count_if(
      symbols, [](const symbols::Symbol& symbol) { return !symbol.has_picture; });
  return 2 * words > std::ssize(symbols) ? sheets::Match::words : sheets::Match::symbols;
}

}  // namespace

std::vector<std::uint64_t> wanted_cards(const Project& project, const PrintedForms& printed,
                                        CardsResult& result) {
  const Design& deck = project.deck;
  const std::uint64_t count = deck.block_count();
  std::vector<std::uint64_t> wanted(project.options.only.empty() ? count : 0);
  std::iota(wanted.begin(), wanted.end(), 0);
  for (const std::uint64_t card : project.options.only) {
    if (card == 0 || card > count)
      refuse_usage(Message("expected cards from 1 to {most}, found {found}", count, card));
    wanted.push_back(card - 1);
  }
  for (const std::uint64_t index : wanted) {
    CardPlacement& placement = result.placements.emplace_back(CardPlacement{.card = index + 1});
    for (std::uint64_t i = deck.offset(index); i < deck.offset(index + 1); ++i) {
      const Point point = deck.incidences()[i];
      const DeckSymbol& symbol = project.symbols[point];
      placement.symbols.push_back(symbol.name);
      placement.shown.push_back(printed.forms[printed.dealt[i]].shown());
      if (printed.dealt[i] == printed.starts[point] + symbol.forms.size())
        placement.as_words.push_back(symbol.name);
    }
  }
  return wanted;
}

std::vector<layout::CardFace> card_faces(const Project& project, const PrintedForms& printed,
                                         const std::vector<symbols::Symbol>& symbols,
                                         CardsResult& result, const Execution& execution) {
  std::vector<const symbols::Symbol*> shown(printed.dealt.size());
  std::ranges::transform(printed.dealt, shown.begin(),
                         [&](std::size_t form) { return &symbols[form]; });
  return layout::lay_out(project.deck, shown, wanted_cards(project, printed, result),
                         layout::CardSpace(project.options.style), project.options.seed,
                         project.layouts, execution);
}

sheets::PageSetup page_setup(const Project& project, const PrintedForms& printed,
                             const words::MeasureText& measure) {
  constexpr std::size_t longest_title = 80;
  // A title stays on one line if it is at most this many times as wide as the size of its type.
  constexpr double short_title = 9;
  const CardsRequest& options = project.options;
  sheets::PageSetup setup(options.style, options.sheet, sheets::medium_of(options.output));
  setup.language = words::Language(options.language);
  std::set<std::string> words{options.sheet.title};
  for (const Form& name : printed.names) words.insert(name.text);
  setup.face = words::typeface_for(options.style.font, words);
  const std::string& title = options.sheet.title;
  if (!text::is_utf8(title))
    refuse_usage("the title is not UTF-8; set the terminal to that encoding");
  if (text::graphemes(title).size() > longest_title)
    refuse_usage(Message("the title is past the limit of {most} characters", longest_title));
  if (!title.empty())
    setup.title = words::set_lettering(
        with_line_breaks(title),
        {.face = setup.face, .short_line = short_title, .place = {to_text(Message("the title"))}},
        measure);
  return setup;
}

DeckPages deck_pages(const Project& project, const sheets::PageSetup& setup,
                     const PrintedForms& printed, const std::vector<symbols::Symbol>& symbols,
                     std::span<const layout::CardFace> faces, const words::MeasureText& measure,
                     CardsResult& result) {
  std::vector<std::uint64_t> numbers;
  for (const CardPlacement& placement : result.placements) numbers.push_back(placement.card);
  auto [pages, places] = sheets::card_pages(setup, faces, numbers);
  for (std::size_t i = 0; i < places.size(); ++i) {
    result.placements[i].page = places[i].first;
    result.placements[i].x_mm = places[i].second.x;
    result.placements[i].y_mm = places[i].second.y;
  }
  warn_of_small_type(faces, printed, symbols, result);
  const SheetStyle& style = setup.style;
  constexpr double least_bleed_mm = 1;
  if (style.separate && style.backs && pages[0].bleed < least_bleed_mm) {
    result.warnings.push_back(
        clauses({"the backs have no bleed, so a cut that is slightly off leaves a white edge",
                 if_offered({"print shops usually ask for {option}", option_name("bleed", "3")})}));
  }
  std::vector<sheets::Page> texts;
  if (style.legend)
    texts = sheets::legend_pages(
        setup, legend_of(printed, lower_case(project.options.language.substr(0, 2)), symbols),
        measure);
  if (style.rules) {
    const std::string text =
        project.rules.file.empty()
            ? sheets::rules_for(setup.language, match_in(project, printed, symbols),
                                project.options.size.shared)
            : project.rules.text;
    std::ranges::move(sheets::rules_pages(setup, text, project.rules.file, measure),
                      std::back_inserter(texts));
  }
  const std::uint64_t in_box = project.deck.block_count() + (style.separate ? texts.size() : 0);
  sheets::append_pages(pages, std::move(texts), setup);
  if (!style.box) return {std::move(pages)};
  std::vector<sheets::Page> box = sheets::box_pages(setup, in_box);
  // A print shop wants pages of one size.
  if (style.separate && setup.medium == sheets::Medium::pdf)
    return {std::move(pages), std::move(box)};
  for (sheets::Page& page : box) sheets::append_pages(pages, {std::move(page)}, setup);
  return {std::move(pages)};
}

}  // namespace fano::detail::cards
