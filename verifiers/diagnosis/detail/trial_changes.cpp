// Keeps the faulty pairs up to date as items move in and out of groups.
//
// A flip changes by 1 the count of the item's pair with each other item of the group. Each of those
// pairs comes one nearer to lambda or goes one further away. So the gain is the pairs helped less
// the pairs harmed, and can be worked out without making the flip.
#include "fano/verifiers/diagnosis/detail/trial_changes.hpp"

namespace fano::detail::diagnosis {

std::span<const Point> TrialChanges::Rows::row(Point index) const {
  const auto found = changed_.find(index);
  return found == changed_.end() ? (*original_)[index] : found->second;
}

bool TrialChanges::Rows::toggle(Point index, Point value) {
  if (!changed_.contains(index)) changed_[index] = original_->block(index);
  std::vector<Point>& values = changed_[index];
  if (std::erase(values, value) > 0) return false;
  values.push_back(value);
  return true;
}

TrialChanges::TrialChanges(const Design& groups_of_items, const Design& items_of_groups,
                           const axioms::PairFaults& faults, std::uint64_t lambda)
    : groups_(groups_of_items),
      items_(items_of_groups),
      short_in_group_(items_of_groups.block_count(), 0) {
  for (const axioms::FaultyPair pair : faults.listed) {
    shift(pair.first, pair.second, pair.found - static_cast<std::int64_t>(lambda));
  }
}

void TrialChanges::shift(Point first, Point second, std::int64_t by) {
  for (const auto& [item, partner] : {std::pair(first, second), std::pair(second, first)}) {
    auto& row = errors_[item];
    row[partner] += by;
    if (row[partner] == 0) row.erase(partner);
    if (row.empty()) errors_.erase(item);
  }
}

std::int64_t TrialChanges::error(Point first, Point second) const {
  const auto row = errors_.find(first);
  if (row == errors_.end()) return 0;
  const auto entry = row->second.find(second);
  return entry == row->second.end() ? 0 : entry->second;
}

std::uint64_t TrialChanges::faulty_pairs() const {
  std::uint64_t ends = 0;
  for (const auto& [item, row] : errors_) ends += row.size();
  return ends / 2;
}

void TrialChanges::flip(Point item, Point group) {
  groups_.toggle(item, group);
  const bool added = items_.toggle(group, item);
  for (const Point other : items_in(group)) {
    if (other != item) shift(item, other, added ? 1 : -1);
  }
}

void TrialChanges::drop_item(Point item) {
  while (!groups_of(item).empty()) {
    const Point group = groups_of(item).back();
    groups_.toggle(item, group);
    items_.toggle(group, item);
  }
  if (!errors_.contains(item)) return;
  const auto row = errors_[item];
  for (const auto& [partner, excess] : row) shift(item, partner, -excess);
}

void TrialChanges::shift_pairs(std::span<const Point> items, std::int64_t by) {
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) shift(items[i], items[j], by);
  }
}

void TrialChanges::drop_group(Point group) {
  while (!items_in(group).empty()) flip(items_in(group).back(), group);
}

TrialChanges::Flip TrialChanges::best_flip_of(Point item) {
  Flip best{item, 0, 0};
  const auto consider = [&](Point group, std::int64_t helped, std::size_t others) {
    const std::int64_t gain = 2 * helped - static_cast<std::int64_t>(others);
    if (gain > best.gain) best = {item, group, gain};
  };
  const auto& row = errors_.at(item);
  std::vector<Point> candidates;
  // Joining a group can help only if it holds a partner with which the item shares too few.
  for (const auto& [partner, excess] : row) {
    steps_ += groups_of(partner).size();
    for (const Point group : groups_of(partner)) {
      if (excess < 0 && short_in_group_[group]++ == 0) candidates.push_back(group);
    }
  }
  // Leaving a group helps the pairs that share too many. The item cannot join a group that it is
  // in.
  for (const Point group : groups_of(item)) {
    short_in_group_[group] = 0;
    steps_ += items_in(group).size();
    const auto over = std::ranges::count_if(items_in(group), [&](Point other) {
      const auto entry = row.find(other);
      return entry != row.end() && entry->second > 0;
    });
    consider(group, over, items_in(group).size() - 1);
  }
  for (const Point group : candidates) {
    const std::int32_t helped = std::exchange(short_in_group_[group], 0);
    if (helped > 0) consider(group, helped, items_in(group).size());
  }
  return best;
}

std::optional<TrialChanges::Flip> TrialChanges::best_flip() {
  // The limit on steps keeps a diagnosis short, and is the same on every machine.
  constexpr std::uint64_t most_steps = 100'000'000;
  constexpr std::size_t few = 6;
  steps_ += 16 * errors_.size();
  // The counts of faults are negated, so that sorting puts the worst first.
  std::vector<std::pair<std::int64_t, Point>> worst;
  worst.reserve(errors_.size());
  for (const auto& [item, row] : errors_) {
    worst.emplace_back(-static_cast<std::int64_t>(row.size()), item);
  }
  std::ranges::sort(worst);
  worst.resize(std::min(worst.size(), few));
  Flip best{};
  for (const auto& [weight, item] : worst) {
    // A flip cannot gain more than the item has faults.
    if (steps_ > most_steps || -weight < best.gain) break;
    const Flip flip = best_flip_of(item);
    if (flip.gain > best.gain) best = flip;
  }
  return best.gain > 0 ? std::optional(best) : std::nullopt;
}

}  // namespace fano::detail::diagnosis
