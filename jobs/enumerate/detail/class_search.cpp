#include "fano/jobs/enumerate/detail/class_search.hpp"

#include "fano/core/messages/messages.hpp"

namespace fano::detail::enumerating {

Big order_of(const Group& group) {
  Big order = 1;
  for (const std::size_t factor : group.factors()) order *= factor;
  return order;
}

Big length_of(const orbits::OrbitLength& orbit) {
  Big length = 1;
  for (const std::uint32_t factor : orbit.above) length *= factor;
  for (const std::uint32_t factor : orbit.below) {
    if (length % factor != 0) fail_own_check("the length of an orbit is no whole number");
    length /= factor;
  }
  return length;
}

ClassSearch::ClassSearch(Enumeration& result, const ClassListener& on_class,
                         const Execution& execution)
    : alone{1, execution.deadline, execution.should_stop},
      result_(&result),
      on_class_(&on_class),
      execution_(&execution) {
  searching::check_shard(result.shard);
}

void ClassSearch::run(const std::function<void()>& search) {
  const bool is_finished = searching::within_limits(*result_, search);
  // A result that counts its solutions starts with "0".
  if (!result_->solutions.empty()) result_->solutions = solutions_.get_str();
  for (auto& [certificate, kept] : classes_) {
    if (!result_->is_count) result_->classes.push_back(std::move(kept.found));
  }
  std::ranges::sort(result_->classes, searching::comes_before);
  searching::conclude(*result_, is_finished);
}

void ClassSearch::describe(std::string_view solver, const covers::Equations& equations,
                           const Group& group) {
  SearchAccount& account = result_->account;
  if (equations.columns() < account.unknowns) return;
  account.solver = solver;
  account.equations = equations.wanted().size();
  account.unknowns = equations.columns();
  account.symmetries = order_of(group).get_str();
}

void ClassSearch::walk(const covers::TreeMaker& tree,
                       const std::function<void(const covers::Leaf&)>& visit, bool is_last) {
  covers::for_each_solution(tree, result_->shard.index, result_->shard.count, *execution_, visit,
                            is_last ? &result_->account.share_done : nullptr);
}

void ClassSearch::solve(const covers::SymmetricSystem& system,
                        const std::function<void(const covers::Leaf&)>& visit) {
  describe("exact-cover", system.equations, system.group);
  walk(covers::symmetric_tree(system.equations, system.group, *execution_), visit);
}

bool ClassSearch::add(const FoundClass& found, covers::Solution key) {
  // A rough size of a class beside its member.
  constexpr std::uint64_t overhead = 1000;
  std::unique_lock lock(mutex_);
  if (std::has_single_bit(classes_.size()))
    require_memory(classes_.size() * (overhead + 16 * found.member->incidence_count()),
                   "the classes");
  const auto [place, is_new] = classes_.try_emplace(found.certificate);
  if (is_new || key < place->second.key) place->second = {found, std::move(key)};
  lock.unlock();
  if (is_new && *on_class_) (*on_class_)(found);
  return is_new;
}

void ClassSearch::count(const Big& solutions) {
  const std::scoped_lock lock(mutex_);
  solutions_ += solutions;
}

Big ClassSearch::sum_of_orbits(const Big& symmetries) const {
  Big sum = 0;
  for (const auto& [certificate, kept] : classes_)
    sum += symmetries / Big(kept.found.automorphisms);
  return sum;
}

void ClassSearch::compare_counts(const Big& first, const Big& second, Message what) {
  if (first != second)
    fail_own_check(
        fmt::format("two counts of {} differ: {} and {}", what, first.get_str(), second.get_str()));
  const std::scoped_lock lock(mutex_);
  result_->account.counted_twice = std::move(what);
}

}  // namespace fano::detail::enumerating
