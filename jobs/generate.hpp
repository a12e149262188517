// Building planes and other designs. Planes over a field are computed line by line, so they can be
// written without being held. Where there is no design, the result says whether that is proved.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "fano/core/execution.hpp"
#include "fano/core/recipe.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

/// A recipe, with the parts that have to be read first, and a place for the design.
struct GenerateRequest {
  /// It takes the place of the recipe's `size`.
  std::uint64_t order = 0;
  Recipe recipe{"projective"};
  std::optional<std::uint64_t> shuffle_seed{};
  /// For cyclic: each as numbers, with "inf" for a fixed point.
  std::vector<std::string> base_blocks{};
  /// Writes just the first line of a Singer plane.
  bool difference_set = false;
  /// The matrices of a spread set.
  Source spread{};
  /// "cyclic", "rotational", or generators in cycle notation from 1. With it, base blocks count
  /// from 1 too.
  Source group{};
  /// A file, or empty for standard output.
  std::string output{};
  /// Empty: from the file's extension, or else blocks.
  std::string format{};
};

struct GenerateResult {
  /// Unless it is yes, nothing was written.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  /// What the format could not hold.
  Notes notes{};
  Kind kind = Kind::projective_plane;
  std::uint64_t order = 0;
  std::uint64_t points = 0;
  std::uint64_t blocks = 0;
  /// Why there is a plane of this order, or why not.
  Message reason{};
  /// Where there is none: the next orders below and above that work.
  std::vector<std::uint64_t> nearest_orders{};
  /// "projective plane of order 7".
  Message title{};
  std::string construction{};
  /// How a search went, or what base blocks turned out to make.
  Message note{};
  /// Of a Singer plane.
  std::vector<std::uint64_t> difference_set{};
  /// From construct_design(), if the status is yes.
  std::optional<LabelledDesign> design{};
  /// Of a design that was to be resolvable, each as the indices of its blocks.
  std::vector<std::vector<std::uint64_t>> classes{};
};

struct ConstructionRow {
  std::string kind{};
  std::string name{};
  Message takes{};
};

/// Each projective plane among them has its affine form too. O(1).
[[nodiscard]] std::vector<ConstructionRow> constructions();

/// Builds a design in memory, or says why there is none. Time is linear in its size, and for the
/// kind "design" that of verify(). A search has 10 seconds unless there is a deadline, or 60 with a
/// given group. Throws Error.
[[nodiscard]] GenerateResult construct_design(const Recipe& recipe,
                                              const Execution& execution = {});

/// Writes it instead, in the same time, and streams where the construction and the format allow.
GenerateResult generate(const GenerateRequest& request, const Execution& execution = {});

[[nodiscard]] std::string to_text(const GenerateResult& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const GenerateResult& result);
[[nodiscard]] std::string to_json(const ConstructionRow& row);

}  // namespace fano
