// All designs with given parameters, and all resolutions of a design.
//
// With no group, an orderly search meets each class exactly once, and the number of labelled
// designs follows from the orders of their groups. With a group, and for resolutions, the problem
// is a system of equations whose solutions are all listed and then sorted into classes.
#include "fano/core/messages/messages.hpp"
#include "fano/core/numbers/numbers.hpp"
#include "fano/generators/recursions/recursions.hpp"
#include "fano/jobs/enumerate/detail/solution_classes.hpp"
#include "fano/jobs/generate/generate.hpp"
#include "fano/jobs/reading/reading.hpp"

namespace fano {

using namespace detail;

namespace {

using enumerating::SolutionClasses;

mpz_class factorial_of(std::uint64_t number) { return mpz_class::factorial(number); }

void without_group(const DesignParameters& design, const ClassListener& on_class,
                   Enumeration& result, const Execution& execution) {
  const Execution alone{1, execution.deadline, execution.should_stop};
  std::mutex mutex;
  const covers::TreeMaker tree = enumeration::orderly_tree(design);
  searching::search_for(result, [&] {
    covers::for_each_solution(
        tree, result.shard.index, result.shard.count, execution,
        [&](const covers::Solution& points) {
          FlatBlocks flat{.point_count = design.v};
          for (std::size_t first = 0; first < points.size(); first += design.k)
            flat.add_block(std::span(points).subspan(first, design.k));
          const auto member = std::make_shared<const Design>(std::move(flat));
          enumerating::require_design(*member, design, alone);
          FoundClass found =
              searching::class_of({*member, symmetry::symmetry_of(*member, alone)}, member);
          if (on_class) on_class(found);
          const std::scoped_lock lock(mutex);
          result.classes.push_back(std::move(found));
        });
  });
  std::ranges::sort(result.classes, searching::comes_before);
  if (std::ranges::adjacent_find(result.classes, {}, &FoundClass::certificate) !=
      result.classes.end())
    fail_own_check("the orderly search met a design twice");
  mpz_class labelled = 0;
  // A class with a group of order g has v! / g labelled designs.
  for (const FoundClass& found : result.classes)
    labelled += factorial_of(design.v) / mpz_class(found.automorphisms);
  result.solutions = labelled.get_str();
}

// Two solutions are isomorphic if a permutation that normalises the group maps one to the other.
// Such permutations turn up as the isomorphisms between solutions.
class OrbitSolutions final : public SolutionClasses {
 public:
  OrbitSolutions(const DesignParameters& design, const Group& group,
                 const enumeration::OrbitEquations& orbits)
      : design_(design), group_(&group), orbits_(&orbits) {}

 private:
  [[nodiscard]] Design structure_of(const covers::Solution& solution,
                                    const Execution& execution) const override {
    return enumeration::developed_by(*group_, orbits_->bases, solution, execution);
  }

  void describe(const covers::Solution& solution, FoundClass& found,
                const Execution& execution) const override {
    const auto member = std::make_shared<const Design>(structure_of(solution, execution));
    enumerating::require_design(*member, design_, execution);
    found.member = member;
  }

  [[nodiscard]] std::optional<ColumnMap> on_columns(const Permutation& map) const override {
    // Only a map that normalises the group permutes its orbits on blocks, which are the columns. An
    // orbit is known by its least block.
    const Permutation back = inverse_of(map);
    for (const Permutation& generator : group_->generators()) {
      if (!group_->contains(followed_by(followed_by(back, generator), map))) return std::nullopt;
    }
    return [this, map](std::uint32_t column) {
      const Cards& bases = orbits_->bases;
      const Card least =
          std::ranges::min(orbit_of(image_of(bases[column], map), group_->generators()));
      return static_cast<std::uint32_t>(std::ranges::lower_bound(bases, least) - bases.begin());
    };
  }

  DesignParameters design_;
  const Group* group_;
  const enumeration::OrbitEquations* orbits_;
};

// A resolution is encoded as a design, so that canonical forms can compare resolutions. Each
// parallel class becomes a further point, which is added to its blocks. The new points also make a
// block that is listed twice. No other block is repeated, so an isomorphism must map new points to
// new points.
class Resolutions final : public SolutionClasses {
 public:
  Resolutions(Point points, const enumeration::ResolutionEquations& system)
      : points_(points), system_(&system) {}

 private:
  [[nodiscard]] Design structure_of(const covers::Solution& solution,
                                    const Execution& /*execution*/) const override {
    Cards blocks(2);
    for (const std::uint32_t column : solution) {
      const auto point = static_cast<Point>(points_ + blocks[0].size());
      blocks[0].push_back(point);
      for (const std::uint32_t row : system_->classes[column])
        blocks.emplace_back(system_->blocks[row]).push_back(point);
    }
    blocks[1] = blocks[0];
    return {points_ + solution.size(), blocks};
  }

  void describe(const covers::Solution& solution, FoundClass& found,
                const Execution& /*execution*/) const override {
    Cards blocks;
    mpz_class order(found.automorphisms);
    for (std::size_t i = 0; i < solution.size(); ++i) {
      // Equal classes can change places with no point moving, which is not counted as an
      // automorphism. For m equal classes, this divides by m! in all.
      order /= std::count(solution.begin(), solution.begin() + static_cast<std::ptrdiff_t>(i + 1),
                          solution[i]);
      std::vector<std::uint64_t>& members = found.parallel_classes.emplace_back();
      for (const std::uint32_t row : system_->classes[solution[i]]) {
        members.push_back(blocks.size());
        blocks.push_back(system_->blocks[row]);
      }
    }
    found.automorphisms = order.get_str();
    found.member = std::make_shared<const Design>(points_, blocks);
  }

  [[nodiscard]] std::optional<ColumnMap> on_columns(const Permutation& map) const override {
    return [this, map](std::uint32_t column) {
      covers::Solution rows = system_->classes[column];
      for (std::uint32_t& row : rows)
        row = static_cast<std::uint32_t>(
            std::ranges::lower_bound(system_->blocks, image_of(system_->blocks[row], map)) -
            system_->blocks.begin());
      std::ranges::sort(rows);
      return static_cast<std::uint32_t>(std::ranges::lower_bound(system_->classes, rows) -
                                        system_->classes.begin());
    };
  }

  [[nodiscard]] Permutation on_points(Permutation map) const override {
    map.resize(points_);
    return map;
  }

  Point points_;
  const enumeration::ResolutionEquations* system_;
};

}  // namespace

Enumeration enumerate_designs(const DesignParameters& design, const Generators& group,
                              const SearchOptions& options, const Execution& execution) {
  generating::check_parameters(design, group);
  searching::check_shard(options.shard);
  if (design.resolvable) refuse_usage("the search takes no " + option_name("resolvable"));
  Enumeration result{
      .noun = generating::title_of(design), .shard = options.shard, .is_count = options.count_only};
  // Only divisibility and Fisher's inequality are taken as proof that there is no design. A case
  // that is known from the literature is searched again.
  if (!existence::blocks_through(design, 0) || *existence::blocks_through(design, 0) < design.v) {
    result.reason = existence::design_exists(design).reason;
    result.solutions = "0";
    result.exhaustive = true;
    result.status = Status::no;
    return result;
  }
  if (!recursions::can_be_held(design))
    throw Error(Error::Cause::limit, fmt::format("such a design is past the limit of {} incidences",
                                                 designs::most_held_incidences));
  // A sorted permutation is the identity, so this tests for the trivial group.
  if (std::ranges::all_of(group, std::ranges::is_sorted)) {
    without_group(design, options.on_class, result, execution);
    if (options.count_only) result.classes.clear();
    return result;
  }
  result.qualifier = "that the group keeps";
  searching::search_for(result, [&] {
    const Group keeping(design.v, group, execution);
    const enumeration::OrbitEquations orbits =
        enumeration::orbit_equations(design, keeping, execution);
    OrbitSolutions(design, keeping, orbits)
        .search(orbits.equations, options.on_class, result, execution);
  });
  return result;
}

Enumeration enumerate_resolutions(const LabelledDesign& design, const SearchOptions& options,
                                  const Execution& execution) {
  reading::check_fields(design);
  searching::check_shard(options.shard);
  reading::require_blocks(design);
  reading::require_sets(design);
  if (symmetry::block_sizes(design.design).contains(0))
    refuse_input(design.origin.name, 0, "has an empty block, which would fit any class");
  Enumeration result{.noun = "resolution",
                     .qualifier = design.origin.name.empty()
                                      ? Message()
                                      : Message("of {file}", printable(design.origin.name)),
                     .shard = options.shard,
                     .notes = notes_on(design),
                     .is_count = options.count_only};
  searching::search_for(result, [&] {
    const enumeration::ResolutionEquations system =
        enumeration::resolution_equations(design.design, execution);
    Resolutions(static_cast<Point>(design.design.point_count()), system)
        .search(system.equations, options.on_class, result, execution);
  });
  return result;
}

}  // namespace fano
