// Makes symbols of the rows that list_reading.cpp has read. In a list of words, each cell is a
// symbol. In a list of pairs, each row is a symbol, and its cells are its forms.
//
// A bare name such as "cat" may be a word or a picture. That is decided for a whole column, by its
// heading or by what most of its cells name, so that "cat; cat" can match a picture with its word.
#include "fano/core/messages/messages.hpp"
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

class PairsReader {
 public:
  PairsReader(std::string file, std::vector<ListRow> rows, const std::vector<DeckSymbol>& pictures,
              const FindPicture& find_picture)
      : file_(std::move(file)),
        rows_(std::move(rows)),
        pictures_(pictures),
        find_picture_(&find_picture) {}

  [[nodiscard]] const std::vector<ListRow>& rows() const { return rows_; }

  // Finds the first column whose bare names stand for pictures. Without a heading that says so, a
  // clear majority must name one, since many plain words are also built-in symbols.
  void settle_columns(const std::vector<Heading>& headings) {
    constexpr std::size_t least_percent = 60;
    for (std::size_t column = 0; column < headings.size() && !picture_column_; ++column) {
      const auto names_a_picture = [&](const ListRow& row) {
        return column < row.cells.size() &&
               (is_picture_file(row.cells[column]) ||
                named(typed_cell(row.cells[column], {file_, row.line}).text) != nullptr);
      };
      const auto count = static_cast<std::size_t>(std::ranges::count_if(rows_, names_a_picture));
      if (headings[column] == Heading::pictures ||
          (headings[column] != Heading::words && 100 * count >= least_percent * rows_.size()))
        picture_column_ = column;
    }
  }

  [[nodiscard]] Form form_in(const ListRow& row, std::size_t column) const {
    const FilePlace place{file_, row.line};
    const TypedCell cell = typed_cell(row.cells[column], place);
    Form form{.text = cell.text.empty() ? row.cells[column] : cell.text};
    const bool is_file = is_picture_file(cell.text);
    if (cell.is_picture.value_or(is_file || picture_column_ == column)) {
      const DeckSymbol* const symbol = named(cell.text);
      const std::optional<Form> picture = symbol != nullptr ? symbol->forms[0]
                                          : is_file         ? (*find_picture_)(cell.text)
                                                            : std::nullopt;
      if (!picture && (is_file || cell.is_picture)) {
        refuse_input(
            file_, row.line,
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

  [[nodiscard]] bool is_picture_column(std::size_t column) const {
    return picture_column_ == column;
  }

 private:
  [[nodiscard]] const DeckSymbol* named(std::string_view name) const {
    const DeckSymbol* const own = pictures_[name];
    return own != nullptr ? own : built_in_[name];
  }

  std::string file_;
  std::vector<ListRow> rows_;
  SymbolIndex pictures_;
  std::vector<DeckSymbol> artwork_ = artwork_symbols(0);
  SymbolIndex built_in_{artwork_};
  const FindPicture* find_picture_;
  std::optional<std::size_t> picture_column_;
};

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
  ListRows table = read_list(pairs, ListKind::pairs, warnings);
  PairsReader reader(pairs.file, std::move(table.rows), pictures, find_picture);
  reader.settle_columns(table.headings);
  std::vector<std::string> unpictured;
  for (const ListRow& row : reader.rows()) {
    if (row.cells.size() < 2) {
      refuse_input(pairs.file, row.line,
                   Message("{text} has nothing to match: expected two or more forms with a tab, a "
                           "semicolon or a comma between, as in \"3×4; 12\"",
                           in_quotes(row.cells[0])));
    }
    DeckSymbol symbol(reader.form_in(row, 0));
    for (std::size_t column = 1; column < row.cells.size(); ++column)
      symbol.forms.push_back(reader.form_in(row, column));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (reader.is_picture_column(column) && symbol.forms[column].is_word())
        unpictured.push_back(in_quotes(symbol.forms[column].text));
    }
    symbols.push_back(std::move(symbol));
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
