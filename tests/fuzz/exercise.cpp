#include "exercise.hpp"

#include <cstdio>
#include <memory>
#include <stdexcept>

#include "fano/jobs/verify.hpp"

namespace fano::test {

std::string exercise(std::string_view bytes, std::string_view format) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  if (!file || (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, file.get()) != 1) ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::runtime_error("cannot write a temporary file");
  }
  VerifyRequest request{{"/dev/fd/" + std::to_string(fileno(file.get()))}};
  if (format != "any") request.reading.format = format;
  std::string said;
  const auto render = [&](const VerifyReport& report) {
    said += to_text(report) + '\n' + to_json(report) + '\n';
  };
  verify_files(request, render, {.threads = 1});
  return said;
}

}  // namespace fano::test
