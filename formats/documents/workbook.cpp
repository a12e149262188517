// Office Open XML workbooks (ECMA-376): a zip file of XML parts, whose names ignore case.
//
// A part may have any name. The package's relationships, in _rels/.rels, lead to the workbook, and
// the workbook's own lead to its sheets, its shared strings and its styles.
//
// Each sheet becomes CSV with a line for each row, so that messages can give the sheet's own row
// numbers. A cell becomes the text that the user sees, since that is the symbol: a name that the
// spreadsheet took for a date is stored as a number.
#include <filesystem>
#include <map>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/documents/detail/cell_format.hpp"
#include "fano/formats/documents/documents.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/xml/xml.hpp"

namespace fano::detail::documents {
namespace {

[[noreturn]] void refuse_other_spreadsheet(const text::Input& packed) {
  packed.fail(0, "is a spreadsheet in a format that cannot be read; save it as CSV or xlsx");
}

// Excel's own limits.
constexpr std::uint64_t most_rows = 1 << 20;
constexpr std::uint64_t most_columns = 1 << 14;
constexpr std::size_t longest_code = 255;

// _x000D_ is a unit of UTF-16, and so _x005F_ is an underscore that starts no escape.
std::string with_escapes_read(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; (at = text.find("_x")) != text::npos;) {
    plain += text.substr(0, at);
    text.remove_prefix(at);
    const std::string meant = text::take_utf16_escapes(text, "_x", "_").value_or("\ufffd");
    plain += meant.empty() ? "_" : meant;
    if (meant.empty()) text.remove_prefix(1);
  }
  return plain += text;
}

// A string may come in runs with different fonts.
std::string text_of(pugi::xml_node string) {
  std::string text = with_escapes_read(xml::child_named(string, "t").text().get());
  for (const pugi::xml_node run : xml::children_named(string, "r"))
    text += with_escapes_read(xml::child_named(run, "t").text().get());
  return text;
}

// The column of a reference such as "AB7", from 1.
std::uint64_t column_of(std::string_view reference) {
  std::uint64_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter >= 'A' && letter <= 'Z') column = 26 * column + (letter - 'A' + 1);
  }
  return column;
}

std::string column_name(std::uint64_t column) {
  return column == 0 ? ""
                     : column_name((column - 1) / 26) + static_cast<char>('A' + (column - 1) % 26);
}

// A part's name is a URI, in which %20 is a space. The key is its path from the root.
std::string part_key(const std::filesystem::path& folder, std::string_view name) {
  std::string path;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const std::string_view code = name.substr(at + 1, name[at] == '%' ? 2 : 0);
    std::string_view rest = code;
    path += static_cast<char>(take_integer<unsigned char>(rest, 16).value_or(name[at]));
    at += code.size() - rest.size();
  }
  return lower_case(("/" / folder / path).lexically_normal().relative_path().string());
}

// What the cells of all sheets refer to.
struct CellTables {
  std::vector<std::string> strings;
  std::vector<std::string> format_codes;
  bool from_1904 = false;
};

// Turns one sheet into CSV.
class SheetReader {
 public:
  SheetReader(const CellTables& tables, std::string name)
      : tables_(&tables), sheet_{std::move(name)} {}

  Sheet read(pugi::xml_node root) && {
    for (const pugi::xml_node columns :
         xml::children_named(xml::child_named(root, "cols"), "col")) {
      if (!columns.attribute("hidden").as_bool()) continue;
      const std::uint64_t last =
          std::min<std::uint64_t>(columns.attribute("max").as_uint(), most_columns);
      for (std::uint64_t i = columns.attribute("min").as_uint(); i <= last; ++i)
        is_hidden_[i] = true;
    }
    std::vector<Message> hidden;
    for (const pugi::xml_node row :
         xml::children_named(xml::child_named(root, "sheetData"), "row")) {
      const std::uint64_t number =
          std::max<std::uint64_t>(row_ + 1, row.attribute("r").as_ullong());
      if (number > most_rows) fail("is a damaged workbook: it has too many rows");
      sheet_.text.append(number - std::exchange(row_, number) - 1, '\n');
      if (append_row(row) && row.attribute("hidden").as_bool())
        hidden.emplace_back("row {row}", row_);
      sheet_.text += '\n';
    }
    for (const std::uint64_t column : hidden_columns_used_)
      hidden.emplace_back("column {column}", column_name(column));
    if (const std::size_t total = hidden.size(); total > 0) {
      constexpr std::size_t most_shown = 12;
      hidden.resize(std::min(total, most_shown));
      sheet_.warnings.emplace_back("hidden in the sheet, and read all the same: {places}",
                                   list_of(std::move(hidden), total));
    }
    if (!merged_.empty()) {
      sheet_.warnings.emplace_back("different numbers are shown as {text}, and were read as one",
                                   in_quotes(merged_));
    }
    return std::move(sheet_);
  }

 private:
  [[noreturn]] void fail(const Message& message) const { refuse_input(sheet_.name, 0, message); }
  [[noreturn]] void fail_at_cell(const Message& message) const {
    refuse_input(sheet_.name, row_,
                 Message("cell {column}{row} {complaint}", column_name(column_), row_, message));
  }

  std::string shown_number(pugi::xml_node cell, std::string_view stored) {
    std::string_view rest = stored;
    const double value = take_real(rest).value_or(0);
    if (!rest.empty())
      fail_at_cell(Message("should hold a number, and holds {found}", in_quotes(stored)));
    const std::size_t style = cell.attribute("s").as_uint();
    const std::string plain = general_number(value);
    if (style >= tables_->format_codes.size() || tables_->format_codes[style].empty()) return plain;
    const std::string shown =
        formatted_number(value, tables_->format_codes[style], tables_->from_1904);
    // A format that rounds can show two numbers alike, which makes them one symbol. We warn of
    // that.
    if (numbers_shown_.emplace(shown, plain).first->second != plain) merged_ = shown;
    return shown;
  }

  std::string value_of(pugi::xml_node cell) {
    const std::string_view type = cell.attribute("t").value();
    if (type == "inlineStr" && xml::child_named(cell, "is"))
      return text_of(xml::child_named(cell, "is"));
    const pugi::xml_node stored = xml::child_named(cell, "v");
    const std::string_view value = text::trimmed(stored.text().get());
    // Only a formula for text can have an empty result.
    if (xml::child_named(cell, "f") && value.empty() && (type != "str" || !stored)) {
      fail_at_cell(
          "has a formula with no stored value; open the workbook in a spreadsheet "
          "program and save it, so that each formula is worked out");
    }
    if (value.empty()) return {};
    if (type == "e")
      fail_at_cell(Message("shows the error {error}; mend it first", in_quotes(value)));
    if (type == "b") return value == "0" || value == "false" ? "FALSE" : "TRUE";
    if (type.empty() || type == "n") return shown_number(cell, value);
    if (type != "s") return with_escapes_read(value);
    const auto index = text::as_number(value);
    if (!index || *index >= tables_->strings.size())
      fail("is a damaged workbook: a cell's text is missing");
    return tables_->strings[*index];
  }

  // Appends the row's cells, and returns whether it has any content.
  bool append_row(pugi::xml_node row) {
    std::string& text = sheet_.text;
    const std::size_t before = text.size();
    std::uint64_t written = 1;
    column_ = 0;
    for (const pugi::xml_node cell : xml::children_named(row, "c")) {
      column_ = std::max(column_ + 1, column_of(cell.attribute("r").value()));
      const std::string value(text::trimmed(value_of(cell)));
      if (value.empty()) continue;
      if (column_ > most_columns) fail("is a damaged workbook: it has too many columns");
      if (is_hidden_[column_]) hidden_columns_used_.insert(column_);
      text.append(column_ - std::exchange(written, column_), ',');
      text += text::is_digits(value) ? value : tables::quoted_cell(value);
      if (text.size() > limits::unpacked_bytes) {
        throw error_at(Error::Cause::limit, sheet_.name, 0,
                       {"a sheet is past the limit of {most} MiB of text; save it as CSV",
                        limits::unpacked_bytes >> 20});
      }
    }
    return text.size() > before;
  }

  const CellTables* tables_;
  Sheet sheet_;
  std::uint64_t row_ = 0;
  std::uint64_t column_ = 0;
  std::vector<bool> is_hidden_ = std::vector<bool>(most_columns + 1, false);
  std::set<std::uint64_t> hidden_columns_used_;
  std::map<std::string, std::string> numbers_shown_;
  std::string merged_;
};

// The parts of a workbook, unpacked into memory.
class Package {
 public:
  explicit Package(text::Input& packed) : packed_(&packed) {
    files::for_each_member(packed, [&](const std::string& member, text::Input& content) {
      if (!parts_.emplace(part_key("", member), content.whole()).second)
        packed.fail(0, Message("is a damaged workbook: it has {part} twice", printable(member)));
      return true;
    });
  }

  [[nodiscard]] bool has(const std::string& key) const { return parts_.contains(key); }

  [[nodiscard]] xml::XmlText part(const std::string& key) const {
    if (!has(key))
      packed_->fail(0, Message("is a damaged workbook: it has no part {part}", in_quotes(key)));
    return {packed_->name() + "/" + key, parts_.at(key)};
  }

  // The keys of the parts that `source` is related to, by each relationship's id and by the last
  // word of its type, such as "/styles". An empty source is the package itself.
  [[nodiscard]] std::map<std::string, std::string> links_of(
      const std::filesystem::path& source) const {
    const std::filesystem::path folder = source.parent_path();
    const std::string key = folder / "_rels" / (source.filename() += ".rels");
    std::map<std::string, std::string> links;
    if (!has(key)) return links;
    const xml::XmlText relationships = part(key);
    for (const pugi::xml_node link : xml::children_named(relationships.root(), "Relationship")) {
      const std::string target = part_key(folder, link.attribute("Target").value());
      links[link.attribute("Id").value()] = target;
      links["/" / std::filesystem::path(link.attribute("Type").value()).filename()] = target;
    }
    return links;
  }

 private:
  const text::Input* packed_;
  std::map<std::string, std::string> parts_;  // by part_key()
};

// The format code of each style, by which a cell's number is shown.
std::vector<std::string> format_codes_of(pugi::xml_node styles) {
  std::map<unsigned, std::string_view> own;
  for (const pugi::xml_node format :
       xml::children_named(xml::child_named(styles, "numFmts"), "numFmt"))
    own[format.attribute("numFmtId").as_uint()] = format.attribute("formatCode").value();
  std::vector<std::string> codes;
  for (const pugi::xml_node style :
       xml::children_named(xml::child_named(styles, "cellXfs"), "xf")) {
    const unsigned id = style.attribute("numFmtId").as_uint();
    const std::string_view code = own.contains(id) ? own[id] : built_in_format(id);
    codes.emplace_back(code.size() > longest_code ? "" : code);
  }
  return codes;
}

std::vector<Sheet> sheets_of(text::Input& packed) {
  const Package package(packed);
  // A few writers leave out the relationships to parts that have Excel's usual names.
  const std::string main =
      package.links_of("").emplace("/officeDocument", "xl/workbook.xml").first->second;
  auto links = package.links_of(main);
  links.insert({{"/sharedStrings", "xl/sharedstrings.xml"}, {"/styles", "xl/styles.xml"}});
  if (main.ends_with(".bin")) refuse_other_spreadsheet(packed);
  const xml::XmlText book = package.part(main);
  if (xml::is_named(book.root(), "document"))
    packed.fail(0, "is a Word document; save it as plain text");
  if (!xml::is_named(book.root(), "workbook"))
    packed.fail(0, "is no workbook; save it as CSV or xlsx");

  CellTables tables;
  tables.from_1904 = xml::child_named(book.root(), "workbookPr").attribute("date1904").as_bool();
  if (package.has(links["/styles"]))
    tables.format_codes = format_codes_of(package.part(links["/styles"]).root());
  if (package.has(links["/sharedStrings"])) {
    const xml::XmlText strings = package.part(links["/sharedStrings"]);
    for (const pugi::xml_node item : xml::children_named(strings.root(), "si"))
      tables.strings.push_back(text_of(item));
  }

  std::vector<Sheet> found;
  std::vector<SetAside> hidden;
  for (const pugi::xml_node entry :
       xml::children_named(xml::child_named(book.root(), "sheets"), "sheet")) {
    const pugi::xml_attribute id = entry.find_attribute([](pugi::xml_attribute attribute) {
      return std::string_view(attribute.name()).ends_with(":id");
    });
    const std::string name = with_escapes_read(entry.attribute("name").value());
    const xml::XmlText cells = package.part(links.emplace(id.value(), name).first->second);
    if (std::string_view(entry.attribute("state").as_string("visible")) == "visible") {
      Sheet sheet = SheetReader(tables, packed.name() + "/" + name).read(cells.root());
      if (!text::trimmed(sheet.text).empty()) found.push_back(std::move(sheet));
    } else if (const auto row =
                   xml::child_named(xml::child_named(cells.root(), "sheetData"), "row")) {
      hidden.push_back(text::set_aside_as(SetAside::Reason::hidden, row.attribute("r").as_uint(1),
                                          to_text({"the sheet {name}", name})));
    }
  }
  if (found.empty() && !hidden.empty())
    packed.fail(0, "has cells only in hidden sheets; show the one that is meant");
  if (found.size() == 1) found[0].name = packed.name();
  if (!found.empty()) found[0].set_aside = std::move(hidden);
  return found;
}

}  // namespace

bool for_each_sheet(text::Input& packed, const std::function<void(const Sheet&)>& visit) {
  if (!is_zip(packed.peek(4))) return false;
  bool is_package = false;
  files::for_each_member(packed, [&](const std::string& member, text::Input& /*content*/) {
    const std::string key = part_key("", member);
    // OpenDocument has the first of these, and Apple's Numbers one of the others.
    if (member == "mimetype" || member == "Index.zip" || key.ends_with(".iwa"))
      refuse_other_spreadsheet(packed);
    is_package = key == "_rels/.rels" || key == "xl/workbook.xml";
    return !is_package;
  });
  if (!is_package) return false;
  for (const Sheet& sheet : sheets_of(packed)) visit(sheet);
  return true;
}

}  // namespace fano::detail::documents
