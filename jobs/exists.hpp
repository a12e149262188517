// Whether a plane or a 2-design exists. "Yes" names a construction or a published one, "no" names
// the theorem that forbids it, and all else is undecided.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "fano/jobs/status.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

struct ExistsResult {
  /// Yes, no or undecided.
  Status status = Status::undecided;
  Obstacle obstacle = Obstacle::none;
  /// "a 2-(22,7,2) design".
  Message subject{};
  Message reason{};
  /// A shell command that writes one, where we have a construction.
  std::string command{};
  /// Of the subject.
  Kind kind = Kind::design;
};

/// Both build nothing, and take milliseconds. They
/// throw Error for numbers that make no sense, or that pass 2^32 - 1.
[[nodiscard]] ExistsResult exists_plane(std::uint64_t order, bool affine = false);
[[nodiscard]] ExistsResult exists_design(std::uint64_t v, std::uint64_t k, std::uint64_t lambda);

/// "projective" or "affine" and an order, or "design" and its three numbers.
[[nodiscard]] ExistsResult exists_of_kind(const std::string& kind,
                                          const std::vector<std::uint64_t>& numbers);

[[nodiscard]] std::string to_text(const ExistsResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const ExistsResult& result);

}  // namespace fano
