#include <fmt/core.h>

#include <bit>
#include <set>
#include <utility>

#include "fano/verifiers/hourglass/hourglass.hpp"

namespace fano::detail::hourglass {
namespace {

struct Refusal {
  std::string reason;
};

// Times are in whole units.
class Table {
 public:
  Table(const Plan& plan, const Watcher& watcher)
      : plan_(&plan), watcher_(&watcher), unit_(common_unit(plan.sizes)), left_(plan.sizes.size()) {
    for (const Fraction& size : plan.sizes) sizes_.emplace_back(size / unit_);
  }

  void reach(const Step& step) {
    const bool has_come = !has_turned_ && std::ranges::all_of(step.empty, [&](std::uint32_t glass) {
      return left_[glass] == 0;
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
      if (left_[glass] != 0) refuse_sand(glass, "is not empty");
    }
    before_ = left_;
  }

  void act(const Step& step, std::size_t index) {
    turn(step.turned);
    kept_ = step.kept;
    turn_kept();
    has_turned_ = !step.turned.empty() || !kept_.empty();
    for (const auto& [glass, claimed] : step.left) {
      if (unit_ * left_[glass] != claimed) refuse_sand(glass, "does not have " + as_time(claimed));
    }
    if (watcher_->on_step) watcher_->on_step(index, frame());
    show();
    repeat(step.turned, step.times - 1);
  }

  [[nodiscard]] Fraction now() const { return unit_ * now_; }
  [[nodiscard]] const Big& waits() const { return waits_; }

 private:
  [[noreturn]] void refuse_sand(std::uint32_t glass, const std::string& claim) const {
    throw Refusal{fmt::format("at {}, {} {}: it has {} left", as_time(now()), plan_->names[glass],
                              claim, as_time(unit_ * left_[glass]))};
  }

  [[nodiscard]] Frame frame() const {
    Frame frame{now()};
    for (const Big& sand : before_) frame.before.emplace_back(unit_ * sand);
    for (const Big& sand : left_) frame.after.emplace_back(unit_ * sand);
    return frame;
  }

  void show() const {
    if (watcher_->on_moment) watcher_->on_moment(frame());
  }

  void turn(const Glasses& glasses) {
    for (const std::uint32_t glass : glasses) left_[glass] = sizes_[glass] - left_[glass];
  }

  void turn_kept() {
    for (const std::uint32_t glass : kept_) {
      if (left_[glass] == 0) left_[glass] = sizes_[glass];
    }
  }

  [[nodiscard]] Big longest_of(const Glasses& glasses) const {
    Big longest;
    for (const std::uint32_t glass : glasses) longest = std::max(longest, left_[glass]);
    if (longest > 0) return longest;
    throw Refusal{fmt::format("at {}, {} is not running, so it cannot be waited for",
                              as_time(now()), plan_->names[glasses[0]])};
  }

  // 0 if none is running.
  [[nodiscard]] Big until_next() const {
    Big least;
    for (const Big& sand : left_) {
      if (sand > 0 && (least == 0 || sand < least)) least = sand;
    }
    return least;
  }

  void wait() {
    const Big time = until_next();
    if (time == 0)
      throw Refusal{fmt::format("at {}, no glass is running to wait for", as_time(now()))};
    for (Big& sand : left_) sand = sand > 0 ? Big(sand - time) : sand;
    now_ += time;
    ++waits_;
  }

  void reach_time(const Fraction& time) {
    if (time < now())
      throw Refusal{fmt::format("{} is past: it is {} already", as_time(time), as_time(now()))};
    if (time == now()) return;
    const Fraction span = (time - now()) / unit_;
    if (span.get_den() == 1 && empties_after(span.get_num())) return run_for(span.get_num());
    throw Refusal{
        fmt::format("no glass empties at {}, so that moment cannot be observed", as_time(time))};
  }

  [[nodiscard]] bool is_kept(std::size_t glass) const {
    return std::ranges::count(kept_, glass) > 0;
  }

  [[nodiscard]] bool kept_empties_after(const Big& span) const {
    return std::ranges::any_of(kept_, [&](std::uint32_t glass) {
      return span >= left_[glass] && (span - left_[glass]) % sizes_[glass] == 0;
    });
  }

  [[nodiscard]] bool empties_after(const Big& span) const {
    return std::ranges::count(left_, span) > 0 || kept_empties_after(span);
  }

  // How often a kept glass empties within the span, counting once where both do.
  [[nodiscard]] Big kept_moments(const Big& span) const {
    const auto times = [&](const Big& first, const Big& period) {
      return span < first ? Big(0) : Big((span - first) / period + 1);
    };
    Big count;
    for (const std::uint32_t glass : kept_) count += times(left_[glass], sizes_[glass]);
    if (kept_.size() < 2) return count;
    const Big& a = sizes_[kept_[0]];
    const Big& b = sizes_[kept_[1]];
    const Bezout solved = bezout(a, b);
    const Big gap = left_[kept_[1]] - left_[kept_[0]];
    if (gap % solved.gcd != 0) return count;
    return count - times(left_[kept_[0]] + a * modulo(gap / solved.gcd * solved.x, b / solved.gcd),
                         a * b / solved.gcd);
  }

  // To a moment at which a glass empties.
  void run_for(const Big& span) {
    const Big end = now_ + span;
    while (watcher_->on_moment && now_ + until_next() < end) {
      wait();
      before_ = left_;
      turn_kept();
      show();
    }
    const Big rest = end - now_;
    std::set<Big> others;
    for (const Big& sand : left_) {
      if (sand > 0 && sand <= rest && !kept_empties_after(sand)) others.insert(sand);
    }
    waits_ += kept_moments(rest) + others.size();
    for (std::size_t glass = 0; glass < left_.size(); ++glass) {
      const Big sand = left_[glass] - rest;
      left_[glass] = sand >= 0 ? sand : is_kept(glass) ? modulo(sand, sizes_[glass]) : Big(0);
    }
    now_ = end;
  }

  // Brent's method finds where the sand comes back to what it was.
  void repeat(const Glasses& glasses, Big times) {
    constexpr std::uint64_t most_played = 1'000'000;
    std::vector<Big> saved = left_;
    Big saved_now = now_;
    Big saved_times = times;
    for (std::uint64_t played = 1; times > 0; ++played) {
      if (played > most_played)
        throw Error(Error::Cause::limit, "a repeated turn finds no cycle within a million times");
      wait();
      before_ = left_;
      turn(glasses);
      show();
      --times;
      if (left_ == saved && !watcher_->on_moment) {
        const Big period = saved_times - times;
        const Big cycles = times / period;
        now_ += cycles * (now_ - saved_now);
        waits_ += cycles * period;
        times -= cycles * period;
      } else if (!std::has_single_bit(played)) {
        continue;
      }
      saved = left_;
      saved_now = now_;
      saved_times = times;
    }
  }

  const Plan* plan_;
  const Watcher* watcher_;
  Fraction unit_;
  std::vector<Big> sizes_, left_, before_;
  Big now_, waits_;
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

Outcome simulate(const Plan& plan, const Watcher& watcher) {
  Table table(plan, watcher);
  Outcome outcome;
  std::size_t index = 0;
  try {
    for (bool has_started = false; index < plan.steps.size(); ++index) {
      const Step& step = plan.steps[index];
      if (index > 0 && plan.steps[index - 1].stops) throw Refusal{"it comes after the stop"};
      table.reach(step);
      if (step.starts && std::exchange(has_started, true))
        throw Refusal{"measuring has started already"};
      if (step.starts) outcome.start = table.now();
      outcome.end = table.now();
      outcome.waits = table.waits();
      table.act(step, index);
    }
    --index;
    if (plan.target && outcome.end - outcome.start != *plan.target) {
      throw Refusal{fmt::format("it measures {}, and not {}", as_time(outcome.end - outcome.start),
                                as_time(*plan.target))};
    }
  } catch (const Refusal& refusal) {
    outcome.failed_step = index;
    outcome.reason = refusal.reason;
  }
  return outcome;
}

}  // namespace fano::detail::hourglass
