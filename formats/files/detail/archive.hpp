// Compressed files, through libarchive.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "fano/formats/text/text.hpp"

struct archive;

namespace fano::detail::files {

/// The part of for_each_member() that reads gzip.
void with_gunzipped(text::Input& packed, const std::function<void(text::Input& content)>& visit);

/// Throws Error if `packed` has grown to more than the limits allow.
void check_growth(const text::Input& packed, std::uint64_t unpacked_bytes);

/// Compresses what is written to it, into memory.
class Packer {
 public:
  /// `name` is for messages, and `ending` is ".gz", ".bz2", ".xz" or ".zip".
  Packer(std::string name, const std::string& ending);
  Packer(const Packer&) = delete;
  Packer& operator=(const Packer&) = delete;
  ~Packer() = default;

  /// What is written next goes into this member.
  void begin(const std::string& member);
  void write(std::string_view bytes);
  /// The compressed bytes that have not been taken yet.
  [[nodiscard]] std::string take() { return std::exchange(packed_, {}); }
  /// Ends the file, and takes the rest of it.
  [[nodiscard]] std::string finish();

 private:
  void check(bool succeeded) const;

  std::string name_;
  std::string packed_;
  std::shared_ptr<archive> archive_;  // last, since freeing it writes to packed_
};

}  // namespace fano::detail::files
