// Makes symbols of the rows that list_reading.cpp has read. In a list of words, each cell is a
// symbol. In a list of pairs, each row is a symbol, and its cells are its forms.
//
// A bare name such as "cat" may be a word or a picture. That is decided for a whole column, by its
// heading or by what most of its cells name, so that "cat; cat" can match a picture with its word.
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

// A list is checked as it is read, so that a repeat is found even if the deck has no room for it.
// A picture's name counts too, since saved decks and projects know each symbol by its name.
void refuse_repeats(const std::vector<DeckSymbol>& symbols) {
  std::vector<Form> names;
  for (const DeckSymbol& symbol : symbols) {
    const Form& first = symbol.forms[0];
    names.push_back({.text = symbol.name, .place = first.place});
  }
  std::vector<SymbolText> texts;
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    texts.push_back({&symbols[i], &names[i]});
    // A picture in the first column has been compared by its name.
    for (const Form& form : symbols[i].forms) {
      if (form.is_word() || &form != symbols[i].forms.data()) texts.push_back({&symbols[i], &form});
    }
  }
  refuse_equal_texts(texts);
}

// The first column whose bare names stand for pictures. Without a heading that says so, a clear
// majority must name one, since many plain words are also built-in symbols.
std::optional<std::size_t> picture_column_of(const ListRows& table, const std::string& file,
                                             const SymbolIndex& known) {
  constexpr std::size_t least_percent = 60;
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const auto names_a_picture = [&](const ListRow& row) {
      return column < row.cells.size() &&
             (is_picture_file(row.cells[column]) ||
              known[typed_cell(row.cells[column], {file, row.line}).text] != nullptr);
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(table.rows, names_a_picture));
    const Heading heading = table.headings[column];
    if (heading == Heading::pictures ||
        (heading != Heading::words && 100 * count >= least_percent * table.rows.size()))
      return column;
  }
  return std::nullopt;
}

Form form_in(const std::string& typed, const FilePlace& place, bool is_picture_column,
             const SymbolIndex& known, const FindPicture& find_picture) {
  const TypedCell cell = typed_cell(typed, place);
  Form form{.text = cell.text.empty() ? typed : cell.text};
  const bool is_file = is_picture_file(cell.text);
  if (cell.is_picture.value_or(is_file || is_picture_column)) {
    const DeckSymbol* const symbol = known[cell.text];
    const std::optional<Form> picture = symbol != nullptr ? symbol->forms[0]
                                        : is_file         ? find_picture(cell.text)
                                                          : std::nullopt;
    if (!picture && (is_file || cell.is_picture)) {
      refuse_input(
          place,
          if_offered({"there is no picture {name}, beside this file or in the folder of {option}",
                      in_quotes(cell.text), option_name("images")},
                     {"there is no picture {name}", in_quotes(cell.text)}));
    }
    form = picture.value_or(form);
  }
  form.look = cell.look;
  if (form.kind != Form::Kind::picture) form.place = place;
  return form;
}

}  // namespace

void add_words(const TypedList& words, std::vector<DeckSymbol>& symbols,
               std::vector<Message>& warnings) {
  for (const auto& [line, cells] : read_list(words, ListKind::words, warnings).rows) {
    const FilePlace place{words.file, line};
    for (const std::string& typed : cells) {
      const TypedCell cell = typed_cell(typed, place);
      symbols.emplace_back(
          Form{.text = cell.text.empty() ? typed : cell.text, .look = cell.look, .place = place});
    }
  }
  refuse_repeats(symbols);
}

void add_pairs(const TypedList& pairs, const std::vector<DeckSymbol>& pictures,
               const FindPicture& find_picture, std::vector<DeckSymbol>& symbols,
               std::vector<Message>& warnings) {
  const ListRows table = read_list(pairs, ListKind::pairs, warnings);
  const std::vector<DeckSymbol> artwork = artwork_symbols(0);
  const SymbolIndex built_in(artwork);
  const SymbolIndex known(pictures, &built_in);
  const std::optional<std::size_t> picture_column = picture_column_of(table, pairs.file, known);
  std::vector<std::string> unpictured;
  for (const ListRow& row : table.rows) {
    if (row.cells.size() < 2) {
      refuse_input(pairs.file, row.line,
                   Message("{text} has nothing to match: expected two or more forms with a tab, a "
                           "semicolon or a comma between, as in \"3×4; 12\"",
                           in_quotes(row.cells[0])));
    }
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      const Form form = form_in(row.cells[column], {pairs.file, row.line}, column == picture_column,
                                known, find_picture);
      if (column == picture_column && form.is_word()) unpictured.push_back(in_quotes(form.text));
      if (column == 0) {
        symbols.emplace_back(form);
      } else {
        symbols.back().forms.push_back(form);
      }
    }
  }
  refuse_repeats(symbols);
  if (!unpictured.empty()) {
    warnings.push_back(
        message_at(pairs.file, 0,
                   Message("no picture is named {names}; the name is printed as a word. "
                           "To print the whole column as words, head it \"word\"",
                           choice_of(verbatim(unpictured, most_names_shown), unpictured.size()))));
  }
}

}  // namespace fano::detail::cards
