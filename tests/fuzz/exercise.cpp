#include "exercise.hpp"

#include <cstdio>
#include <memory>
#include <stdexcept>

#include "fano/core/error.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/jobs/batch/detail/plan.hpp"
#include "fano/jobs/cards/cards.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/verify.hpp"

#include "groups_and_spreads.hpp"

namespace fano::test {
namespace {

std::string read_other(const std::string& file, std::string_view format) {
  try {
    if (format == "hanoi") return to_text(hanoi_verify({file}, {.threads = 1}));
    if (format == "hourglass") return to_text(hourglass_verify(file));
    return detail::batch::read_plan(file).name;
  } catch (const Error& error) {
    return error.what();
  }
}

std::string read_cards_file(std::string_view bytes, std::string_view format) {
  using namespace detail;
  const auto text = std::make_shared<const std::string>(bytes);
  std::vector<Entry> entries;
  std::vector<std::string> warnings;
  try {
    if (format == "project") return project_from({{"project.json", text}}, "p").entries[0].name;
    if (!text::is_utf8(bytes)) return "";
    // A reader that refuses the list must not keep it from the others.
    std::string outcome;
    const auto attempt = [&](const auto& read) {
      try {
        read();
        outcome += std::to_string(std::exchange(entries, {}).size());
      } catch (const Error& error) {
        outcome += error.what();
      }
    };
    const TypedList list{"p", *text};
    const FindPicture none = [](const std::string&) { return std::nullopt; };
    attempt([&] { add_pairs(list, {}, none, entries, warnings); });
    attempt([&] { add_words(list, entries, warnings); });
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
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::runtime_error("cannot write a temporary file");
  }
  VerifyRequest request{{"/dev/fd/" + std::to_string(fileno(file.get()))}};
  if (format == "hanoi" || format == "hourglass" || format == "batch")
    return read_other(request.files[0], format);
  if (format != "any") request.reading.format = format;
  std::string said;
  const auto render = [&](const VerifyReport& report) {
    said += to_text(report) + '\n' + to_json(report) + '\n';
  };
  verify_files(request, render, {.threads = 1});
  return said;
}

}  // namespace fano::test
