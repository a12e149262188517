// What the searches do with each design that they find.
#pragma once

#include "fano/core/threads/threads.hpp"
#include "fano/jobs/explore.hpp"
#include "fano/jobs/wording/wording.hpp"
#include "fano/verifiers/symmetry/symmetry.hpp"

namespace fano::detail {

/// A design with its group, in the canonical numbering.
struct Canonical {
  Design form;
  symmetry::Symmetry symmetry;
  std::string certificate;

  Canonical(const Design& design, symmetry::Symmetry found);
};

/// For a plane of our own making, which this verifies.
[[nodiscard]] Canonical canonical_plane(const Design& plane, const Execution& execution);

/// Throws Error, with the verifier's words, unless it is one that the steps can take.
void require_projective_plane(const LabelledDesign& given, const Execution& execution);

[[nodiscard]] FoundClass class_of(const Canonical& found,
                                  std::shared_ptr<const BlockSource> member);

/// The order of Enumeration::classes.
[[nodiscard]] bool comes_before(const FoundClass& left, const FoundClass& right);

/// With no colon, which some file systems forbid.
[[nodiscard]] std::string file_for(std::string certificate,
                                   std::string_view extension = ".orbits.gz");

void store(const std::string& folder, const Canonical& found, const Execution& execution);

/// False if `search` passed a limit, which the result then tells of.
template <typename Result, typename Search>
bool within_limits(Result& result, Search search) {
  try {
    search();
    return true;
  } catch (const Error& error) {
    if (obstacle_of(error) == Obstacle::none) throw;
    set_obstacle(result, obstacle_of(error));
    result.reason = error.what();
    return false;
  }
}

template <typename Search>
void search_for(Enumeration& result, Search search) {
  result.exhaustive = within_limits(result, search);
  result.status = result.exhaustive ? status_of(!result.classes.empty() || result.solutions > "0" ||
                                                result.shard.count > 1)
                                    : Status::undecided;
}

}  // namespace fano::detail
