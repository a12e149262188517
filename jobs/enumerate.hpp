// Searches for all designs of a kind, up to isomorphism. A finished search is a proof that there
// are no others, and one that meets a limit says so and gives what it has.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "fano/core/blocks.hpp"
#include "fano/core/execution.hpp"
#include "fano/core/recipe.hpp"
#include "fano/jobs/read.hpp"
#include "fano/jobs/status.hpp"

namespace fano {

/// Part `index` of a search that is cut into `count`. The parts may have classes in common.
struct Shard {
  std::uint64_t index = 0;
  std::uint64_t count = 1;
};

struct FoundClass;

/// Hears of each class as it is found, from several threads at once, and in no fixed order.
using ClassListener = std::function<void(const FoundClass&)>;

struct SearchOptions {
  Shard shard{};
  /// Only the solutions are counted, which needs no isomorphism tests where there is a group.
  bool count_only = false;
  ClassListener on_class{};
};

/// An isomorphism class, as classify() has them.
struct FoundClass {
  /// In decimal.
  std::string automorphisms{};
  std::string certificate{};
  /// Empty if our catalogue does not have it.
  std::string name{};
  /// A plane or a design has passed the verifier.
  std::shared_ptr<const BlockSource> member{};
  /// Of a resolution, each as the indices of the member's blocks.
  std::vector<std::vector<std::uint64_t>> parallel_classes{};
};

struct Enumeration {
  /// No if there is none, and undecided unless the search is finished.
  Status status = Status::yes;
  Obstacle obstacle = Obstacle::none;
  /// What was looked for, in the singular.
  Message noun{}, qualifier{};
  /// Why there is none, or why the search ended early.
  Message reason{};
  Shard shard{};
  /// The search of this shard is finished.
  bool exhaustive = false;
  /// Those with the largest groups first.
  std::vector<FoundClass> classes{};
  /// On how files were read.
  Notes notes{};
  /// Of designs and resolutions, in decimal: how many different ones there are on the given points.
  std::string solutions{};
  /// No classes were asked for.
  bool is_count = false;
};

/// All of that order, up to isomorphism, by exhaustion: seconds up to order 25. At a limit, it
/// gives what it has. Throws Error for an order that is past the search.
[[nodiscard]] Enumeration enumerate_translation_planes(std::uint64_t order, Shard shard = {},
                                                       const Execution& execution = {},
                                                       const ClassListener& on_class = {});

/// All with those parameters that the group keeps, or all if it has no generators. Time is
/// exponential at worst. At a limit, it gives what it has. Throws Error.
[[nodiscard]] Enumeration enumerate_designs(const DesignParameters& design,
                                            const Generators& group = {},
                                            const SearchOptions& options = {},
                                            const Execution& execution = {});

/// All ways to split the blocks into parallel classes, in the same way. Repeated blocks are alike.
[[nodiscard]] Enumeration enumerate_resolutions(const LabelledDesign& design,
                                                const SearchOptions& options = {},
                                                const Execution& execution = {});

/// What the command prints, without the notes.
[[nodiscard]] std::string to_text(const Enumeration& result);
/// One line, without its line break.
[[nodiscard]] std::string to_json(const Enumeration& result);

}  // namespace fano
