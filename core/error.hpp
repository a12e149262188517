// The library's one exception type. A structure that breaks an axiom is not an error: that is an
// answer, and comes back as a value. An Error means that no answer could be given, and its cause
// lets a caller react without reading the sentence.
#pragma once

#include <stdexcept>
#include <string>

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

  Error(Cause cause, const std::string& message) : std::runtime_error(message), cause_(cause) {}

  [[nodiscard]] Cause cause() const noexcept { return cause_; }

 private:
  Cause cause_;
};

}  // namespace fano
