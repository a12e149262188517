// The library's one exception type. A structure that breaks an axiom is not an error: that is an
// answer, and comes back as a value. An Error means that no answer could be given, and its cause
// lets a caller react without reading the sentence.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "fano/core/message.hpp"

namespace fano {

/// What the library throws; only std::bad_alloc, and what a caller's own callbacks throw, pass
/// through as well. what() is a sentence for the user; where a file is at fault it starts with
/// "file:line:" or "file:".
class Error : public std::runtime_error {
 public:
  enum class Cause {
    usage,        ///< an argument makes no sense
    input,        ///< a file cannot be read or understood
    limit,        ///< the request is past a stated limit, or the memory that is available
    write,        ///< output could not be written
    closed_pipe,  ///< the reader of the output has gone
    stopped,      ///< the deadline passed, or a stop was requested
    internal,     ///< a result failed the library's own check, and was withheld; this is a bug
  };

  Error(Cause cause, const std::string& message) : Error(cause, Message::verbatim(message)) {}
  /// This is a template only so that a literal chooses the other constructor.
  template <std::same_as<Message> Words>
  Error(Cause cause, const Words& message, std::uint64_t line = 0)
      : std::runtime_error(to_text(message)),
        cause_(cause),
        line_(line),
        message_(std::make_shared<const Message>(message)) {}

  [[nodiscard]] Cause cause() const noexcept { return cause_; }
  /// What what() says, in a form that can be translated.
  [[nodiscard]] const Message& message() const noexcept { return *message_; }
  /// The line of the input that is at fault, from 1; or 0 if there is no such line.
  [[nodiscard]] std::uint64_t line() const noexcept { return line_; }

 private:
  Cause cause_;
  std::uint64_t line_;
  std::shared_ptr<const Message> message_;  // shared, so that copying an Error cannot throw
};

}  // namespace fano
