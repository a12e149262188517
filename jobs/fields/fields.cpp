// Names of fields, and the parsing of their values.
#include "fano/jobs/fields/fields.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/tables.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::inline fields {
namespace {

[[noreturn]] void refuse(const std::string& text, const std::string& expected) {
  refuse_usage(fmt::format("expected {}, found {}", expected, in_quotes(text)));
}

// Every other flag is the member's name, with dashes.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> unlike_their_members{{
    {"affine", "--as affine"},
    {"base_blocks", "--base"},
    {"count_only", "--count"},
    {"deadline", "--time-limit"},
    {"dimension", "--dim"},
    {"folder", "-o"},
    {"header_lines", "--header"},
    {"last_move", "--moves"},
    {"megabytes", "--memory-limit"},
    {"rules_file", "--rules-text"},
    {"seconds", "--time-limit"},
    {"shuffle_seed", "--shuffle"},
    {"to_json()", "--json"},
    {"width", "--size"},
}};

}  // namespace

std::string flag_of(std::string_view member) {
  for (const auto& [theirs, ours] : unlike_their_members) {
    if (theirs == member) return std::string(ours);
  }
  std::string flag = "--" + std::string(member);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

std::vector<std::string> Option::keys() const {
  std::vector<std::string> all = parts_of(names, ',');
  std::erase(all, "-o");
  for (std::string& key : all) {
    key.erase(0, key.find_first_not_of('-'));
    std::ranges::replace(key, '-', '_');
  }
  return all;
}

void Option::assign(std::span<const std::string> texts) const {
  if (!repeats()) return slot.take(fmt::format("{}", fmt::join(texts, ",")));
  std::ranges::for_each(texts, slot.take);
}

Fields operator+(Fields all, Fields more) {
  std::ranges::move(more, std::back_inserter(all));
  return all;
}

Fields under(std::string_view heading, Fields some) {
  for (Option& field : some) field.group = heading;
  return some;
}

const Option* field_called(const Fields& all, std::string_view key) {
  const auto found = std::ranges::find_if(
      all, [&](const Option& field) { return std::ranges::count(field.keys(), key) > 0; });
  return found == all.end() ? nullptr : &*found;
}

Slot into(Source& member) {
  Slot slot([&member](const std::string& path) { member = path; }, Slot::Role::input, &member.name);
  slot.source = &member;
  return slot;
}

Slot into(std::vector<Source>& member) {
  Slot slot([&member](const std::string& path) { member.emplace_back(path); }, Slot::Role::input);
  slot.sources = &member;
  return slot;
}

Slot path_into(std::string& member, Slot::Role role) { return {into(member).take, role, &member}; }

Slot list_into(std::vector<std::string>& member) {
  return [&member](const std::string& text) { member = items_in(text); };
}

double parse_seconds(const std::string& text) {
  constexpr double longest = 1e9;
  if (lower_case(text) == "inf" || lower_case(text) == "infinity") return longest;
  std::string_view rest = text;
  const double seconds = take_real(rest).value_or(0);
  if (!rest.empty() || seconds <= 0) refuse(text, "a number of seconds above 0");
  return std::min(seconds, longest);
}

std::uint64_t parse_number(const std::string& text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc::invalid_argument || end != text.data() + text.size())
    refuse(text, "a whole number, 0 or more");
  if (error != std::errc() || number > most)
    refuse(text, most > 1 << 30 ? "a smaller number" : fmt::format("at most {}", most));
  if (number < least) refuse(text, fmt::format("at least {}", least));
  return number;
}

std::uint64_t parse_megabytes(const std::string& text) {
  constexpr std::uint64_t most = 1'000'000'000;
  const std::size_t end = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = lower_case(text.substr(end));
  const bool is_giga = unit == "g" || unit == "gb";
  if (end == 0 || !(is_giga || unit.empty() || unit == "m" || unit == "mb"))
    refuse(text, "megabytes, such as 500 or 2G");
  return parse_number(text.substr(0, end), 1, most) * (is_giga ? 1000 : 1);
}

std::size_t parse_choice(const std::string& text, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found == choices.end()) refuse(text, listed(choices, "or"));
  return found - choices.begin();
}

std::string nearest_word(const std::string& typed, const std::vector<std::string>& known) {
  const auto distance = [&](const std::string& word) { return text::edit_distance(typed, word); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  return nearest != known.end() && distance(*nearest) <= 2 ? *nearest : "";
}

std::vector<std::string> parts_of(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text::trimmed(text).empty()) {
    text.remove_prefix(text::trimmed(text).data() - text.data());
    const std::size_t length = parts.emplace_back(text.substr(0, text.find(separator))).size();
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return parts;
}

std::vector<std::string> items_in(const std::string& typed) {
  std::vector<std::string> items =
      tables::split(typed,
                    {.separators = ",", .spaces = tables::Spaces::are_text, .hash_is_text = true})
          .cells;
  std::erase(items, "");
  return items;
}

}  // namespace fano::detail::inline fields
