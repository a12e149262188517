// The lists that give a deck its symbols: words, one a line, and pairs, with a cell for each form.
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail {
namespace {

// Two symbols with one form would make some cards match twice.
class TakenForms {
 public:
  explicit TakenForms(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      for (const std::string& key : keys_of(entry))
        where_.emplace(key, entry.forms[0].is_word() ? "another symbol" : "the name of a picture");
    }
  }

  void add(const Entry& entry, const std::string& file, std::uint64_t line,
           std::string_view advice) {
    for (const std::string& key : keys_of(entry)) {
      const auto [earlier, is_new] = where_.emplace(key, fmt::format("on line {}", line));
      if (!is_new)
        refuse_input(file, line,
                     fmt::format("{} is {} too, and symbols must differ{}", in_quotes(key),
                                 earlier->second, advice));
    }
  }

 private:
  static std::set<std::string> keys_of(const Entry& entry) {
    std::set<std::string> keys{name_key(entry.name, false)};
    for (const Form& form : entry.forms)
      keys.insert(form.kind == Form::Kind::picture ? form.file : name_key(form.shown(), false));
    return keys;
  }

  std::map<std::string, std::string> where_;
};

// A decimal comma, or one in a sentence, does not make two columns of most lines.
bool has_two_columns(std::string_view text) {
  const TypedRows table = typed_rows(text);
  const std::vector<TypedRow>& rows = table.rows;
  const auto is_pair = [&](const TypedRow& row) {
    return row.cells.size() >= 2 &&
           !(table.separator == "," && is_digits(row.cells[0]) && is_digits(row.cells[1]));
  };
  return 10 * static_cast<std::size_t>(std::ranges::count_if(rows, is_pair)) > 8 * rows.size();
}

// "3. dog" or "3) dog"; with other columns, also a "3" of its own.
void settle_numbering(const TypedList& list, std::vector<TypedRow>& rows,
                      std::vector<std::string>& warnings) {
  std::size_t numbered = 0;
  for (TypedRow& row : rows) {
    std::string& first = row.cells[0];
    const std::size_t end = std::min(first.find_first_not_of("0123456789"), first.size());
    const bool is_alone = end == first.size() && row.cells.size() > 2;
    const bool is_prefix = end > 0 && end + 2 < first.size() &&
                           (first[end] == '.' || first[end] == ')') && first[end + 1] == ' ';
    numbered += (is_alone || is_prefix) && as_number(first.substr(0, end)) == numbered + 1 ? 1 : 0;
    if (list.layout.label_column != true) continue;
    if (is_prefix) first.erase(0, end + 2);
    if (!is_prefix && row.cells.size() > 1) row.cells.erase(row.cells.begin());
  }
  if (numbered > 2 && numbered + 1 >= rows.size() && !list.layout.label_column) {
    warnings.push_back(located(
        list.file, 0,
        fmt::format("its rows are numbered, and the numbers are printed; {} leaves them out",
                    option_name("label_column", "yes"))));
  }
}

class PairsReader {
 public:
  PairsReader(std::string file, std::vector<TypedRow> rows, const std::vector<Entry>& pictures,
              const FindPicture& find_picture)
      : file_(std::move(file)),
        rows_(std::move(rows)),
        pictures_(pictures),
        find_picture_(&find_picture) {}

  [[nodiscard]] const std::vector<TypedRow>& rows() const { return rows_; }

  // Takes off a title and the headings, and finds the column whose bare names stand for pictures.
  void settle_columns(bool may_guess, std::vector<std::string>& warnings) {
    const auto set_aside = [&](std::string_view as) {
      warnings.push_back(located(
          file_, rows_[0].line,
          fmt::format("{} is taken for {}, and not printed", in_quotes(rows_[0].cells[0]), as)));
      rows_.erase(rows_.begin());
    };
    if (may_guess && rows_.size() > 1 && rows_[0].cells.size() == 1 && rows_[1].cells.size() > 1)
      set_aside("a title");
    std::vector<Heading> headings;
    if (rows_.empty()) return;
    std::ranges::transform(rows_[0].cells, std::back_inserter(headings), heading_of);
    const std::size_t columns = headings.size();
    if (may_guess && std::ranges::count(headings, Heading::none) == 0) {
      set_aside("the row of headings");
    } else {
      std::ranges::fill(headings, Heading::none);
    }
    for (std::size_t column = 0; column < columns && !picture_column_; ++column) {
      const auto names_a_picture = [&](const TypedRow& row) {
        return column < row.cells.size() &&
               (is_picture_file(row.cells[column]) ||
                named(typed_cell(row.cells[column], located(file_, row.line, "")).text) != nullptr);
      };
      const auto count = static_cast<std::size_t>(std::ranges::count_if(rows_, names_a_picture));
      if (headings[column] == Heading::pictures ||
          (headings[column] != Heading::words && 10 * count >= 6 * rows_.size()))
        picture_column_ = column;
    }
  }

  [[nodiscard]] Form form_in(const TypedRow& row, std::size_t column) const {
    const std::string place = located(file_, row.line, "");
    const TypedCell cell = typed_cell(row.cells[column], place);
    Form form{.text = cell.text.empty() ? row.cells[column] : cell.text, .place = place};
    const bool is_file = is_picture_file(cell.text);
    if (cell.is_picture.value_or(is_file || picture_column_ == column)) {
      const Entry* const entry = named(cell.text);
      const std::optional<Form> picture = entry != nullptr ? entry->forms[0]
                                          : is_file        ? (*find_picture_)(cell.text)
                                                           : std::nullopt;
      if (!picture && (is_file || cell.is_picture)) {
        refuse_input(file_, row.line,
                     fmt::format("there is no picture {}, beside this file or in the folder of {}",
                                 in_quotes(cell.text), option_name("images")));
      }
      form = picture.value_or(form);
    }
    form.look = cell.look;
    return form;
  }

  [[nodiscard]] bool is_picture_column(std::size_t column) const {
    return picture_column_ == column;
  }

 private:
  [[nodiscard]] const Entry* named(std::string_view name) const {
    const Entry* const own = pictures_[name];
    return own != nullptr ? own : built_in_[name];
  }

  std::string file_;
  std::vector<TypedRow> rows_;
  EntryIndex pictures_;
  std::vector<Entry> artwork_ = artwork_entries(0);
  EntryIndex built_in_{artwork_};
  const FindPicture* find_picture_;
  std::optional<std::size_t> picture_column_;
};

}  // namespace

void add_words(const TypedList& words, std::vector<Entry>& entries,
               std::vector<std::string>& warnings) {
  TakenForms taken(entries);
  std::vector<TypedRow> rows;
  std::string_view rest = words.text;
  for (std::uint64_t line = 1; !rest.empty(); ++line) {
    const std::string_view typed = trimmed(take_line(rest));
    if (line > words.layout.header_lines.value_or(0) && !name_key(typed, false).empty())
      rows.push_back({line, {std::string(typed)}});
  }
  settle_numbering(words, rows, warnings);
  for (const auto& [line, cells] : rows) {
    const std::string& typed = cells[0];
    const std::string place = located(words.file, line, "");
    const TypedCell cell = typed_cell(typed, place);
    taken.add(
        entries.emplace_back(
            Form{.text = cell.text.empty() ? typed : cell.text, .look = cell.look, .place = place}),
        words.file, line, "");
  }
  if (has_two_columns(words.text)) {
    warnings.push_back(
        located(words.file, 0,
                fmt::format("it seems to have two columns, and each line is printed whole; if one "
                            "column is to match the other, give it to {}",
                            option_name("pairs"))));
  }
}

void add_pairs(const TypedList& pairs, const std::vector<Entry>& pictures,
               const FindPicture& find_picture, std::vector<Entry>& entries,
               std::vector<std::string>& warnings) {
  TypedRows table = typed_rows(pairs.text, pairs.layout);
  if (table.is_doubtful) {
    warnings.push_back(
        located(pairs.file, 0,
                fmt::format("its forms are taken to be separated by {}; if they are not, give {}",
                            in_quotes(table.separator), option_name("separator"))));
  }
  settle_numbering(pairs, table.rows, warnings);
  PairsReader reader(pairs.file, std::move(table.rows), pictures, find_picture);
  reader.settle_columns(!pairs.layout.header_lines, warnings);
  TakenForms taken(entries);
  std::vector<std::string> unpictured;
  for (const TypedRow& row : reader.rows()) {
    if (row.cells.size() < 2) {
      refuse_input(pairs.file, row.line,
                   fmt::format("{} has nothing to match: expected two or more forms with a tab, a "
                               "semicolon or a comma between, as in \"3×4; 12\"",
                               in_quotes(row.cells[0])));
    }
    Entry entry(reader.form_in(row, 0));
    for (std::size_t column = 1; column < row.cells.size(); ++column)
      entry.forms.push_back(reader.form_in(row, column));
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (reader.is_picture_column(column) && entry.forms[column].is_word())
        unpictured.push_back(in_quotes(entry.forms[column].text));
    }
    taken.add(entry, pairs.file, row.line, "; all that belong together go in one row");
    entries.push_back(std::move(entry));
  }
  if (!unpictured.empty()) {
    warnings.push_back(located(pairs.file, 0,
                               fmt::format("no picture is named {}; the name is printed as a word. "
                                           "To print the whole column as words, head it \"word\"",
                                           listed_briefly(unpictured, 6, "or"))));
  }
}

}  // namespace fano::detail
