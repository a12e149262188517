#include "fano/print/detail/paper.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "fano/core/detail/wording.hpp"
#include "fano/core/error.hpp"

namespace fano::detail {
namespace {

constexpr Paper a4{"A4", 210, 297};
constexpr Paper letter{"Letter", 215.9, 279.4};

// By the locale's name, since its data need not be installed.
Paper paper_of_locale() {
  for (const char* const variable : {"LC_ALL", "LC_PAPER", "LANG"}) {
    const char* const value = std::getenv(variable);
    const std::string_view locale = value == nullptr ? "" : value;
    if (locale.empty()) continue;
    for (const char* const country : {"_US", "_CA", "_MX", "_PH", "_PR", "_CL", "_CO", "_CR", "_GT",
                                      "_NI", "_PA", "_SV", "_VE"}) {
      if (locale.find(country) != std::string_view::npos) return letter;
    }
    break;
  }
  return a4;
}

}  // namespace

Paper paper_named(std::string_view name) {
  if (name.empty()) return paper_of_locale();
  for (const Paper& paper : {a4, letter}) {
    if (lower_case(paper.name) == lower_case(name)) return paper;
  }
  throw Error(Error::Cause::usage,
              fmt::format("expected the paper a4 or letter, found {}", in_quotes(name)));
}

}  // namespace fano::detail
