// Reads the list of names, which gives a picture or a built-in symbol a word, a crop or a colour.
//
// The list is used twice. Its rows are read before the deck is chosen, since the built-in symbols
// that it names are taken first. They are applied afterwards, to the symbols of the project. A
// row that names no symbol is never printed, so it needs only a warning.
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {
namespace {

Message cell_on_line(std::string_view cell, std::uint64_t line) {
  return Message("{cell} (line {line})", in_quotes(cell), line);
}

// "a, b or 5 more"
Message brief_choice_of(std::vector<Message> cells, std::size_t most) {
  const std::size_t total = cells.size();
  cells.resize(std::min(total, most));
  return choice_of(std::move(cells), total);
}

bool says_nothing(const Form& name) {
  return name.text.empty() && !name.look.crop.is_given() && !name.look.is_upright &&
         !name.look.colour;
}

void apply_name(const NameRow& row, DeckSymbol& symbol) {
  if (says_nothing(row.name))
    refuse_input(row.name.place,
                 {"expected a name for {symbol} in the second column", in_quotes(row.symbol)});
  if (!row.name.text.empty()) symbol.given_name = row.name;
  for (Form& form : symbol.forms) {
    form.look.is_upright |= row.name.look.is_upright;
    if (row.name.look.colour) form.look.colour = row.name.look.colour;
    crop_original(form, row.name.look.crop, row.name.place);
  }
}

}  // namespace

std::vector<NameRow> name_rows(const TypedList& names, std::vector<Message>& warnings) {
  std::vector<NameRow> rows;
  std::vector<Message> extra;
  for (const ListRow& row : read_list(names, ListKind::names, warnings).rows) {
    const FilePlace place{names.file, row.line};
    // Braces may also be in a column of their own, or after the picture.
    std::string braces;
    std::vector<std::string> texts;
    for (const std::string& cell : row.cells) {
      texts.push_back(typed_cell(cell, place).text);
      if (texts.size() > 2 && !texts.back().empty())
        extra.push_back(cell_on_line(texts.back(), row.line));
      const std::size_t open =
          cell.find('{', std::ranges::count(texts.back(), '{') > 0 ? cell.size() : 0);
      if (open != text::npos) braces += cell.substr(open);
    }
    texts.resize(2);
    rows.push_back({row.line,
                    texts[0],
                    {.text = texts[1], .look = typed_cell(braces, place).look, .place = place}});
  }
  if (!extra.empty()) {
    warnings.push_back(message_at(
        names.file, 0,
        clauses({{"only two columns are used, and not {cells}",
                  brief_choice_of(extra, most_phrases_shown)},
                 if_offered({"{option} picks others, and a name with a comma needs double quotes",
                             option_name("columns")},
                            "a name with a comma needs double quotes")})));
  }
  return rows;
}

void apply_names(const DeckMaterials& materials, const std::string& file, Project& project,
                 std::vector<Message>& warnings) {
  constexpr std::size_t most_unmatched_shown = 8;
  if (file.empty()) return;
  const auto warn = [&](const Message& warning) {
    warnings.push_back(message_at(file, 0, warning));
  };
  const std::vector<DeckSymbol> artwork = artwork_symbols(0);
  const SymbolIndex printed(project.symbols);
  const SymbolIndex spare(project.spare);
  const SymbolIndex built_in(artwork);
  std::vector<Message> unmatched;
  std::vector<std::string> titles;
  // Rows are taken for titles until one names a symbol, or has a name and is no usual heading.
  bool has_begun = false;
  for (const NameRow& row : materials.names) {
    const bool is_back =
        project.back && (row.symbol == project.back->file || row.symbol == project.back->text ||
                         picture_form("", row.symbol).text == project.back->text);
    if (is_back && project.back) crop_original(*project.back, row.name.look.crop, row.name.place);
    const DeckSymbol* const symbol = printed[row.symbol];
    if (symbol != nullptr) apply_name(row, project.symbols[symbol - project.symbols.data()]);
    const DeckSymbol* const unused = symbol == nullptr ? spare[row.symbol] : nullptr;
    if (unused != nullptr && !says_nothing(row.name))
      apply_name(row, project.spare[unused - project.spare.data()]);
    const bool is_known =
        is_back || symbol != nullptr || unused != nullptr || built_in[row.symbol] != nullptr;
    has_begun |= is_known || (!says_nothing(row.name) && heading_of(row.symbol) == Heading::none);
    if (!has_begun) titles.push_back(in_quotes(row.symbol));
    if (has_begun && !is_known) unmatched.push_back(cell_on_line(row.symbol, row.line));
  }
  if (!unmatched.empty())
    warn({"no picture or built-in symbol is called {names}",
          brief_choice_of(unmatched, most_unmatched_shown)});
  if (!titles.empty())
    warn({"taken for a title or headings: {cells}",
          list_of(verbatim(titles, most_phrases_shown), titles.size())});
  std::vector<std::string> unnamed;
  for (const DeckSymbol& symbol : project.symbols) {
    const Form& form = symbol.forms[0];
    const bool is_translated =
        form.kind == Form::Kind::built_in && !project.options.language.empty();
    if (!symbol.given_name && symbol.forms.size() == 1 && !form.is_word() && !is_translated)
      unnamed.push_back(in_quotes(symbol.name));
  }
  const CardsRequest& options = project.options;
  if (!unnamed.empty() &&
      (options.vocabulary != Vocabulary::none || options.style.captions || options.sheet.legend))
    warn({"has no name for {symbols}",
          list_of(verbatim(unnamed, most_names_shown), unnamed.size())});
}

}  // namespace fano::detail::cards
