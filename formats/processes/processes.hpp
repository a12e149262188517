// Other programs that we start and talk to.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "fano/formats/files/files.hpp"

namespace fano::detail::processes {

/// Another program, with its standard input and output on one socket. It is killed with this.
class Child {
 public:
  /// Throws Error if it cannot be started. With `is_quiet` its messages are dropped.
  explicit Child(const std::vector<std::string>& words, const std::string& folder = "",
                 bool is_quiet = false);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  [[nodiscard]] int socket() const { return socket_.get(); }
  /// If it has gone, that shows when it is read.
  void send(std::string_view bytes) const;
  /// Appends what it has said, or waits for some. False at the end.
  bool receive(std::string& bytes) const;
  [[nodiscard]] std::uint64_t resident_bytes() const;

  /// Waits for its end. Empty if that was exit status 0, and else such as "signal 11".
  std::string finish();

 private:
  files::Descriptor socket_;
  pid_t process_ = 0;
};

}  // namespace fano::detail::processes
