// Helpers for folders that many processes write to at once. Each process creates files of its own,
// with 64 random bits in their names. Creation is exclusive, so even equal names would give an
// error and not a shared file.
#include <filesystem>
#include <fstream>
#include <random>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail::files {

void cannot_write(const std::string& path, int code) {
  throw Error(code == EPIPE ? Error::Cause::closed_pipe : Error::Cause::write,
              located(path, 0, "cannot write: " + std::generic_category().message(code)));
}

Descriptor create_new(const std::string& start, std::string_view ending, std::string& path) {
  constexpr mode_t anyone_may_write = 0666;  // before the umask
  std::random_device device;
  path = fmt::format("{}{:08x}{:08x}{}", start, device(), device(), ending);
  return Descriptor(
      open(path.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_APPEND | O_CLOEXEC, anyone_may_write));
}

Descriptor create_in(const std::string& folder, std::string_view ending, std::string& path) {
  make_folder(folder);
  Descriptor file = create_new(folder + "/", ending, path);
  if (file.get() < 0) cannot_write(path);
  return file;
}

std::vector<std::string> files_in(const std::string& folder, std::string_view extension) {
  std::error_code error;
  std::vector<std::string> files = paths_in(folder, error);
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
    refuse_input(folder, 0, "cannot be read: " + error.message());
  std::erase_if(files, [&](const std::string& file) { return !file.ends_with(extension); });
  return files;
}

void for_each_line(const std::string& path, const std::function<void(const std::string&)>& visit) {
  std::ifstream file(path);
  if (!file) refuse_input(path, 0, "cannot be read");
  for (std::string line; std::getline(file, line);) visit(line);
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) cannot_write(path, error.value());
}

bool is_there(const std::string& path) { return access(path.c_str(), F_OK) == 0; }

}  // namespace fano::detail::files
