// Shows a number as its format code says.
//
// The idea is that a code is literal text with fields in it, such as "#,##0.00", "?/?" or "mmm".
// Each field is replaced by its part of the number or of the date. A field that we do not know
// makes us give the plain number, which is safe: it never makes two symbols look alike.
#include "fano/formats/documents/detail/cell_format.hpp"

#include <fmt/chrono.h>

#include <cmath>
#include <map>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::documents {
namespace {

// One of the parts that semicolons divide a code into. Each field, in lower case, stands in `text`
// as a field_mark, which XML cannot hold.
struct CodeSection {
  std::string text;
  std::vector<std::string> fields;
  double scale = 1;  // 100 for a percentage
};

constexpr char field_mark = '\0';

// The length of the field that a code starts with, or 0. The result may exceed the code's length.
std::size_t field_length(std::string_view code) {
  for (const std::string_view word : {"general", "am/pm", "[h]", "[hh]", "[m]", "[mm]", "[s]"}) {
    if (code.starts_with(word)) return word.size();
  }
  if (code.find_first_of("ymdhs@") == 0) return code.find_first_not_of(code[0]);
  const bool is_number = code.find_first_of("0#?") == 0 || code.starts_with(".0");
  return is_number ? code.find_first_not_of("0123456789#?,./e+") : 0;
}

// Moves the first field, or the first literal text, from the code to the section.
void take_piece(std::string_view& code, CodeSection& section) {
  const auto take = [&](std::size_t size) {
    const std::string_view taken = code.substr(0, size);
    code.remove_prefix(taken.size());
    return taken;
  };
  if (const std::size_t size = field_length(lower_case(code)); size > 0) {
    section.fields.push_back(lower_case(take(size)));
    section.text += field_mark;
    return;
  }
  const char sign = take(1)[0];
  if (sign == '"' || sign == '[') {
    // Brackets hold a colour, or a currency and its country as in [$€-407].
    const std::string_view inside = take(code.find(sign == '[' ? ']' : '"'));
    take(1);
    if (sign == '"') section.text += inside;
    if (sign == '[' && inside.starts_with('$'))
      section.text += inside.substr(1, inside.find('-') - 1);
  } else if (sign == '_' || sign == '*') {
    // The character after these only pads.
    for (take(1); !code.empty() && text::is_continuation(code[0]);) take(1);
  } else if (sign != ';') {
    section.text += sign == '\\' ? take(1) : std::string_view(&sign, 1);
    if (sign == '%') section.scale = 100;
  }
}

// A field such as "#,##0.0#" or "0.00e+00". Zeros are digits that always show.
std::string as_decimal(std::string_view field, double value) {
  const std::string_view whole = field.substr(0, field.find_first_of(".e"));
  const std::string_view decimals = field.substr(whole.size(), field.find('e') - whole.size());
  const std::size_t places = std::max<std::size_t>(decimals.size(), 1) - 1;
  if (field.find('e') != text::npos) return fmt::format("{:.{}E}", value, places);
  // A spreadsheet rounds halves up, in decimal, so 1.005 must not count as 1.00499999999999989.
  constexpr double nudge = 1 + 4e-16;
  const double scaled = std::round(value * std::pow(10, places) * nudge);
  const std::size_t least_digits = places + std::ranges::count(whole, '0');
  std::string shown = scaled == 0 ? "" : fmt::format("{:.0f}", scaled);
  if (shown.size() < least_digits) shown.insert(0, least_digits - shown.size(), '0');
  std::size_t point = shown.size() - places;
  const std::size_t least_size = point + std::ranges::count(decimals, '0');
  while (shown.size() > least_size && shown.back() == '0') shown.pop_back();
  if (!decimals.empty()) shown.insert(point, ".");
  while (whole.find(',') != text::npos && point > 3) shown.insert(point -= 3, ",");
  return shown;
}

// The field "?/8" names its denominator, and "??/??" takes the best that has two digits.
double denominator_for(std::string_view field, double value) {
  const std::string_view below = field.substr(field.find('/') + 1);
  if (const auto named = text::as_number(below); named > 0) return static_cast<double>(*named);
  const auto error = [&](double of) { return std::abs(value - std::round(value * of) / of); };
  constexpr std::size_t most_digits = 3;  // as in Excel's own list of fractions
  double best = 1;
  for (int other = 2; other < std::pow(10, std::min(below.size(), most_digits)); ++other) {
    if (error(other) < error(best)) best = other;
  }
  return best;
}

// The texts of the fields: one number, or a fraction with or without its whole part. For any other
// fields there are too few texts, as for a number that a comma at the end counts in thousands.
std::vector<std::string> number_texts(std::span<const std::string> fields, double value) {
  const std::string& last = fields.back();
  if (last == "general" || last == "@") return {general_number(value)};
  if (last.ends_with(',')) return {};
  if (last.find('/') == text::npos) return {as_decimal(last, value)};
  const double below = denominator_for(last, value);
  const double above = std::round(value * below);
  if (fields.size() == 1) return {fmt::format("{:.0f}/{:.0f}", above, below)};
  const double rest = std::fmod(above, below);
  return {as_decimal(fields[0], (above - rest) / below),
          rest == 0 ? "" : fmt::format("{:.0f}/{:.0f}", rest, below)};
}

// The texts of the fields of a date or a time, less those that we do not know.
std::vector<std::string> date_texts(std::span<const std::string> fields, double days,
                                    bool from_1904) {
  static const std::map<std::string, std::string_view> conversions{
      {"yy", "y"},   {"yyyy", "Y"}, {"m", "m"},  {"mm", "m"},  {"mmm", "b"},
      {"mmmm", "B"}, {"d", "d"},    {"dd", "d"}, {"ddd", "a"}, {"dddd", "A"},
      {"h", "H"},    {"hh", "H"},   {"s", "S"},  {"ss", "S"},  {"am/pm", "p"}};
  // The day number of 1 January 1970. Spreadsheets count a 29 February 1900 that never was, as
  // their day 60, so the days before it are off by one.
  const int unix_epoch = from_1904 ? 24'107 : days < 60 ? 25'568 : 25'569;
  constexpr std::time_t day = 86'400;
  const std::string_view decimals =
      fields.back().starts_with('.') ? std::string_view(fields.back()) : ".";
  const double ticks =
      std::pow(10, std::min<std::size_t>(decimals.size() - 1, 3));  // Excel stops at 0.001 s
  const double exact = std::round(days * day * ticks) / ticks;
  const auto seconds = static_cast<std::time_t>(exact);
  const std::tm time = fmt::gmtime(seconds - unix_epoch * day);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string& field = fields[i];
    if (field[0] == '[') {
      const int unit = field[1] == 'h' ? 3600 : field[1] == 'm' ? 60 : 1;
      texts.push_back(fmt::format("{:0{}}", seconds / unit, field.size() - 2));
    } else if (field == decimals) {
      texts.push_back(as_decimal(field, exact - std::floor(exact)));
    } else if (conversions.contains(field)) {
      std::string_view conversion = conversions.at(field);
      // An "m" is minutes after hours or before seconds, and otherwise the month.
      const bool is_in_time = (i > 0 && fields[i - 1].find('h') != text::npos) ||
                              (i + 1 < fields.size() && fields[i + 1][0] == 's');
      if (conversion == "m" && is_in_time) conversion = "M";
      if (conversion == "H" && std::ranges::count(fields, "am/pm") > 0) conversion = "I";
      const std::string text = fmt::format(fmt::runtime(fmt::format("{{:%{}}}", conversion)), time);
      texts.push_back(text.substr(field.size() == 1 && text[0] == '0' ? 1 : 0));
    }
  }
  return texts;
}

// Of a value that is not negative. Empty if the section cannot show it.
std::string filled_in(const CodeSection& section, double value, bool from_1904) {
  constexpr double year_10000 = 2'958'466;
  if (section.fields.empty()) return section.text;
  const bool is_date = section.fields[0].find_first_of("ymdhsa[") == 0;
  if (is_date && value >= year_10000) return {};
  const std::vector<std::string> texts = is_date
                                             ? date_texts(section.fields, value, from_1904)
                                             : number_texts(section.fields, value * section.scale);
  if (texts.size() != section.fields.size()) return {};
  std::string shown = section.text;
  for (const std::string& text : texts) shown.replace(shown.find(field_mark), 1, text);
  return shown;
}

}  // namespace

std::string general_number(double value) { return fmt::format("{:.15G}", value == 0 ? 0 : value); }

std::string_view built_in_format(unsigned id) {
  // The short date and the East Asian ones follow the reader's country, so ours are ISO 8601's.
  constexpr std::string_view date = "yyyy-mm-dd";
  static const std::map<unsigned, std::string_view> codes{
      {1, "0"},
      {2, "0.00"},
      {3, "#,##0"},
      {4, "#,##0.00"},
      {9, "0%"},
      {10, "0.00%"},
      {11, "0.00E+00"},
      {12, "# ?/?"},
      {13, R"(# ??/??)"},
      {14, date},
      {15, "d-mmm-yy"},
      {16, "d-mmm"},
      {17, "mmm-yy"},
      {18, "h:mm AM/PM"},
      {19, "h:mm:ss AM/PM"},
      {20, "h:mm"},
      {21, "h:mm:ss"},
      {22, "yyyy-mm-dd h:mm"},
      {32, "h:mm"},
      {33, "h:mm:ss"},
      {37, "#,##0;(#,##0)"},
      {38, "#,##0;(#,##0)"},
      {39, "#,##0.00;(#,##0.00)"},
      {40, "#,##0.00;(#,##0.00)"},
      {45, "mm:ss"},
      {46, "[h]:mm:ss"},
      {47, "mm:ss.0"},
  };
  if (const auto found = codes.find(id); found != codes.end()) return found->second;
  return (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58) ? date : "";
}

std::string formatted_number(double value, std::string_view code, bool from_1904) {
  constexpr double too_many_digits = 1e15;
  const bool has_condition = code.find("[<") != text::npos || code.find("[>") != text::npos ||
                             code.find("[=") != text::npos;
  if (has_condition || std::abs(value) >= too_many_digits) code = {};
  // The sections are for positive numbers, negative ones and zero. A last one with "@" is for text.
  std::vector<CodeSection> sections(1);
  while (!code.empty()) {
    if (code[0] == ';') sections.emplace_back();
    take_piece(code, sections.back());
  }
  const std::size_t wanted = value < 0 ? 1 : value == 0 ? 2 : 0;
  const bool has_own =
      wanted < sections.size() && std::ranges::count(sections[wanted].fields, "@") == 0;
  const std::string shown(
      text::trimmed(filled_in(sections[has_own ? wanted : 0], std::abs(value), from_1904)));
  if (shown.empty()) return general_number(value);
  return value < 0 && !has_own ? "-" + shown : shown;
}

}  // namespace fano::detail::documents
