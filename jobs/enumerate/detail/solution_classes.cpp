#include "fano/jobs/enumerate/detail/solution_classes.hpp"

#include <atomic>

#include "fano/core/messages/messages.hpp"

namespace fano::detail::enumerating {

void require_design(const Design& design, const DesignParameters& wanted,
                    const Execution& execution) {
  const Verdict verdict = verify(design,
                                 {.t = wanted.t,
                                  .points = wanted.v,
                                  .k = wanted.k,
                                  .lambda = wanted.lambda,
                                  .diagnose = false},
                                 execution);
  if (!verdict.valid || (wanted.simple && verdict.repeated_blocks > 0))
    fail_own_check("what was found is not such a design");
}

void SolutionClasses::learn(const Permutation& map, const Execution& execution) {
  if (learnt_group_ && learnt_group_->contains(map)) return;
  std::optional<ColumnMap> columns = on_columns(map);
  if (!columns) return;
  learnt_.push_back(map);
  learnt_group_.emplace(map.size(), learnt_, execution);
  symmetries_.push_back({*std::move(columns)});
}

void SolutionClasses::expect_images(const covers::Solution& solution, Class& own,
                                    const Execution& execution) {
  constexpr std::size_t most_expected = 2'000'000;
  std::vector<covers::Solution> open{solution};
  while (!open.empty() && expected_.size() * (solution.size() + 20) < 30 * most_expected) {
    if (expected_.size() % 1024 == 0) check_stop(execution);
    const covers::Solution last = std::move(open.back());
    open.pop_back();
    for (ColumnSymmetry& symmetry : symmetries_) {
      covers::Solution image = last;
      for (std::uint32_t& column : image) {
        const auto [place, is_new] = symmetry.known.try_emplace(column);
        if (is_new) place->second = symmetry.map(column);
        column = place->second;
      }
      std::ranges::sort(image);
      if (expected_.emplace(image, &own).second) open.push_back(std::move(image));
    }
  }
  expected_.erase(solution);
}

void SolutionClasses::take(const covers::Solution& solution, const ClassListener& on_class,
                           const Execution& execution) {
  std::unique_lock lock(mutex_);
  if (const auto known = expected_.extract(solution)) {
    known.mapped()->least = std::min(known.mapped()->least, solution);
    return;
  }
  lock.unlock();
  const Design structure = structure_of(solution, execution);
  const symmetry::Symmetry symmetry = symmetry::symmetry_of(structure, execution);
  FoundClass found = searching::class_of({structure, symmetry}, nullptr);
  lock.lock();
  const auto [place, is_new] = classes_.try_emplace(
      found.certificate, Class{found, solution, inverse_of(symmetry.canonical)});
  Class& own = place->second;
  own.least = std::min(own.least, solution);
  if (!is_new) learn(on_points(followed_by(symmetry.canonical, own.from_canonical)), execution);
  expect_images(solution, own, execution);
  lock.unlock();
  // After a stop there is no time to verify them all.
  if (!is_new || !(on_class || may_stop(execution))) return;
  describe(solution, found, execution);
  if (on_class) on_class(found);
  own.first = std::move(found);
}

void SolutionClasses::search(const covers::Equations& equations, const ClassListener& on_class,
                             Enumeration& result, const Execution& execution) {
  const Execution alone{1, execution.deadline, execution.should_stop};
  std::atomic<std::uint64_t> count = 0;
  std::exception_ptr failure;
  try {
    covers::for_each_solution(covers::best_tree(equations, execution), result.shard.index,
                              result.shard.count, execution, [&](const covers::Solution& solution) {
                                ++count;
                                if (!result.is_count) take(solution, on_class, alone);
                              });
  } catch (const Error&) {
    failure = std::current_exception();
  }
  result.solutions = std::to_string(count);
  std::vector<Class*> all;
  for (auto& [certificate, found] : classes_) {
    if (failure && found.first.member) {
      result.classes.push_back(std::move(found.first));
    } else {
      all.push_back(&found);
    }
  }
  // With no deadline, since what was found by then is to be kept.
  for_each_task(
      all.size(), {.threads = execution.threads}, "",
      [&](std::size_t i, const Execution& own) { describe(all[i]->least, all[i]->found, own); });
  for (Class* const found : all) result.classes.push_back(std::move(found->found));
  std::ranges::sort(result.classes, searching::comes_before);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace fano::detail::enumerating
