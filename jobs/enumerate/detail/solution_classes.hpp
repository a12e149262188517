#pragma once

#include <mutex>

#include "fano/generators/enumeration/enumeration.hpp"
#include "fano/jobs/searching/searching.hpp"

namespace fano::detail::enumerating {

/// Sorts the solutions of some equations into the isomorphism classes of their structures. An
/// isomorphism that permutes the columns is kept, and the images of a solution under those need no
/// canonical form of their own.
class SolutionClasses {
 public:
  SolutionClasses() = default;
  SolutionClasses(const SolutionClasses&) = delete;
  SolutionClasses& operator=(const SolutionClasses&) = delete;
  virtual ~SolutionClasses() = default;

  /// Sets the result's solutions and classes, also when it throws for a limit.
  void search(const covers::Equations& equations, const ClassListener& on_class,
              Enumeration& result, const Execution& execution);

 protected:
  using ColumnMap = std::function<std::uint32_t(std::uint32_t)>;

  [[nodiscard]] virtual Design structure_of(const covers::Solution& solution,
                                            const Execution& execution) const = 0;
  /// Sets `found.member` to what the solution stands for, and corrects any other field that needs
  /// it.
  virtual void describe(const covers::Solution& solution, FoundClass& found,
                        const Execution& execution) const = 0;
  /// The part of an isomorphism of structures that on_columns() needs.
  [[nodiscard]] virtual Permutation on_points(Permutation map) const { return map; }
  /// How the map permutes the columns of the equations. Returns nothing if it does not permute
  /// them.
  [[nodiscard]] virtual std::optional<ColumnMap> on_columns(const Permutation& map) const = 0;

 private:
  struct Class {
    FoundClass found;
    /// The least solution met in the class. After a full search it does not depend on the threads.
    covers::Solution least;
    /// The inverse of the first solution's canonical numbering.
    Permutation from_canonical;
    /// With the first solution as its member, for a search that is cut short.
    FoundClass first{};
  };
  struct ColumnSymmetry {
    ColumnMap map;
    std::map<std::uint32_t, std::uint32_t> known{};
  };

  void take(const covers::Solution& solution, const ClassListener& on_class,
            const Execution& execution);
  void learn(const Permutation& map, const Execution& execution);
  void expect_images(const covers::Solution& solution, Class& own, const Execution& execution);

  std::mutex mutex_;
  std::map<std::string, Class> classes_;
  std::vector<Permutation> learnt_;
  std::optional<Group> learnt_group_;
  std::vector<ColumnSymmetry> symmetries_;
  /// Solutions whose class is known in advance. Each is removed when the search reaches it.
  std::map<covers::Solution, Class*> expected_;
};

/// For a design of our own making. Throws Error unless it has those parameters.
void require_design(const Design& design, const DesignParameters& wanted,
                    const Execution& execution);

}  // namespace fano::detail::enumerating
