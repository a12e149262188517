#include "exercise.hpp"

#include <memory>

#include "fano/core/error.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/batch/detail/plan.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/verbs/verbs.hpp"

#include "groups_and_spreads.hpp"

namespace fano::test {
namespace {

// All that the verb says, also of the parts that it cannot read.
std::string said_by(const std::string& verb, std::string_view bytes, std::string_view format) {
  detail::Call call(detail::verb_named(verb));
  call.inputs = {Source("<fuzzed>", std::string(bytes))};
  call.reading.format = format;
  call.execution.threads = 1;
  std::string said;
  call.on_outcome = [&](const detail::Outcome& outcome) {
    said += outcome.text() + '\n' + (outcome.json ? outcome.json() + '\n' : "");
  };
  try {
    call.run();
  } catch (const Error& error) {
    said += error.what();
  }
  return said;
}

std::string read_plan(std::string_view bytes) {
  try {
    return detail::batch::read_plan(Source("<fuzzed>", std::string(bytes))).name;
  } catch (const Error& error) {
    return error.what();
  }
}

std::string read_cards_file(std::string_view bytes, std::string_view format) {
  using namespace detail;
  using namespace detail::cards;
  const auto text = std::make_shared<const std::string>(bytes);
  std::vector<DeckSymbol> symbols;
  std::vector<Message> warnings;
  try {
    if (format == "project") return project_from({{"project.json", text}}, "p").symbols[0].name;
    if (!text::is_utf8(bytes)) return "";
    // A reader that refuses the list must not keep it from the others.
    std::string outcome;
    const auto attempt = [&](const auto& read) {
      try {
        read();
        outcome += std::to_string(std::exchange(symbols, {}).size());
      } catch (const Error& error) {
        outcome += error.what();
      }
    };
    const TypedList list{"p", *text};
    const FindPicture none = [](const std::string&) { return std::nullopt; };
    attempt([&] { add_pairs(list, {}, none, symbols, warnings); });
    attempt([&] { add_words(list, symbols, warnings); });
    return outcome + std::to_string(name_rows(list, warnings).size());
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

std::string exercise(std::string_view bytes, std::string_view format) {
  if (format == "group") return exercise_group(bytes);
  if (format == "spread") return exercise_spread(bytes);
  if (format == "project" || format == "pairs") return read_cards_file(bytes, format);
  if (format == "batch") return read_plan(bytes);
  if (format == "hanoi" || format == "hourglass")
    return said_by(std::string(format) + " verify", bytes, "");
  return said_by("verify", bytes, format == "any" ? "" : format);
}

}  // namespace fano::test
