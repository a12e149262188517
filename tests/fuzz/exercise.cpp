#include "exercise.hpp"

#include <cstdio>
#include <memory>
#include <stdexcept>

#include "fano/core/error.hpp"
#include "fano/jobs/batch/detail/plan.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"
#include "fano/jobs/verify.hpp"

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

}  // namespace

std::string exercise(std::string_view bytes, std::string_view format) {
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
