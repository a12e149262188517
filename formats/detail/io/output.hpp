#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "fano/formats/detail/io/descriptor.hpp"

namespace fano::detail {

class Packer;

/// Where a result goes. A file appears, whole, at commit(), and until then an older one is
/// untouched. A name that ends in .gz, .bz2, .xz or .zip is compressed. Failures throw Error.
class Output {
 public:
  /// An empty path, or "-", is standard output. Refuses to replace any of `inputs`.
  explicit Output(const std::string& path, std::span<const std::string> inputs = {});
  /// Appends to `text`, which must outlive it.
  explicit Output(std::string* text);
  Output(const Output&) = delete;
  Output(Output&&) = delete;
  Output& operator=(const Output&) = delete;
  Output& operator=(Output&&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void flush();
  void commit();

 private:
  void open_replacement(const std::string& path);
  void pass_on(std::string_view bytes);
  void send(std::string_view bytes);
  [[noreturn]] void fail(int code) const;

  std::string name_;
  std::string* text_ = nullptr;
  Descriptor file_;
  std::string target_;     // the file to replace; empty for a device or a pipe
  std::string temporary_;  // the replacement's name, once it has one
  std::string pending_;
  std::unique_ptr<Packer> packer_;
};

}  // namespace fano::detail
