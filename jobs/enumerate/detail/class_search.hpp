// What all searches do with the leaves of their trees: count them, and keep a member of each class.
#pragma once

#include <mutex>

#include "fano/core/numbers/numbers.hpp"
#include "fano/generators/covers/covers.hpp"
#include "fano/jobs/searching/searching.hpp"

namespace fano::detail::enumerating {

[[nodiscard]] Big order_of(const Group& group);
[[nodiscard]] Big length_of(const orbits::OrbitLength& orbit);

/// One search, which may walk several trees. Any thread may call add(), count() and
/// compare_counts().
class ClassSearch {
 public:
  /// All three must outlive it.
  ClassSearch(Enumeration& result, const ClassListener& on_class, const Execution& execution);

  /// Runs `search`, and then fills in the result, also if a limit was met.
  void run(const std::function<void()>& search);

  /// Enters a system in the result's account, unless that has a larger one.
  void describe(std::string_view solver, const covers::Equations& equations, const Group& group);
  /// Visits the leaves of the result's shard. `is_last` says that no other tree is to follow, so
  /// that the share which is done can be estimated.
  void walk(const covers::TreeMaker& tree, const std::function<void(const covers::Leaf&)>& visit,
            bool is_last = true);

  /// Describes an exact cover, and walks its tree, which has one solution of each orbit.
  void solve(const covers::SymmetricSystem& system,
             const std::function<void(const covers::Leaf&)>& visit);

  /// Keeps the member with the least `key` in each class, so that the threads do not decide.
  /// Returns whether the class is new.
  bool add(const FoundClass& found, covers::Solution key = {});
  void count(const Big& solutions);

  [[nodiscard]] const Big& solutions() const { return solutions_; }
  /// The sum, over the classes so far, of `symmetries` divided by the order of the class's group.
  [[nodiscard]] Big sum_of_orbits(const Big& symmetries) const;
  /// Fails our own check unless the two counts are equal.
  void compare_counts(const Big& first, const Big& second, Message what);

  /// For the work on one leaf.
  const Execution alone;

 private:
  struct Kept {
    FoundClass found;
    covers::Solution key;
  };

  Enumeration* result_;
  const ClassListener* on_class_;
  const Execution* execution_;
  std::mutex mutex_;
  std::map<std::string, Kept> classes_;
  Big solutions_ = 0;
};

}  // namespace fano::detail::enumerating
