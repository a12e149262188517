// Turns the verifiers' evidence that a time can be measured into steps. Nothing is searched for
// here. A step may stand for many turns, so a plan stays short even where the time is huge.
#include "fano/generators/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

// Two glasses that start together, and are each turned whenever they empty, mark the multiples of
// their sizes. Turning both at once makes the sand retrace its way. So a plan is a walk back and
// forth between those marks, and it measures the length of the walk.
std::vector<Step> steps_of(const PairWalk& pair, const Problem& problem) {
  const Walk& walk = pair.walk;
  const Glasses both{std::min(pair.glasses[0], pair.glasses[1]),
                     std::max(pair.glasses[0], pair.glasses[1])};
  std::vector<Step> steps;
  Big now;
  // Appends a step that begins now and lasts so long, unless it takes no time.
  const auto add = [&](Step step, const Big& lasting) {
    if (lasting == 0) return;
    step.at = now;
    steps.push_back(std::move(step));
    now += lasting;
  };
  // First each glass runs alone.
  for (const std::size_t i : {1, 0}) {
    const std::uint32_t glass = pair.glasses.at(i);
    add({.turned = {glass}, .times = walk.runs.at(i)}, walk.runs.at(i) * problem.sizes[glass]);
  }
  auto swings = walk.swings;
  if (swings[0].mark > swings[1].mark) std::swap(swings[0], swings[1]);
  // Then the walk goes out, and stops at each swing's mark to go back and forth.
  Big place;
  for (const Walk::Swing& swing : swings) {
    if (swing.times == 0) continue;
    const Big mark = swing.mark * pair.scale;
    add({.kept = both}, mark - place);
    place = mark;
    // The distance back to the previous multiple of either size.
    const Big gap =
        1 + std::min<Big>((mark - 1) % problem.sizes[both[0]], (mark - 1) % problem.sizes[both[1]]);
    add({.turned = both, .times = 2 * swing.times}, 2 * swing.times * gap);
  }
  // It goes on to its farthest mark, and turns back to its end.
  add({.kept = both}, walk.farthest * pair.scale - place);
  add({.turned = both, .kept = both}, (walk.farthest - walk.end) * pair.scale);
  steps.push_back({.at = now, .stops = true});
  return steps;
}

}  // namespace

std::vector<Step> steps_of(const SearchResult& found) {
  // Fewer equal turns than this are written out one by one.
  constexpr unsigned shortest_run = 12;
  std::vector<Step> steps;
  // Appends `times` equal turns. `turn` has a bit for each glass that is turned.
  const auto add = [&](std::uint32_t turn, const Big& times, bool starts) {
    Step step{.times = turn == 0 || times < shortest_run ? 1 : times};
    for (std::uint32_t glass = 0; turn >> glass != 0; ++glass) {
      if ((turn >> glass & 1) != 0) step.turned.push_back(glass);
    }
    for (Big done; done < times; done += step.times) {
      step.waits = !steps.empty();
      step.starts = starts && done == 0;
      steps.push_back(step);
    }
  };
  add(1U << found.first_glass, found.first_runs, true);
  const std::vector<std::uint32_t>& turns = found.turns;
  for (std::size_t i = 0, end = 1; i < turns.size(); i = end++) {
    // A run of equal turns is cut where the measuring starts.
    while (end < turns.size() && turns[end] == turns[i] && end != found.preparation) ++end;
    add(turns[i], end - i, i == found.preparation && found.first_runs == 0);
  }
  steps.push_back({.waits = !steps.empty(), .starts = steps.empty(), .stops = true});
  return steps;
}

std::vector<Step> steps_of(const Witness& witness, const Problem& problem) {
  std::vector<Step> steps =
      witness.pair ? steps_of(*witness.pair, problem) : steps_of(witness.searched);
  steps[0].starts = true;
  return steps;
}

std::vector<Step> bezout_steps(const Problem& problem) {
  const std::vector<Big> runs = bezout_runs(problem);
  const auto pivot = static_cast<std::uint32_t>(std::ranges::max_element(runs) - runs.begin());
  std::vector<Step> steps;
  Big now;
  for (std::uint32_t glass = 0; glass < runs.size(); ++glass) {
    if (runs[glass] >= 0) continue;
    steps.push_back({.at = now, .kept = {std::min(pivot, glass), std::max(pivot, glass)}});
    now -= runs[glass] * problem.sizes[glass];
  }
  steps.push_back({.at = now, .kept = {pivot}, .starts = true});
  steps.push_back({.at = Big(now + problem.target), .stops = true});
  return steps;
}

}  // namespace fano::detail::hourglass
