// A stream whose start can be looked at before it is read. Guessing a format needs that, and a pipe
// or a compressed file cannot be wound back. So peek() keeps what it fetches in a buffer, and
// read() hands that out before it asks the source for more.
#include "fano/core/messages/messages.hpp"
#include "fano/formats/text/text.hpp"

namespace fano::detail::text {
Input::Input(std::string name, Source source, std::optional<std::uint64_t> size)
    : name_(std::move(name)), source_(std::move(source)), size_(size) {}

Input Input::of_text(std::string name, std::string_view text) {
  Input input(std::move(name), {}, text.size());
  input.ahead_ = text;
  input.fetched_ = text.size();
  input.ended_ = true;
  return input;
}

// Calls the source until `out` is full, or the stream ends.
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
    // The buffer at most doubles, so asking for a gigabyte of a short file allocates little.
    const std::size_t step = std::min(start_ + bytes - had, std::max<std::size_t>(had, 1 << 16));
    held_.resize(had + step);
    held_.resize(had + fetch({held_.data() + had, step}));
    ahead_ = {held_.data(), held_.size()};
  }
  return ahead_.substr(start_, bytes);
}

std::optional<std::string_view> Input::whole_within(std::size_t bytes) {
  if (size_ > bytes) return std::nullopt;
  const std::string_view text = peek(bytes + 1);
  return text.size() <= bytes ? std::optional(text) : std::nullopt;
}

std::string_view Input::whole() {
  if (const auto text = whole_within(limits::whole_file_bytes)) return *text;
  fail(0,
       Message("is past the limit of {most} MiB for this format; a block list has no such limit",
               limits::whole_file_bytes >> 20),
       Error::Cause::limit);
}

std::size_t Input::read(std::span<char> out) {
  const std::size_t buffered = std::min(ahead_.size() - start_, out.size());
  std::copy_n(ahead_.data() + start_, buffered, out.data());
  start_ += buffered;
  return buffered + fetch(out.subspan(buffered));
}

void Input::fail(std::uint64_t line, const Message& message, Error::Cause cause) const {
  throw error_at(cause, name_, line, message);
}

std::string_view unpacked_name(std::string_view name) {
  const std::string extension = extension_of(name);
  for (const std::string_view packed : {".gz", ".bz2", ".xz", ".zip"}) {
    if (extension == packed) name.remove_suffix(packed.size());
  }
  return name;
}

}  // namespace fano::detail::text
