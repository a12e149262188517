// Everything between a path and UTF-8 text: opening, unpacking and decoding on the way in, and
// compressing and replacing a file whole on the way out. No other part of formats/ opens a
// path.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "fano/formats/documents/documents.hpp"

namespace fano::detail::files {

/// Owns a file descriptor; negative is none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) noexcept : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(const Descriptor&) = delete;
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  [[nodiscard]] int get() const noexcept { return number_; }

  /// False, with errno set, if a write fails.
  [[nodiscard]] bool write_all(std::string_view bytes) const noexcept {
    while (!bytes.empty()) {
      const ssize_t sent = ::write(number_, bytes.data(), bytes.size());
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) bytes.remove_prefix(sent);
    }
    return true;
  }

  /// False if the system reports a write that failed late.
  bool close() noexcept { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

/// "-" is standard input. Throws Error; so does reading when stopped, even while a pipe is silent.
[[nodiscard]] text::Input open_input(const std::string& path, const Execution& execution);

/// with_text() for a file that may be compressed, or an archive of one file.
void with_unpacked_text(text::Input bytes, const std::string& encoding,
                        const std::function<void(text::Input& text)>& visit);

/// The files of a zip archive, by their paths.
using ZipMembers = std::map<std::string, std::shared_ptr<const std::string>>;

/// The same members give the same bytes. `name` is for messages.
[[nodiscard]] std::string zipped(const ZipMembers& members, const std::string& name);

/// Empty if the file is no zip archive. Throws Error if it is damaged, or holds more than
/// limits::whole_file_bytes.
[[nodiscard]] ZipMembers unzipped(text::Input packed, const Execution& execution);

/// A file's name as text, for where it is printed. What is not UTF-8 shows as U+FFFD.
[[nodiscard]] std::string decoded_name(std::string_view bytes);

/// Throws Error unless ReadOptions::encoding may be this.
void check_encoding(const std::string& encoding);

class Packer;

/// Where a result goes. A file appears, whole, at commit(), and until then an older one is
/// untouched. A name that ends in .gz, .bz2, .xz or .zip is compressed. A terminal is sent no
/// control characters. Failures throw Error.
class OutputFile final : public text::Output {
 public:
  /// An empty path, or "-", is standard output. Refuses to replace any of `inputs`.
  explicit OutputFile(const std::string& path, std::span<const std::string> inputs = {});
  ~OutputFile() override;

  void write(std::string_view bytes) override;
  void flush();
  void commit();

  /// For a process that is about to end without unwinding: removes what is unfinished, and lets no
  /// thread begin or commit another file.
  static void give_up_on_all();

 private:
  void open_replacement(const std::string& path);
  void pass_on(std::string_view bytes);
  void send(std::string_view bytes);

  std::string name_;

  Descriptor file_;
  std::string target_;     // the file to replace; empty for a device or a pipe
  std::string temporary_;  // its replacement, until that is whole
  std::string pending_;
  std::unique_ptr<Packer> packer_;
  bool is_terminal_ = false;
};

/// The paths of all that a folder holds, in the order of their bytes.
[[nodiscard]] std::vector<std::string> paths_in(const std::string& folder,
                                                std::error_code& failure);

[[nodiscard]] bool is_there(const std::string& path);

void make_folder(const std::string& path);

/// Creates a file under a name that no other run has, on any machine, and sets `path` to it. On
/// failure the descriptor is negative, and errno is set.
[[nodiscard]] Descriptor create_new(const std::string& start, std::string_view ending,
                                    std::string& path);

/// create_new() in a folder that may have to be made. Throws Error.
[[nodiscard]] Descriptor create_in(const std::string& folder, std::string_view ending,
                                   std::string& path);

[[noreturn]] void cannot_write(const std::string& path, int code = errno);

/// The paths in a folder that end in `extension`, sorted. There are none if there is no such
/// folder.
[[nodiscard]] std::vector<std::string> files_in(const std::string& folder,
                                                std::string_view extension);

void for_each_line(const std::string& path, const std::function<void(const std::string&)>& visit);

/// With links followed as far as they exist. Throws Error if the current folder has gone.
[[nodiscard]] std::string full_path(const std::string& path, bool follows_links = false);

/// The paths, as the pattern spells them, of what is no folder; in the order of their bytes. The
/// pattern starts at `base`, and has the shell's *, ? and [...], and ** for any depth of folders.
/// Nothing inside the folder `excluded` is matched.
[[nodiscard]] std::vector<std::string> files_matching(const std::string& pattern,
                                                      const std::string& base,
                                                      const std::string& excluded);

}  // namespace fano::detail::files
