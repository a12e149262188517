// Sizes of paper, by name or by measure, and the default for the user's country.
#include "fano/core/messages/messages.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

// The locale's name, from the environment. The country in the name decides the paper, since the
// locale's own data need not be installed.
std::string_view locale_for_paper() {
  for (const char* const variable : {"LC_ALL", "LC_PAPER", "LANG"}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return value;
  }
  return "";
}

}  // namespace

std::string usual_paper(std::string_view locale) {
  for (const char* const country : {"_US", "_CA", "_MX", "_PH", "_PR", "_CL", "_CO", "_CR", "_GT",
                                    "_NI", "_PA", "_SV", "_VE"}) {
    if (locale.find(country) != std::string_view::npos) return "letter";
  }
  return "a4";
}

void check_room(const Paper& paper, double least) {
  if (std::min(paper.width, paper.height) >= least) return;
  refuse_usage(Message("pages of text need paper of at least {least} mm each way",
                       fmt::format("{:g}", least)));
}

Paper paper_named(const std::string& name) {
  if (name.empty()) return paper_named(usual_paper(locale_for_paper()));
  for (const Paper& paper : {Paper{"A3", 297, 420}, Paper{"A4", 210, 297}, Paper{"A5", 148, 210},
                             Paper{"Letter", 215.9, 279.4}, Paper{"Legal", 215.9, 355.6},
                             Paper{"Tabloid", 279.4, 431.8}}) {
    if (lower_case(paper.name) == lower_case(name)) return paper;
  }
  if (name[0] < '0' || name[0] > '9') {
    refuse_usage(
        Message("expected the paper a3, a4, a5, letter, legal, tabloid or a size such as 8x10in, "
                "found {found}",
                in_quotes(name)));
  }
  const auto [width, height] = parse_lengths(name);
  for (const double side : {width, height})
    layout::check_range("a side of the paper", side, 30, 5000);
  return {fmt::format("{:g} x {:g} mm", width, height), width, height};
}

}  // namespace fano::detail::sheets
