#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "fano/core/detail/buffer.hpp"
#include "fano/core/error.hpp"

namespace fano::detail {

/// "name:line: message", or "name: message" for line 0.
[[nodiscard]] std::string located(std::string_view name, std::uint64_t line,
                                  std::string_view message);

/// A stream of bytes with a name, whose start can be looked at before it is read.
class Input {
 public:
  /// Fills some of the span, or returns 0 at the end.
  using Source = std::function<std::size_t(std::span<char>)>;

  Input(std::string name, Source source, std::optional<std::uint64_t> size = {});

  /// "-" is standard input.
  [[nodiscard]] static Input open(const std::string& path);
  /// `text` must outlive the result.
  [[nodiscard]] static Input of_text(std::string name, std::string_view text);

  [[nodiscard]] const std::string& name() const noexcept { return name_; }
  [[nodiscard]] std::optional<std::uint64_t> size() const noexcept { return size_; }
  [[nodiscard]] std::uint64_t bytes_fetched() const noexcept { return fetched_; }

  /// The next bytes, fewer only at the end. The view lasts until another member is called.
  [[nodiscard]] std::string_view peek(std::size_t bytes);
  /// All that is left, if that is at most `bytes`.
  [[nodiscard]] std::optional<std::string_view> whole_within(std::size_t bytes);
  /// All that is left. Throws Error past the limit for a file that is read whole.
  [[nodiscard]] std::string_view whole();

  /// Drops bytes that have been peeked at.
  void skip(std::size_t bytes) noexcept { start_ += bytes; }
  /// Fills `out`, unless the end comes first.
  std::size_t read(std::span<char> out);

  [[noreturn]] void fail(std::uint64_t line, std::string_view message,
                         Error::Cause cause = Error::Cause::input) const;

 private:
  std::size_t fetch(std::span<char> out);

  std::string name_;
  Source source_;
  std::optional<std::uint64_t> size_;
  Buffer<char> ahead_;
  std::size_t start_ = 0;
  std::uint64_t fetched_ = 0;
  bool ended_ = false;
};

}  // namespace fano::detail
