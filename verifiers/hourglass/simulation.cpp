// Checks a plan by playing it, in exact arithmetic.
//
// A step is refused if it names a moment that nobody could observe, or claims sand that is not
// there. Times are whole multiples of the greatest unit that divides all sizes. A short plan may
// stand for a huge number of waits, by keeping glasses running or by repeating a turn. Those waits
// are counted by arithmetic, and are not played one by one.
#include <bit>
#include <set>
#include <utility>

#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

struct Refusal {
  Message reason;
};

// The sand in all glasses. Each is kept as the time at which it will be empty, so that letting time
// pass needs no change to each glass.
class Sand {
 public:
  explicit Sand(std::size_t glasses) : ends_(glasses) {}

  [[nodiscard]] const Big& now() const { return now_; }
  [[nodiscard]] Big left(std::uint32_t glass) const {
    return ends_[glass] > now_ ? Big(ends_[glass] - now_) : Big(0);
  }
  /// When each running glass will be empty.
  [[nodiscard]] const std::multiset<Big>& ends() const { return running_; }

  void set_left(std::uint32_t glass, const Big& sand) {
    if (ends_[glass] > now_) running_.erase(running_.find(ends_[glass]));
    ends_[glass] = now_ + sand;
    if (sand > 0) running_.insert(ends_[glass]);
  }

  void pass(const Big& span) {
    now_ += span;
    running_.erase(running_.begin(), running_.upper_bound(now_));
  }

 private:
  Big now_;
  std::vector<Big> ends_;
  std::multiset<Big> running_;
};

// Plays one step after another: reach() goes to a step's moment, and act() does what it says.
class Simulation {
 public:
  Simulation(const Plan& plan, const Watcher& watcher, const Execution& execution)
      : plan_(&plan),
        watcher_(&watcher),
        effort_(execution, ""),
        unit_(common_unit(plan.sizes)),
        sand_(plan.sizes.size()) {
    for (const Fraction& size : plan.sizes) sizes_.emplace_back(size / unit_);
  }

  void reach(const Step& step) {
    // Whether the glasses that the step waits for are empty already, with nothing turned since.
    const bool has_come = !has_turned_ && std::ranges::all_of(step.empty, [&](std::uint32_t glass) {
      return sand_.left(glass) == 0;
    });
    if (step.at || step.after) {
      if (step.after) reach_time(now() + *step.after);
      if (step.at) reach_time(*step.at);
    } else if (!step.empty.empty()) {
      if (!has_come) run_for(longest_of(step.empty));
    } else if (step.waits || has_turned_) {
      wait();
    }
    for (const std::uint32_t glass : step.empty) {
      if (sand_.left(glass) == 0) continue;
      throw Refusal{{"at {time}, {glass} is not empty: it has {sand} left", as_time(now()),
                     name_of(glass), as_time(unit_ * sand_.left(glass))}};
    }
    note_sand_before();
  }

  void act(const Step& step, std::size_t index) {
    turn(step.turned);
    kept_ = step.kept;
    turn_kept();
    has_turned_ = !step.turned.empty() || !kept_.empty();
    for (const auto& [glass, claimed] : step.left) {
      if (unit_ * sand_.left(glass) == claimed) continue;
      throw Refusal{{"at {time}, {glass} does not have {claimed}: it has {sand} left",
                     as_time(now()), name_of(glass), as_time(claimed),
                     as_time(unit_ * sand_.left(glass))}};
    }
    if (watcher_->on_step) watcher_->on_step(index, frame());
    show();
    repeat(step.turned, step.times - 1);
  }

  [[nodiscard]] Fraction now() const { return unit_ * sand_.now(); }
  [[nodiscard]] const Big& waits() const { return waits_; }

 private:
  [[nodiscard]] std::string name_of(std::uint32_t glass) const {
    return printable(plan_->names[glass]);
  }

  [[nodiscard]] std::vector<Fraction> all_sand() const {
    std::vector<Fraction> all;
    for (std::uint32_t glass = 0; glass < sizes_.size(); ++glass)
      all.emplace_back(unit_ * sand_.left(glass));
    return all;
  }

  void note_sand_before() {
    if (watcher_->on_step || watcher_->on_moment) before_ = all_sand();
  }

  [[nodiscard]] Frame frame() const { return {now(), before_, all_sand()}; }

  void show() const {
    if (watcher_->on_moment) watcher_->on_moment(frame());
  }

  void turn(const Glasses& glasses) {
    constexpr std::uint64_t steps_a_glass = 100;
    effort_.spend(steps_a_glass * (glasses.size() + 1));
    for (const std::uint32_t glass : glasses)
      sand_.set_left(glass, sizes_[glass] - sand_.left(glass));
  }

  void turn_kept() {
    for (const std::uint32_t glass : kept_) {
      if (sand_.left(glass) == 0) sand_.set_left(glass, sizes_[glass]);
    }
  }

  [[nodiscard]] Big longest_of(const Glasses& glasses) const {
    Big longest;
    for (const std::uint32_t glass : glasses) longest = std::max(longest, sand_.left(glass));
    if (longest > 0) return longest;
    throw Refusal{{"at {time}, {glass} is not running, so it cannot be waited for", as_time(now()),
                   name_of(glasses[0])}};
  }

  void wait() {
    if (sand_.ends().empty())
      throw Refusal{{"at {time}, no glass is running to wait for", as_time(now())}};
    sand_.pass(*sand_.ends().begin() - sand_.now());
    ++waits_;
  }

  void reach_time(const Fraction& time) {
    if (time < now())
      throw Refusal{{"{time} is past: it is {now} already", as_time(time), as_time(now())}};
    if (time == now()) return;
    const Fraction span = (time - now()) / unit_;
    if (span.get_den() == 1 && empties_after(span.get_num())) return run_for(span.get_num());
    throw Refusal{{"no glass empties at {time}, so that moment cannot be observed", as_time(time)}};
  }

  [[nodiscard]] bool kept_empties_after(const Big& span) const {
    return std::ranges::any_of(kept_, [&](std::uint32_t glass) {
      return span >= sand_.left(glass) && (span - sand_.left(glass)) % sizes_[glass] == 0;
    });
  }

  [[nodiscard]] bool empties_after(const Big& span) const {
    return sand_.ends().contains(sand_.now() + span) || kept_empties_after(span);
  }

  // The number of moments within the span at which a kept glass empties. Two glasses empty together
  // with the period lcm(a, b), if at all. The Chinese remainder theorem gives the first such
  // moment, and those are counted only once.
  [[nodiscard]] Big kept_moments(const Big& span) const {
    const auto times = [&](const Big& first, const Big& period) {
      return span < first ? Big(0) : Big((span - first) / period + 1);
    };
    Big count;
    for (const std::uint32_t glass : kept_) count += times(sand_.left(glass), sizes_[glass]);
    if (kept_.size() < 2) return count;
    const Big& a = sizes_[kept_[0]];
    const Big& b = sizes_[kept_[1]];
    const Bezout solved = bezout(a, b);
    const Big gap = sand_.left(kept_[1]) - sand_.left(kept_[0]);
    if (gap % solved.gcd != 0) return count;
    return count -
           times(sand_.left(kept_[0]) + a * modulo(gap / solved.gcd * solved.x, b / solved.gcd),
                 a * b / solved.gcd);
  }

  // Lets `span` pass, and counts the waits in it. It must end at a moment when a glass empties.
  void run_for(const Big& span) {
    const Big end = sand_.now() + span;
    const std::multiset<Big>& ends = sand_.ends();
    while (watcher_->on_moment && !ends.empty() && *ends.begin() < end) {
      wait();
      note_sand_before();
      turn_kept();
      show();
    }
    const Big rest = end - sand_.now();
    waits_ += kept_moments(rest);
    for (auto at = ends.begin(); at != ends.end() && *at <= end; at = ends.upper_bound(*at)) {
      if (!kept_empties_after(*at - sand_.now())) ++waits_;
    }
    std::vector<Big> kept = sand_in(kept_);
    for (std::size_t i = 0; i < kept.size(); ++i) {
      kept[i] -= rest;
      if (kept[i] < 0) kept[i] = modulo(kept[i], sizes_[kept_[i]]);
    }
    skip(rest, kept_, kept);
  }

  [[nodiscard]] std::vector<Big> sand_in(const Glasses& glasses) const {
    std::vector<Big> left;
    for (const std::uint32_t glass : glasses) left.push_back(sand_.left(glass));
    return left;
  }

  // Lets `span` pass, and sets the sand of `glasses` to `left_then`. The other glasses just run.
  void skip(const Big& span, const Glasses& glasses, const std::vector<Big>& left_then) {
    sand_.pass(span);
    for (std::size_t i = 0; i < glasses.size(); ++i) sand_.set_left(glasses[i], left_then[i]);
  }

  // Waits and turns the glasses, `times` times. Once the sand comes back to what it was, whole
  // cycles are skipped. Brent's method finds the cycle: the sand is saved at each power of two, and
  // compared with what follows.
  void repeat(const Glasses& glasses, Big times) {
    constexpr std::uint64_t most_played = 1'000'000;
    std::optional<std::vector<Big>> saved;
    Big saved_now;
    Big saved_times;
    for (std::uint64_t played = 1; times > 0; ++played) {
      if (played > most_played)
        throw Error(Error::Cause::limit, "a repeated turn finds no cycle within a million times");
      wait();
      note_sand_before();
      turn(glasses);
      show();
      --times;
      const std::vector<Big> left = sand_in(glasses);
      // There is no cycle while a glass is running that is not among those turned.
      if (sand_.ends().size() + std::ranges::count(left, Big(0)) > left.size()) continue;
      if (left == saved && !watcher_->on_moment) {
        const Big period = saved_times - times;
        const Big cycles = times / period;
        skip(cycles * (sand_.now() - saved_now), glasses, left);
        waits_ += cycles * period;
        times -= cycles * period;
      } else if (saved && !std::has_single_bit(played)) {
        continue;
      }
      saved = left;
      saved_now = sand_.now();
      saved_times = times;
    }
  }

  const Plan* plan_;
  const Watcher* watcher_;
  Effort effort_;
  Fraction unit_;
  std::vector<Big> sizes_;
  Sand sand_;
  std::vector<Fraction> before_;
  Big waits_;
  Glasses kept_;
  bool has_turned_ = false;
};

}  // namespace

Fraction common_unit(const std::vector<Fraction>& times) {
  Big above = 0;
  Big below = 1;
  for (const Fraction& time : times) {
    above = gcd(above, time.get_num());
    below = lcm(below, time.get_den());
  }
  return Fraction(above) / below;
}

Outcome simulate(const Plan& plan, const Watcher& watcher, const Execution& execution) {
  Simulation simulation(plan, watcher, execution);
  Outcome outcome;
  std::size_t index = 0;
  try {
    for (bool has_started = false; index < plan.steps.size(); ++index) {
      const Step& step = plan.steps[index];
      if (index > 0 && plan.steps[index - 1].stops) throw Refusal{"it comes after the stop"};
      simulation.reach(step);
      if (step.starts && std::exchange(has_started, true))
        throw Refusal{"measuring has started already"};
      if (step.starts) outcome.start = simulation.now();
      outcome.end = simulation.now();
      outcome.waits = simulation.waits();
      simulation.act(step, index);
    }
    --index;
    if (plan.target && outcome.end - outcome.start != *plan.target) {
      throw Refusal{{"it measures {time}, and not {target}", as_time(outcome.end - outcome.start),
                     as_time(*plan.target)}};
    }
  } catch (const Refusal& refusal) {
    outcome.failed_step = index;
    outcome.reason = refusal.reason;
  }
  return outcome;
}

}  // namespace fano::detail::hourglass
