// Looks up the printed texts of a language. Its file in data/languages/ has a line "key: text" for
// each, and is searched as it stands.
#include "fano/print/words/words.hpp"

namespace fano::detail::words {

Language::Language(std::string_view code) {
  const std::string wanted =
      code.empty() ? "en" : lower_case(code.substr(0, code.find_first_of("-_.")));
  std::vector<std::string> codes;
  for (const DataFile& file : built_in_languages()) {
    if (file.name == wanted) text_ = file.text;
    codes.emplace_back(file.name);
  }
  if (text_.empty()) {
    refuse_usage(clauses({{"expected the language {codes}, found {found}",
                           choice_of(verbatim(codes)), in_quotes(code)},
                          if_offered({"for another, give {option} and {other_option}",
                                      option_name("names"), option_name("rules_file")})}));
  }
}

std::string Language::operator[](std::string_view key) const {
  const std::string start = fmt::format("\n{}: ", key);
  const std::size_t at = text_.find(start);
  if (at == std::string_view::npos) return "";
  const std::string_view rest = text_.substr(at + start.size());
  return std::string(rest.substr(0, rest.find('\n')));
}

std::string Language::with_number(std::string_view key, std::size_t number) const {
  return fmt::format(fmt::runtime((*this)[key]), number);
}

}  // namespace fano::detail::words
