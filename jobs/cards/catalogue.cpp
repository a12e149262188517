
#include <map>
#include <set>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/print/symbols/symbols.hpp"

namespace fano::detail {
namespace {

void add_words(const std::string& file, std::string_view text, std::vector<SymbolSource>& entries) {
  std::map<std::string, std::string> taken;
  for (const SymbolSource& picture : entries)
    taken[name_key(picture.name, false)] = "the name of a picture";

  std::string_view rest = text;
  for (std::uint64_t line = 1; !rest.empty(); ++line) {
    const std::string word(trimmed(take_line(rest)));
    const std::string key = name_key(word, false);
    if (key.empty()) continue;
    const auto [earlier, is_new] = taken.emplace(key, fmt::format("on line {}", line));
    if (!is_new)
      refuse_input(
          file, line,
          fmt::format("{} is {} too, and symbols must differ", in_quotes(word), earlier->second));
    entries.push_back({.name = word, .place = located(file, line, "")});
  }
}

// IMG_4032, DSC01234, PXL_20260101_101010, 20260101_101010, Screenshot 2026-01-01.
bool is_from_a_camera(std::string_view name) {
  const std::string lowered = lower_case(name);
  const auto digits = std::ranges::count_if(name, is_digit);
  const std::string_view start =
      std::string_view(lowered).substr(0, lowered.find_first_of("0123456789_- "));
  const std::set<std::string_view> prefixes{"img",  "dsc", "dscn",  "dscf",  "p",    "pxl", "mvimg",
                                            "gopr", "dji", "image", "photo", "pict", "scan"};
  return digits >= 8 || (digits >= 3 && prefixes.contains(start));
}

// "ice_cream" and "ice-cream" are two words; "t-shirt" is one.
std::string as_spoken(const SymbolSource& entry) {
  std::string name = entry.name;
  if (!entry.file.empty()) std::ranges::replace(name, '_', ' ');
  if (!entry.svg.empty() && name.find('-') > 1) std::ranges::replace(name, '-', ' ');
  return name;
}

void rename(const std::vector<SymbolSource>& entries, const std::string& file,
            std::string_view text, std::vector<std::string>& names, std::vector<bool>& is_given,
            std::vector<std::string>& warnings) {
  const auto separator = std::ranges::max(
      std::string_view("\t;,="), {}, [&](char letter) { return std::ranges::count(text, letter); });
  std::string_view rest = text;
  for (std::uint64_t line = 1; !rest.empty(); ++line) {
    const std::string_view row = take_line(rest);
    if (line_type(row, false) != LineType::content) continue;
    std::vector<std::string> cells =
        split(row, {.separators = {separator}, .spaces = Spaces::are_text, .hash_is_text = true})
            .cells;
    std::erase(cells, "");
    // Titles and headers name no symbol, and nor do the rows of those that this deck leaves out.
    const SymbolSource* const entry = cells.empty() ? nullptr : find_entry(entries, cells[0]);
    if (entry == nullptr) continue;
    if (cells.size() < 2)
      refuse_input(file, line,
                   fmt::format("expected a name for {} in the second column", in_quotes(cells[0])));
    names[entry - entries.data()] = cells[1];
    is_given[entry - entries.data()] = true;
  }
  std::vector<std::string> unnamed;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (!is_given[i] && !entries[i].is_word()) unnamed.push_back(in_quotes(entries[i].name));
  }
  if (!unnamed.empty())
    warnings.push_back(located(file, 0, "has no name for " + listed_briefly(unnamed, 6)));
}

}  // namespace

std::string symbol_key(std::string_view name) {
  std::string spaced(name);
  std::ranges::replace_if(spaced, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return name_key(spaced, true);
}

const SymbolSource* find_entry(const std::vector<SymbolSource>& entries, std::string_view name) {
  auto found = std::ranges::find_if(entries, [&](const SymbolSource& entry) {
    return entry.name == name || (!entry.file.empty() && entry.file_name() == name);
  });
  const std::string key = symbol_key(name);
  if (found == entries.end() && !key.empty()) {
    found = std::ranges::find_if(
        entries, [&](const SymbolSource& entry) { return symbol_key(entry.name) == key; });
  }
  return found == entries.end() ? nullptr : &*found;
}

std::vector<SymbolSource> own_entries(const CardsRequest& request,
                                      const std::vector<PictureFile>& pictures,
                                      std::string_view words) {
  std::vector<SymbolSource> entries;
  std::set<std::string> stems;
  for (const auto& [path, name] : pictures) {
    const std::string stem = name.substr(0, name.rfind('.'));
    const bool is_first = stems.insert(name_key(stem, false)).second;
    entries.push_back({is_first ? stem : name, path, {}, located(path, 0, "")});
  }
  add_words(request.words, words, entries);
  return entries;
}

std::vector<SymbolSource> artwork_entries(std::uint64_t seed) {
  std::vector<SymbolSource> entries;
  for (const Artwork& artwork : built_in_artwork())
    entries.push_back({.name = std::string(artwork.name), .svg = artwork.svg});
  Random(seed).shuffle(entries);
  return entries;
}

std::vector<SymbolSource> emoji_entries() {
  std::vector<SymbolSource> entries;
  for (std::string_view rest = built_in_emoji(); !rest.empty();)
    entries.push_back({std::string(take_line(rest))});
  return entries;
}

std::vector<std::string> printed_names(const std::vector<SymbolSource>& entries,
                                       const CardsRequest& request, std::string_view table,
                                       std::vector<std::string>& warnings) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), as_spoken);
  std::vector<bool> is_given(entries.size(), false);
  if (!request.names.empty()) rename(entries, request.names, table, names, is_given, warnings);
  if (request.vocabulary == Vocabulary::none) return names;
  const std::string hint = "rename the file, or give " + option_name("names") +
                           " a file of two columns: each picture, and its word";
  std::map<std::string, std::size_t> first_with;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const SymbolSource& entry = entries[i];
    if (!entry.file.empty() && !is_given[i] && is_from_a_camera(entry.name)) {
      throw Error(Error::Cause::input, fmt::format("{}{} is a camera's name, not a word: {}",
                                                   entry.place, in_quotes(entry.name), hint));
    }
    const auto [earlier, is_new] = first_with.emplace(name_key(names[i], false), i);
    if (!is_new) {
      refuse_usage(fmt::format("{} and {} would both be printed as {}: {}",
                               in_quotes(entries[earlier->second].name), in_quotes(entry.name),
                               in_quotes(names[i]), hint));
    }
  }
  return names;
}

}  // namespace fano::detail
