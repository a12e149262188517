// Reads one cell of a list: its text, what its braces say, and whether it is a column's heading.
//
// Braces at the end of a cell, as in "die Katze {red}", are instructions only if their first word
// is one of ours. So a cell such as "{1, 2}" is printed as it was typed. Headings are known by
// lists of the words that usually head a column, in the languages that we have rules for.
#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// Takes a number such as "40", "40%", "1.5" or "1,5" off `words`. Returns nothing if it is out of
// range.
std::optional<double> take_amount(std::string_view& words, double least, double most) {
  std::string word(text::take_word(words));
  while (word.ends_with('%') || word.ends_with(',')) word.pop_back();
  std::ranges::replace(word, ',', '.');
  std::string_view rest = word;
  const std::optional<double> amount = take_real(rest);
  if (!rest.empty() || !(amount >= least && amount <= most)) return std::nullopt;
  return amount;
}

// Takes one instruction, such as "red" or "zoom 2", off `words` and applies it to `cell`. Returns
// false if the first word is none of ours.
bool take_attribute(std::string_view& words, TypedCell& cell, const FilePlace& place) {
  std::string word = lower_case(text::take_word(words));
  if (word.ends_with(',')) word.pop_back();
  if (const auto colour = words::colour_named(word)) {
    cell.look.colour = colour;
  } else if (word == "upright") {
    cell.look.is_upright = true;
  } else if (word == "word" || word == "picture") {
    cell.is_picture = word == "picture";
  } else if (word == "zoom") {
    const auto zoom = take_amount(words, 1, symbols::Crop::most_zoom);
    if (!zoom)
      refuse_input(place, {"expected a zoom from 1 to {most}, as in {{zoom 2}}",
                           fmt::format("{}", symbols::Crop::most_zoom)});
    cell.look.crop.zoom = *zoom;
  } else if (word == "centre" || word == "center") {
    const auto x = take_amount(words, 0, 100);
    const auto y = take_amount(words, 0, 100);
    if (!x || !y)
      refuse_input(
          place,
          "expected the centre in percent from the left and from the top, as in {{centre 50 30}}");
    cell.look.crop.centre = {*x / 100, *y / 100};
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::string with_line_breaks(std::string_view text) {
  const std::string marked = text::with_replaced(text, "\\n", "\n");
  std::string broken;
  for (std::string_view rest = marked; !rest.empty();) {
    const std::string_view line = text::trimmed(text::take_line(rest));
    if (!line.empty()) broken.append(broken.empty() ? "" : "\n").append(line);
  }
  return broken;
}

TypedCell typed_cell(std::string_view cell, const FilePlace& place) {
  TypedCell typed;
  for (cell = text::trimmed(cell); cell.ends_with('}') && cell.rfind('{') != text::npos;) {
    const std::size_t open = cell.rfind('{');
    std::string_view words = cell.substr(open + 1, cell.size() - open - 2);
    if (!take_attribute(words, typed, place)) break;
    while (!text::trimmed(words).empty()) {
      const std::string_view rest = text::trimmed(words);
      if (take_attribute(words, typed, place)) continue;
      refuse_input(
          place,
          {"expected a colour, upright, centre, zoom, word or picture in the braces, found {found}",
           in_quotes(rest)});
    }
    cell = text::trimmed(cell.substr(0, open));
  }
  typed.text = with_line_breaks(cell);
  return typed;
}

Heading heading_of(std::string_view cell) {
  constexpr std::string_view pictures =
      " picture image photo file filename symbol icon bild foto datei fichier imagen archivo "
      "immagine afbeelding plaatje imagem gambar ";
  constexpr std::string_view words =
      " word text name translation wort übersetzung mot nom traduction palabra nombre parola nome "
      "woord naam palavra kata nama"
      " english german french spanish italian dutch portuguese indonesian deutsch français español "
      "italiano nederlands português"
      " englisch französisch anglais inglés ";
  constexpr std::string_view either =
      " form column question answer front back term definition sum task problem result solution "
      "left right"
      " frage antwort aufgabe ergebnis lösung réponse calcul résultat pregunta respuesta domanda "
      "risposta vraag antwoord som"
      " pergunta resposta soal jawaban meaning country capital land hauptstadt pays capitale "
      "singular plural einzahl mehrzahl"
      " opposite gegenteil contraire synonym antonym fraction decimal percent bruch dezimalzahl "
      "element verb infinitive present past simple"
      " participle number vocabulary vocab vokabel vokabeln spanisch phrase pupil "
      "student vorname nachname prénom ";
  constexpr std::string_view numbers = " # no nr n° № id ";
  constexpr std::string_view remarks =
      " note remark comment tag notiz notizen bemerkung bemerkungen anmerkung kommentar remarque "
      "commentaire nota comentario opmerking catatan ";
  std::string key = text::name_key(cell, true);
  if (numbers.find(' ' + key.substr(0, key.find_last_not_of(":.") + 1) + ' ') != text::npos)
    return Heading::numbers;
  key.erase(key.find_last_not_of("0123456789 :.") + 1);
  if (key.size() > 1 && key.starts_with("# ")) key.erase(0, 2);

  Heading heading = Heading::none;
  // Each of its words must be one of these, as in "English word".
  for (std::string_view rest = key; !text::trimmed(rest).empty();) {
    const std::string word(text::take_word(rest));
    const auto is_in = [&](std::string_view list) {
      return list.find(' ' + word + ' ') != text::npos ||
             (word.ends_with('s') &&
              list.find(' ' + word.substr(0, word.size() - 1) + ' ') != text::npos);
    };
    if (is_in(" first last full list ")) continue;  // as in "First name"
    const Heading its = is_in(pictures)  ? Heading::pictures
                        : is_in(words)   ? Heading::words
                        : is_in(remarks) ? Heading::remarks
                        : is_in(either)  ? Heading::either
                                         : Heading::none;
    if (its == Heading::none) return its;
    if (heading == Heading::none || heading == Heading::either) heading = its;
  }
  return heading;
}

bool heads_people(std::string_view cell) {
  constexpr std::string_view people =
      " name names pupil pupils student students vorname nachname nom prénom nombre nome naam "
      "nama ";
  const std::string key = text::name_key(cell, true);
  const std::string last_word = key.substr(key.rfind(' ') + 1);
  return heading_of(cell) != Heading::none &&
         people.find(' ' + last_word.substr(0, last_word.find(':')) + ' ') != text::npos;
}

}  // namespace fano::detail::cards
