#include <sys/stat.h>

#include <atomic>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/files/detail/archive.hpp"
#include "fano/formats/files/files.hpp"

namespace fano::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffered_bytes = 1 << 16;
constexpr mode_t anyone_may_write = 0666;  // before the umask

bool is_same_file(const struct stat& left, const struct stat& right) {
  return left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

// The replacements that have a name, as they do on NFS. The lock is held while one gets or loses
// it.
struct NamedReplacements {
  std::mutex mutex;
  std::set<std::string> paths;
};

NamedReplacements& named_replacements() {
  static NamedReplacements named;
  return named;
}

std::string spare_name_beside(const std::string& path) {
  static std::atomic<unsigned> serial = 0;
  return fs::path(path).replace_filename(fmt::format(".fano-{}-{}.tmp", getpid(), serial++));
}

std::string proc_path(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// The file that a chain of links leads to, whether or not it exists yet.
fs::path followed(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < 40 && fs::is_symlink(path, ignored); ++links) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, std::span<const std::string> inputs) : name_(path) {
  struct stat existing{};
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
    file_ = Descriptor(dup(STDOUT_FILENO));
  } else if (stat(path.c_str(), &existing) != 0) {
    if (errno != ENOENT) fail(errno);
    open_replacement(path);
  } else if (!S_ISREG(existing.st_mode)) {
    file_ = Descriptor(open(path.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    for (const std::string& input : inputs) {
      struct stat status{};
      const int failed = input == "-" ? fstat(STDIN_FILENO, &status) : stat(input.c_str(), &status);
      if (failed != 0 || !is_same_file(status, existing)) continue;
      refuse_usage(
          located(path, 0, "is an input, and will not be overwritten; choose another name"));
    }
    if (access(path.c_str(), W_OK) != 0) fail(errno);
    open_replacement(path);
    fchmod(file_.get(), existing.st_mode & 0777);
  }
  if (file_.get() < 0) fail(errno);
  widen_pipe(file_.get());
  is_terminal_ = isatty(file_.get()) != 0;
  packer_ = Packer::for_name(path, [this](std::string_view bytes) { send(bytes); });
}

OutputFile::~OutputFile() {
  packer_.reset();
  if (temporary_.empty()) return;
  const std::scoped_lock lock(named_replacements().mutex);
  unlink(temporary_.c_str());
  named_replacements().paths.erase(temporary_);
}

void OutputFile::give_up_on_all() {
  named_replacements().mutex.lock();
  for (const std::string& path : named_replacements().paths) unlink(path.c_str());
}

void OutputFile::open_replacement(const std::string& path) {
  target_ = followed(path);
#ifdef O_TMPFILE
  // A file with no name leaves nothing behind, even after kill -9.
  const fs::path folder = fs::path(target_).parent_path() / ".";
  file_ = Descriptor(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, anyone_may_write));
  if (file_.get() >= 0 && access(proc_path(file_.get()).c_str(), F_OK) == 0) return;
#endif
  const std::string spare = spare_name_beside(target_);
  const std::scoped_lock lock(named_replacements().mutex);
  const int number = open(spare.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, anyone_may_write);
  if (number < 0) fail(errno);
  file_ = Descriptor(number);
  temporary_ = spare;
  named_replacements().paths.insert(spare);
}

void OutputFile::write(std::string_view bytes) {
  if (pending_.size() + bytes.size() > buffered_bytes) flush();
  if (bytes.size() > buffered_bytes) {
    pass_on(bytes);
  } else {
    pending_ += bytes;
  }
}

void OutputFile::flush() {
  pass_on(pending_);
  pending_.clear();
}

void OutputFile::pass_on(std::string_view bytes) {
  if (packer_) {
    packer_->write(bytes);
  } else if (is_terminal_) {
    send(printable_lines(bytes));
  } else {
    send(bytes);
  }
}

void OutputFile::send(std::string_view bytes) {
  if (!file_.write_all(bytes)) fail(errno);
}

void OutputFile::commit() {
  flush();
  if (packer_) packer_->finish();
  if (target_.empty()) return;
  const std::scoped_lock lock(named_replacements().mutex);
  if (temporary_.empty()) {
    const std::string spare = spare_name_beside(target_);
    if (linkat(AT_FDCWD, proc_path(file_.get()).c_str(), AT_FDCWD, spare.c_str(),
               AT_SYMLINK_FOLLOW) != 0) {
      fail(errno);
    }
    temporary_ = spare;
  }
  if (!file_.close() || std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  named_replacements().paths.erase(std::exchange(temporary_, {}));
}

void OutputFile::fail(int code) const {
  throw Error(code == EPIPE ? Error::Cause::closed_pipe : Error::Cause::write,
              located(name_, 0, "cannot write: " + std::generic_category().message(code)));
}

}  // namespace fano::detail
