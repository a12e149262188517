#include "fano/formats/files/detail/workbook.hpp"

#include <fmt/core.h>

#include <map>

#include "fano/formats/files/detail/archive.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/xml/xml.hpp"

namespace fano::detail {
namespace {

using Parts = std::map<std::string, std::string>;

// Excel's own limits.
constexpr std::uint64_t most_rows = 1 << 20;
constexpr std::uint64_t most_columns = 1 << 14;

// A string may come in runs with different fonts.
std::string text_of(pugi::xml_node string) {
  std::string text = child_named(string, "t").text().get();
  for (const pugi::xml_node run : children_named(string, "r"))
    text += child_named(run, "t").text().get();
  return text;
}

std::uint64_t column_of(std::string_view reference) {
  std::uint64_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter >= 'A' && letter <= 'Z') column = 26 * column + (letter - 'A' + 1);
  }
  return column;
}

class Workbook {
 public:
  Workbook(const Input& packed, Parts parts) : packed_(&packed), parts_(std::move(parts)) {
    if (!parts_.contains("xl/sharedStrings.xml")) return;
    const XmlText strings = part("xl/sharedStrings.xml");
    for (const pugi::xml_node item : children_named(strings.root(), "si"))
      strings_.push_back(text_of(item));
  }

  // Each sheet's name and text.
  std::vector<std::pair<std::string, std::string>> sheets() {
    const XmlText links = part("xl/_rels/workbook.xml.rels");
    const XmlText book = part("xl/workbook.xml");
    std::vector<std::pair<std::string, std::string>> found;
    for (const pugi::xml_node sheet : children_named(child_named(book.root(), "sheets"), "sheet")) {
      if (std::string_view(sheet.attribute("state").as_string("visible")) != "visible") continue;
      const pugi::xml_attribute id = sheet.find_attribute([](pugi::xml_attribute attribute) {
        return std::string_view(attribute.name()).ends_with(":id");
      });
      const std::string target =
          links.root().find_child_by_attribute("Id", id.value()).attribute("Target").value();
      std::string text = as_csv(part(target.starts_with('/') ? target.substr(1) : "xl/" + target));
      if (!trimmed(text).empty())
        found.emplace_back(sheet.attribute("name").value(), std::move(text));
    }
    return found;
  }

 private:
  XmlText part(const std::string& path) {
    const auto found = parts_.find(path);
    if (found == parts_.end())
      packed_->fail(0, fmt::format("is a damaged workbook: it has no {}", path));
    return {packed_->name() + "/" + path, found->second};
  }

  [[nodiscard]] std::string value_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value();
    if (type == "inlineStr") return text_of(child_named(cell, "is"));
    std::string value = child_named(cell, "v").text().get();
    if (type != "s") return value;
    const auto index = as_number(value);
    if (!index || *index >= strings_.size())
      packed_->fail(0, "is a damaged workbook: a cell's text is missing");
    return strings_[*index];
  }

  void append_row(pugi::xml_node row, std::string& text) const {
    std::uint64_t column = 0;
    std::uint64_t written = 1;
    for (const pugi::xml_node cell : children_named(row, "c")) {
      column = std::max(column + 1, column_of(cell.attribute("r").value()));
      const std::string value = value_of(cell);
      if (trimmed(value).empty()) continue;
      if (column > most_columns) packed_->fail(0, "is a damaged workbook: it has too many columns");
      text.append(column - std::exchange(written, column), ',');
      text += is_digits(value) ? value : quoted_cell(value);
      if (text.size() > limits::unpacked_bytes) {
        packed_->fail(0,
                      fmt::format("a sheet is past the limit of {} MiB of text; save it as CSV",
                                  limits::unpacked_bytes >> 20),
                      Error::Cause::limit);
      }
    }
  }

  [[nodiscard]] std::string as_csv(const XmlText& sheet) const {
    std::string text;
    std::uint64_t line = 0;
    for (const pugi::xml_node row : children_named(child_named(sheet.root(), "sheetData"), "row")) {
      const std::uint64_t number =
          std::max<std::uint64_t>(line + 1, row.attribute("r").as_ullong());
      if (number > most_rows) packed_->fail(0, "is a damaged workbook: it has too many rows");
      text.append(number - std::exchange(line, number) - 1, '\n');
      append_row(row, text);
      text += '\n';
    }
    return text;
  }

  const Input* packed_;
  Parts parts_;
  std::vector<std::string> strings_;
};

}  // namespace

bool for_each_sheet(Input& packed, const std::function<void(Input&)>& visit) {
  if (!is_zip(packed.peek(4))) return false;
  Parts parts;
  for_each_member(packed, [&](const std::string& member, Input& content) {
    if (member == "mimetype" || (member.starts_with("Index/") && member.ends_with(".iwa")) ||
        member == "Index.zip" || member == "xl/workbook.bin") {
      packed.fail(0, "is a spreadsheet in a format that cannot be read; save it as CSV or xlsx");
    }
    if (member == "word/document.xml") packed.fail(0, "is a Word document; save it as plain text");
    if (member.starts_with("xl/") && (member.ends_with(".xml") || member.ends_with(".rels"))) {
      parts[member] = content.whole();
    }
    return true;
  });
  if (!parts.contains("xl/workbook.xml")) return false;
  const auto sheets = Workbook(packed, std::move(parts)).sheets();
  for (const auto& [name, text] : sheets) {
    Input sheet =
        Input::of_text(sheets.size() == 1 ? packed.name() : packed.name() + "/" + name, text);
    visit(sheet);
  }
  return true;
}

}  // namespace fano::detail
