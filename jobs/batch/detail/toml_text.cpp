#include "fano/jobs/batch/detail/toml_text.hpp"

#include <algorithm>

#include "fano/core/messages/messages.hpp"

#define TOML_ENABLE_FORMATTERS 0
// Its parser asserts on some malformed text, which it goes on to report.
#define TOML_ASSERT(condition) static_cast<void>(0)
#undef NDEBUG
#include <toml++/toml.h>

namespace fano::detail {
namespace {

TomlValue copy_of(const toml::node& node) {
  TomlValue value{.line = node.source().begin.line};
  if (const toml::table* const table = node.as_table()) {
    value.type = TomlValue::Type::table;
    for (const auto& [key, member] : *table)
      value.items.emplace_back(copy_of(member)).key = key.str();
    std::ranges::stable_sort(value.items, {}, &TomlValue::line);
  } else if (const toml::array* const list = node.as_array()) {
    value.type = TomlValue::Type::list;
    for (const toml::node& item : *list) value.items.push_back(copy_of(item));
  } else if (node.is_integer()) {
    value.text = std::to_string(node.as_integer()->get());
  } else if (node.is_floating_point()) {
    value.text = fmt::format("{}", node.as_floating_point()->get());
  } else if (node.is_boolean()) {
    value.text = node.as_boolean()->get() ? "true" : "false";
  } else {
    value.text = node.is_string() ? node.as_string()->get() : "a date or time";
  }
  return value;
}

}  // namespace

TomlValue parse_toml(const std::string& name, std::string_view text) {
  // The library recurses into dotted keys with no limit of its own.
  constexpr std::size_t most_dots = 2000;
  std::size_t dots = 0;
  std::uint64_t line = 1;
  for (const char letter : text) {
    dots = letter == '.' ? dots + 1 : letter == '\n' || letter == ',' ? 0 : dots;
    line += letter == '\n' ? 1 : 0;
    if (dots > most_dots) refuse_input(name, line, "a key nests too deeply");
  }
  try {
    return copy_of(toml::parse(text));
  } catch (const toml::parse_error& error) {
    refuse_input(name, error.source().begin.line, "is not TOML: " + printable(error.description()));
  }
}

}  // namespace fano::detail
