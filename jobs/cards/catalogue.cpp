// Entries for pictures and built-in symbols, and finding one by its name.
#include <array>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {

std::string Form::shown() const {
  std::string line = kind == Kind::picture ? file_name() : text;
  std::ranges::replace(line, '\n', ' ');
  return line;
}

Entry::Entry(Form first)
    : name(first.is_word() ? first.shown() : first.text), forms{std::move(first)} {}

Names names_of(const std::vector<Entry>& entries) {
  std::vector<std::string> typed(entries.size());
  std::ranges::transform(entries, typed.begin(), &Entry::name);
  Names names;
  design_formats::set_names(names, std::move(typed));
  return names;
}

std::string symbol_key(std::string_view name) {
  std::string spaced(name);
  std::ranges::replace_if(spaced, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return text::name_key(spaced, true);
}

EntryIndex::EntryIndex(const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) {
    exact_.emplace(entry.name, &entry);
    loose_.emplace(symbol_key(entry.name), &entry);
  }
  for (const Entry& entry : entries) {
    for (const Form& form : entry.forms) {
      exact_.emplace(form.shown(), &entry);
      loose_.emplace(symbol_key(form.shown()), &entry);
    }
  }
  loose_.erase("");
}

const Entry* EntryIndex::operator[](std::string_view name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  const auto found = loose_.find(symbol_key(name));
  return found == loose_.end() ? nullptr : found->second;
}

bool is_picture_file(std::string_view name) {
  constexpr std::array extensions{".png",  ".jpg",  ".jpeg", ".jfif", ".svg", ".gif", ".webp",
                                  ".heic", ".heif", ".avif", ".bmp",  ".tif", ".tiff"};
  return std::ranges::count(extensions, extension_of(name)) > 0;
}

bool is_from_a_camera(std::string_view name) {
  const std::string lowered = lower_case(name);
  const auto digits = std::ranges::count_if(name, text::is_digit);
  const std::string_view start =
      std::string_view(lowered).substr(0, lowered.find_first_of("0123456789_- "));
  const std::set<std::string_view> prefixes{"img",  "dsc", "dscn",  "dscf",  "p",    "pxl", "mvimg",
                                            "gopr", "dji", "image", "photo", "pict", "scan"};
  return digits >= 8 || (digits >= 3 && prefixes.contains(start));
}

Form picture_form(const std::string& path, const std::string& name) {
  return {.kind = Form::Kind::picture,
          .text = name.substr(0, name.rfind('.')),
          .file = path,
          .place = located(path, 0, "")};
}

void add_picture(std::vector<Entry>& entries, Form picture) {
  Entry entry(std::move(picture));
  const std::string key = text::name_key(entry.name, false);
  const auto is_namesake = [&](const Entry& other) {
    return text::is_ascii(other.name) ? other.name == key
                                      : text::name_key(other.name, false) == key;
  };
  if (std::ranges::any_of(entries, is_namesake))
    entry.name += entry.forms[0].file.substr(entry.forms[0].file.rfind('.'));
  entries.push_back(std::move(entry));
}

std::vector<Entry> artwork_entries(std::uint64_t seed) {
  std::vector<Entry> entries;
  for (const words::DataFile& artwork : symbols::built_in_artwork())
    entries.emplace_back(Form{Form::Kind::built_in, std::string(artwork.name)});
  Random(seed).shuffle(entries);
  return entries;
}

std::vector<Entry> emoji_entries() {
  std::vector<Entry> entries;
  for (std::string_view rest = symbols::built_in_emoji(); !rest.empty();)
    entries.emplace_back(Form{.text = std::string(text::take_line(rest))});
  return entries;
}

}  // namespace fano::detail::cards
