// Makes the symbols of a deck from pictures and from the built-in drawings and emoji, and finds a
// symbol by its name.
//
// A user may type a name with another case, or with a space for an underscore. So a name is looked
// up exactly first, and only then by a loose key. In that order, "Dog" and "dog" can still be two
// symbols.
#include <array>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/formats/designs/designs.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/cards/cards.hpp"

namespace fano::detail::cards {

std::string Form::shown() const {
  std::string name = kind == Kind::picture ? file_name() : text;
  std::ranges::replace(name, '\n', ' ');
  return name;
}

DeckSymbol::DeckSymbol(Form first)
    : name(first.is_word() ? first.shown() : first.text), forms{std::move(first)} {}

Names names_of(const std::vector<DeckSymbol>& symbols) {
  std::vector<std::string> typed(symbols.size());
  std::ranges::transform(symbols, typed.begin(), &DeckSymbol::name);
  Names names;
  design_formats::set_names(names, std::move(typed));
  return names;
}

std::string symbol_key(std::string_view name) {
  std::string spaced(name);
  std::ranges::replace_if(spaced, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
  return text::name_key(spaced, true);
}

SymbolIndex::SymbolIndex(const std::vector<DeckSymbol>& symbols, const SymbolIndex* next)
    : next_(next) {
  for (const DeckSymbol& symbol : symbols) {
    exact_.emplace(symbol.name, &symbol);
    loose_.emplace(symbol_key(symbol.name), &symbol);
  }
  for (const DeckSymbol& symbol : symbols) {
    for (const Form& form : symbol.forms) {
      exact_.emplace(form.shown(), &symbol);
      if (form.bytes) stored_.emplace(form.text, &symbol);
      loose_.emplace(symbol_key(form.shown()), &symbol);
    }
  }
  loose_.erase("");
}

const DeckSymbol* SymbolIndex::operator[](std::string_view name) const {
  if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
  if (const auto found = loose_.find(symbol_key(name)); found != loose_.end()) return found->second;
  // A project may have stored the picture in another format.
  const auto found = stored_.find(name.substr(0, name.rfind('.')));
  if (is_picture_file(name) && found != stored_.end()) return found->second;
  return next_ != nullptr ? (*next_)[name] : nullptr;
}

bool is_picture_file(std::string_view name) {
  constexpr std::array extensions{".png",  ".jpg",  ".jpeg", ".jpe",  ".jfif", ".svg", ".gif",
                                  ".webp", ".heic", ".heif", ".avif", ".bmp",  ".tif", ".tiff"};
  return std::ranges::count(extensions, extension_of(name)) > 0;
}

bool is_from_a_camera(std::string_view name) {
  // A date has so many digits, and a counter after a maker's prefix at least so many.
  constexpr int date_digits = 8;
  constexpr int counter_digits = 3;
  const std::string lowered = lower_case(name);
  const auto digits = std::ranges::count_if(name, text::is_digit);
  const std::string_view start =
      std::string_view(lowered).substr(0, lowered.find_first_of("0123456789_- "));
  const std::set<std::string_view> prefixes{"img",  "dsc", "dscn",  "dscf",  "p",    "pxl", "mvimg",
                                            "gopr", "dji", "image", "photo", "pict", "scan"};
  return digits >= date_digits || (digits >= counter_digits && prefixes.contains(start));
}

Form picture_form(const std::string& path, const std::string& name) {
  return {.kind = Form::Kind::picture,
          .text = name.substr(0, name.rfind('.')),
          .file = path,
          .place = {path}};
}

void add_picture(std::vector<DeckSymbol>& symbols, Form picture) {
  DeckSymbol symbol(std::move(picture));
  const std::string key = text::name_key(symbol.name, false);
  const auto is_namesake = [&](const DeckSymbol& other) {
    return text::is_ascii(other.name) ? other.name == key
                                      : text::name_key(other.name, false) == key;
  };
  if (std::ranges::any_of(symbols, is_namesake))
    symbol.name += symbol.forms[0].file.substr(symbol.forms[0].file.rfind('.'));
  symbols.push_back(std::move(symbol));
}

std::vector<DeckSymbol> artwork_symbols(std::uint64_t seed) {
  std::vector<DeckSymbol> symbols;
  for (const words::DataFile& artwork : symbols::built_in_artwork())
    symbols.emplace_back(Form{Form::Kind::built_in, std::string(artwork.name)});
  Random(seed).shuffle(symbols);
  return symbols;
}

std::vector<DeckSymbol> emoji_symbols() {
  std::vector<DeckSymbol> symbols;
  for (std::string_view rest = symbols::built_in_emoji(); !rest.empty();)
    symbols.emplace_back(Form{.text = std::string(text::take_line(rest))});
  return symbols;
}

}  // namespace fano::detail::cards
