#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/jobs/status.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

struct GenerateRequest {
  /// Kind::projective_plane or Kind::affine_plane.
  Kind kind = Kind::projective_plane;
  std::uint64_t order = 0;
  std::optional<std::uint64_t> shuffle_seed{};
  /// A file, or empty for standard output.
  std::string output{};
  /// Empty: from the file's extension, or else blocks.
  std::string format{};
};

struct GenerateResult {
  /// Unless it is yes, nothing was written.
  Status status = Status::yes;
  Kind kind = Kind::projective_plane;
  std::uint64_t order = 0;
  std::uint64_t points = 0;
  std::uint64_t blocks = 0;
  /// Why there is a plane of this order, or why not.
  std::string reason{};
  /// Where there is none: the next orders below and above that work.
  std::vector<std::uint64_t> nearest_orders{};
};

/// Writes a plane, streaming where the format allows. Throws Error.
GenerateResult generate(const GenerateRequest& request, const Execution& execution = {});

[[nodiscard]] std::string to_text(const GenerateResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const GenerateResult& result);

}  // namespace fano
