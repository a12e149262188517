// Gives the points that a file names the numbers 0, 1, 2, ...
//
// Large files name their points by plain numbers, so those have a fast path: a table indexed by the
// number, with no strings at all. Any other name is looked up by its exact spelling, and the first
// time also by a key that all its spellings share. If in the end all names are numbers, the points
// are put in their order.
#include <atomic>
#include <numeric>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/designs/designs.hpp"

namespace fano::detail::design_formats {
namespace {

// A thread takes so many numbers at a time, since each is very little work. It is a tuning value.
constexpr std::uint64_t numbers_per_task = 1 << 18;

std::string_view without_leading_zeros(std::string_view digits) {
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

}  // namespace

bool has_own_names(const DesignToWrite& design) {
  const Names* const names = design.points;
  return names != nullptr &&
         (!names->typed.empty() || (names->numbers_are_typed && names->first_number != 0));
}

bool has_words(const Names& names) { return !std::ranges::all_of(names.typed, text::is_digits); }

std::string loose_key(std::string_view name) {
  std::string key = text::name_key(name, true);
  const std::size_t point = key.find('.');
  const bool whole =
      point == std::string::npos || key.find_first_not_of('0', point + 1) == std::string::npos;
  const std::string_view digits = std::string_view(key).substr(0, point);
  return whole && text::is_digits(digits) ? std::string(without_leading_zeros(digits)) : key;
}

void set_names(Names& names, std::vector<std::string> typed) {
  const auto first = typed.empty() ? std::nullopt : text::as_plain_number(typed[0]);
  bool counting = first && *first < PointNamer::small_number;
  for (std::size_t i = 0; counting && i < typed.size(); ++i) {
    counting = text::as_plain_number(typed[i]) == *first + i;
  }
  names.numbers_are_typed = counting;
  if (counting) {
    names.first_number = *first;
    typed.clear();
  }
  names.typed = std::move(typed);
}

bool set_distinct_names(Names& names, std::uint64_t count, std::vector<std::string> typed) {
  std::unordered_set<std::string> keys;
  for (const std::string& name : typed) keys.insert(text::name_key(name, false));
  if (typed.size() != count || keys.size() != count || keys.contains("")) return false;
  set_names(names, std::move(typed));
  return true;
}

bool PointNamer::knows(std::string_view name) const {
  const auto number = text::as_plain_number(name);
  return number && *number < small_number ? *number < by_number_.size() && by_number_[*number] != 0
                                          : by_spelling_.contains(std::string(name));
}

// Adds a point. `number` is small_number for one that is known by name only.
Point PointNamer::add(std::uint32_t number, std::string_view spelling) {
  const auto point = static_cast<Point>(numbers_.size());
  numbers_.push_back(number);
  if (!spelling.empty() || number == small_number) spellings_.emplace(point, spelling);
  if (number == small_number) return point;
  if (number >= by_number_.size()) by_number_.resize(number + number / 4 + 1, 0);
  by_number_[number] = point + 1;
  return point;
}

void PointNamer::convert(std::span<Point> numbers) {
  std::span<const Point> table = by_number_;
  // A large table is read at random, so entries are fetched into the cache so many numbers early.
  // It is a tuning value.
  constexpr std::size_t ahead = 24;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i + ahead < numbers.size() && numbers[i + ahead] < table.size())
      __builtin_prefetch(&table[numbers[i + ahead]]);
    Point& entry = numbers[i];
    if (entry < table.size() && table[entry] != 0) [[likely]] {
      entry = table[entry] - 1;
    } else {
      entry = add(entry, {});
      table = by_number_;
    }
  }
}

// Each thread marks the numbers that it meets. Those then get their points in increasing order, so
// finish() has nothing to renumber. If they run from 0 with no gap, each is its own point already,
// and the second pass is skipped.
bool PointNamer::convert_all(std::span<Point> numbers, const Execution& execution) {
  const Loop loop(execution, numbers.size(), numbers_per_task);
  std::vector<std::vector<std::uint8_t>> is_met(loop.workers());
  std::atomic<bool> are_small = true;
  loop.run([&](std::uint64_t first, std::uint64_t last, unsigned worker) {
    const Point largest = std::accumulate(&numbers[first], numbers.data() + last, Point{0},
                                          [](Point a, Point b) { return std::max(a, b); });
    if (largest >= small_number) are_small = false;
    if (!are_small) return;
    is_met[worker].resize(std::max<std::size_t>(is_met[worker].size(), largest + 1));
    std::uint8_t* const met = is_met[worker].data();
    for (const Point number : numbers.subspan(first, last - first)) met[number] = 1;
  });
  if (!are_small) return false;
  const std::size_t end =
      std::ranges::max(is_met, {}, [](const auto& met) { return met.size(); }).size();
  for (Point number = 0; number < end; ++number) {
    if (std::ranges::any_of(
            is_met, [&](const auto& met) { return number < met.size() && met[number] != 0; }))
      add(number, {});
  }
  if (size() < end)
    loop.run([&](std::uint64_t first, std::uint64_t last, unsigned) {
      convert(numbers.subspan(first, last - first));
    });
  return true;
}

Point PointNamer::of_name(std::string_view name) {
  if (const auto number = text::as_plain_number(name); number && *number < small_number) {
    auto point = static_cast<Point>(*number);
    convert({&point, 1});
    if (!ignore_case_) return point;
  }
  const auto [known, is_new] = by_spelling_.try_emplace(std::string(name), 0);
  if (!is_new) return known->second;
  const std::string& spelling = known->first;
  const std::string key = ignore_case_ ? loose_key(spelling) : text::name_key(spelling, false);
  Point& point = known->second;
  if (const auto number = text::as_plain_number(key); number && *number < small_number) {
    point =
        knows(key) ? by_number_[*number] - 1 : add(static_cast<std::uint32_t>(*number), spelling);
  } else {
    point = by_key_.contains(key) ? by_key_[key] : by_key_[key] = add(small_number, spelling);
  }
  if (ignore_case_ && text::name_key(name_of(point), false) != text::name_key(spelling, false)) {
    merges_.emplace_back("{spelling} as {name}", in_quotes(spelling), in_quotes(name_of(point)));
  }
  return point;
}

std::string PointNamer::name_of(Point point) const {
  const auto found = spellings_.find(point);
  return found != spellings_.end() ? found->second : std::to_string(numbers_[point]);
}

// The points in the order of their names if all are numbers, and otherwise as they were met.
std::vector<Point> PointNamer::in_numeric_order() const {
  std::vector<Point> order(size());
  std::iota(order.begin(), order.end(), 0);
  if (spellings_.empty()) {
    // Walking the table is a counting sort, but a real sort is quicker if the table is mostly
    // empty.
    if (by_number_.size() > 16 * size()) {
      std::ranges::sort(order, {}, [&](Point point) { return numbers_[point]; });
    } else {
      auto next = order.begin();
      for (const Point entry : by_number_) {
        if (entry != 0) *next++ = entry - 1;
      }
    }
  } else if (std::ranges::all_of(spellings_,
                                 [](const auto& entry) { return text::is_digits(entry.second); })) {
    // Numbers of any length compare by their count of digits, and then as text.
    std::vector<std::pair<std::size_t, std::string>> values;
    values.reserve(size());
    for (const Point point : order) {
      const std::string digits(without_leading_zeros(name_of(point)));
      values.emplace_back(digits.size(), digits);
    }
    std::ranges::stable_sort(order, [&](Point a, Point b) { return values[a] < values[b]; });
  }
  return order;
}

// Fills in `names` for the points in that order, and forgets all points.
void PointNamer::hand_over(Names& names, const std::vector<Point>& order) {
  bool counting = spellings_.empty() && !order.empty();
  for (std::size_t i = 0; counting && i < order.size(); ++i) {
    counting = numbers_[order[i]] == numbers_[order[0]] + i;
  }
  names.numbers_are_typed = counting;
  if (counting) {
    names.first_number = numbers_[order[0]];
  } else {
    names.typed.reserve(order.size());
    for (const Point point : order) names.typed.push_back(name_of(point));
  }
  for (const std::uint32_t number : numbers_) {
    if (number != small_number) by_number_[number] = 0;
  }
  numbers_.clear();
  spellings_.clear();
  by_key_.clear();
  by_spelling_.clear();
}

void PointNamer::finish(FlatBlocks& flat, Names& names, const Execution& execution) {
  flat.point_count = size();
  const std::vector<Point> order = in_numeric_order();
  hand_over(names, order);
  if (std::ranges::is_sorted(order)) return;
  std::vector<Point> rank(order.size());
  for (Point i = 0; i < order.size(); ++i) rank[order[i]] = i;
  Loop(execution, flat.points.size(), numbers_per_task)
      .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
        for (auto i = first; i < last; ++i) flat.points[i] = rank[flat.points[i]];
      });
}

void PointNamer::finish(Names& names) {
  std::vector<Point> order(size());
  std::iota(order.begin(), order.end(), 0);
  hand_over(names, order);
}

Message PointNamer::take_merge_warning() {
  constexpr std::size_t most_shown = 4;
  std::vector<Message> merges = std::exchange(merges_, {});
  const std::size_t total = merges.size();
  if (total == 0) return {};
  merges.resize(std::min(total, most_shown));
  return {"spellings that differ only in case or in zeros were read as one symbol: {merges}",
          list_of(std::move(merges), total)};
}

}  // namespace fano::detail::design_formats
