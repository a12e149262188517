#include "fano/formats/lists/detail/row_profile.hpp"

#include <algorithm>
#include <map>

#include "fano/formats/lists/detail/literals.hpp"

namespace fano::detail {
namespace {

std::vector<Brackets::Run> entries_of_row(const Brackets& text, Brackets::Run row) {
  const auto list = Literals(text).list_of(row);
  return list ? text.items(text.inside(*list)) : std::vector<Brackets::Run>{};
}

RowProfile::Kind kind_of_entry(const Brackets& text, Brackets::Run entry) {
  if (text.type(entry.last - 1) == Brackets::Type::string) return RowProfile::Kind::strings;
  return is_digits(text.text(entry.last - 1).substr(0, 1)) ? RowProfile::Kind::numbers
                                                           : RowProfile::Kind::words;
}

}  // namespace

RowProfile::RowProfile(const Brackets& text, const std::vector<Brackets::Run>& rows)
    : text_(&text), first_token_(rows.empty() ? 0 : rows[0].first), rows_(rows.size()) {
  std::map<Shape, std::size_t> shapes;
  for (const Brackets::Run row : rows) {
    const auto entries = entries_of_row(text, row);
    ++shapes[shape_of(text, row)];
    entries_ += entries.size();
    is_legend_ = is_legend_ && entries.size() == 2 &&
                 kind_of_entry(text, entries[0]) != kind_of_entry(text, entries[1]);
    for (const Brackets::Run entry : entries) {
      std::string name = text.name(entry);
      has_fractions_ = has_fractions_ || (kind_of_entry(text, entry) == Kind::numbers &&
                                          name.find_first_of(".-") != npos);
      symbols_.insert(std::move(name));
    }
  }
  const auto count = [](const auto& entry) { return entry.second; };
  if (!shapes.empty()) shape_ = std::ranges::max_element(shapes, {}, count)->first;
}

RowProfile::Shape RowProfile::shape_of(const Brackets& text, Brackets::Run row) {
  const auto entries = entries_of_row(text, row);
  Shape shape{entries.size(), Kind::numbers};
  for (const Brackets::Run entry : entries)
    shape.kind = std::max(shape.kind, kind_of_entry(text, entry));
  return shape;
}

bool RowProfile::could_hold(Brackets::Run row) const {
  const RowProfile other(*text_, {row});
  if (other.entries_ == 0) return false;
  const auto shared = static_cast<std::size_t>(std::ranges::count_if(
      other.symbols_, [&](const std::string& name) { return symbols_.contains(name); }));
  return other.shape_ == shape_ || (shared > 0 && !lists_the_symbols(shared));
}

bool RowProfile::could_be_listed_in(Brackets::Run line) const {
  std::size_t words = 0;
  std::size_t shared = 0;
  for (std::uint32_t token = line.first; token < line.last; ++token) {
    const Brackets::Type type = text_->type(token);
    if (type == Brackets::Type::group) return false;
    if (text_->text(token) == "=" || text_->text(token) == ":") words = shared = 0;
    if (type == Brackets::Type::punctuation) continue;
    ++words;
    shared += symbols_.contains(text_->name({token, token + 1})) ? 1 : 0;
  }
  return shared > 1 && 2 * shared >= words;
}

bool RowProfile::could_be_split_from(std::string_view text, std::string_view separators) const {
  std::size_t words = 0;
  std::size_t numbers = 0;
  std::size_t shared = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
    const std::string_view word = trimmed(text.substr(at, end - at));
    at = end + 1;
    if (word.empty()) continue;
    ++words;
    numbers += is_digits(word) ? 1 : 0;
    shared += symbols_.contains(std::string(word)) ? 1 : 0;
  }
  if (lists_the_symbols(shared)) return false;
  // A title may well have one number in it.
  const bool is_of_their_kind = shape_.kind == Kind::numbers ? numbers == words : shared > 0;
  return (shared > 1 && 2 * shared > words) ||
         (words > 1 && words == shape_.size && is_of_their_kind);
}

bool RowProfile::could_be_written_in(std::string_view text) const {
  // Names may have spaces in them.
  const auto could_be = [&](std::string_view part) {
    return could_be_split_from(part, ",;|\t\n\"'") || could_be_split_from(part, ",;|\t\n\"' ");
  };
  if (could_be(text) || could_be(text.substr(text.find_last_of("=:") + 1))) return true;
  const std::size_t open = text.find_last_of("[{(");
  if (open == npos) return false;
  const std::string_view inside = text.substr(open + 1, text.find_first_of("]})", open) - open - 1);
  if (text[open] != '(') {
    const auto commas = static_cast<std::size_t>(std::ranges::count(inside, ','));
    return (commas > 0 && commas + 1 == shape_.size) || could_be(inside);
  }
  // PG(2, 3) and 2-(7, 3, 1) are titles.
  const char before = open == 0 ? ' ' : text[open - 1];
  return before != '-' && (before < 'A' || before > 'Z') && could_be(inside);
}

// A slip in the deck may add a symbol that the list of symbols lacks.
bool RowProfile::lists_the_symbols(std::size_t shared) const {
  return shared + 1 >= symbols_.size() && shared > shape_.size + 1;
}

bool RowProfile::shares_with(const RowProfile& other) const {
  return std::ranges::any_of(
      symbols_, [&](const std::string& name) { return other.symbols_.contains(name); });
}

bool RowProfile::is_mere_code() const {
  return rows_ > 0 && rows_ < 3 && shape_.kind == Kind::words;
}

std::pair<bool, std::size_t> RowProfile::likeness_to_a_deck() const {
  return {!is_legend_ && !has_fractions_ && !is_mere_code() && !is_partition(), entries_};
}

bool RowProfile::is_other_data_than(const RowProfile& deck) const {
  if (rows_ == 0 || likeness_to_a_deck().first || !deck.likeness_to_a_deck().first) return false;
  return shape_ != deck.shape_ && (is_legend_ || has_fractions_ || !shares_with(deck));
}

bool RowProfile::fits_in_one_deck_with(const RowProfile& other) const {
  const std::size_t size = other.shape_.size;
  const bool is_a_scrap = rows_ < 3 && other.rows_ >= 3;
  return shares_with(other) &&
         (is_a_scrap ||
          (shape_.size == size && 2 * (rows_ + other.rows_) < 3 * (size * size - size + 1)));
}

void RowProfile::add_symbols_of(const RowProfile& other) {
  if (shape_ == other.shape_) symbols_.insert(other.symbols_.begin(), other.symbols_.end());
}

}  // namespace fano::detail
