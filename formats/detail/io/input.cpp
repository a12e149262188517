#include "fano/formats/detail/io/input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>

#include "fano/core/detail/wording.hpp"
#include "fano/formats/detail/io/descriptor.hpp"
#include "fano/formats/detail/limits.hpp"

namespace fano::detail {
namespace {

[[noreturn]] void cannot_read(const std::string& name, int code) {
  throw Error(Error::Cause::input,
              located(name, 0, "cannot be read: " + std::generic_category().message(code)));
}

}  // namespace

std::string located(std::string_view name, std::uint64_t line, std::string_view message) {
  return line == 0 ? fmt::format("{}: {}", printable(name), message)
                   : fmt::format("{}:{}: {}", printable(name), line, message);
}

Input::Input(std::string name, Source source, std::optional<std::uint64_t> size)
    : name_(std::move(name)), source_(std::move(source)), size_(size) {}

Input Input::open(const std::string& path) {
  const std::string name = path == "-" ? "<stdin>" : path;
  const auto file = std::make_shared<Descriptor>(
      path == "-" ? dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file->get() < 0 || fstat(file->get(), &status) != 0) cannot_read(name, errno);
  widen_pipe(file->get());
  const auto source = [file, name](std::span<char> out) {
    while (true) {
      const ssize_t got = ::read(file->get(), out.data(), out.size());
      if (got >= 0) return static_cast<std::size_t>(got);
      if (errno != EINTR) cannot_read(name, errno);
    }
  };
  const bool sized = S_ISREG(status.st_mode) && status.st_size > 0;
  return {name, source, sized ? std::optional<std::uint64_t>(status.st_size) : std::nullopt};
}

Input Input::of_text(std::string name, std::string_view text) {
  const auto source = [text](std::span<char> out) mutable {
    const std::size_t size = text.copy(out.data(), out.size());
    text.remove_prefix(size);
    return size;
  };
  return {std::move(name), source, text.size()};
}

std::size_t Input::fetch(std::span<char> out) {
  std::size_t filled = 0;
  while (filled < out.size() && !ended_) {
    const std::size_t got = source_(out.subspan(filled));
    ended_ = got == 0;
    filled += got;
  }
  fetched_ += filled;
  return filled;
}

std::string_view Input::peek(std::size_t bytes) {
  while (ahead_.size() - start_ < bytes && !ended_) {
    const std::size_t had = ahead_.size();
    const std::size_t step = std::min(start_ + bytes - had, std::max<std::size_t>(had, 1 << 16));
    ahead_.resize(had + step);
    ahead_.resize(had + fetch({ahead_.data() + had, step}));
  }
  return std::string_view(ahead_.data(), ahead_.size()).substr(start_, bytes);
}

std::optional<std::string_view> Input::whole_within(std::size_t bytes) {
  if (size_ > bytes) return std::nullopt;
  const std::string_view text = peek(bytes + 1);
  return text.size() <= bytes ? std::optional(text) : std::nullopt;
}

std::string_view Input::whole() {
  if (const auto text = whole_within(limits::whole_file_bytes)) return *text;
  fail(0,
       fmt::format("is past the limit of {} MiB for this format; a block list has no such limit",
                   limits::whole_file_bytes >> 20),
       Error::Cause::limit);
}

std::size_t Input::read(std::span<char> out) {
  const std::size_t buffered = std::min(ahead_.size() - start_, out.size());
  std::copy_n(ahead_.data() + start_, buffered, out.data());
  start_ += buffered;
  return buffered + fetch(out.subspan(buffered));
}

void Input::fail(std::uint64_t line, std::string_view message, Error::Cause cause) const {
  throw Error(cause, located(name_, line, message));
}

}  // namespace fano::detail
