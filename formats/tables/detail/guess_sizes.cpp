// A first line such as "57 8": the numbers of blocks or points, and perhaps their size or the
// order.

#include <set>

#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

constexpr std::size_t most_sizes = 5;

// Each is in some row, and no two are in one.
bool are_unjoined_points(const std::vector<std::string>& cells, std::span<const SampleRow> rows) {
  std::set<std::string_view> met;
  for (const SampleRow& row : rows) {
    std::size_t common = 0;
    for (const std::string& cell : cells) {
      if (std::ranges::count(row.cells.cells, cell) == 0) continue;
      met.insert(cell);
      ++common;
    }
    if (common > 1) return false;
  }
  return cells.size() > 1 && met.size() == cells.size();
}

// It could be a block that lost some points or gained one, or it has as many points as they do.
bool fits_as_block(const std::vector<std::string>& cells, std::span<const SampleRow> rows,
                   std::size_t width) {
  const Symbols points = symbols_of(rows);
  const Symbols own(cells.begin(), cells.end());
  if (own.size() >= std::max(width, cells.size()) && std::ranges::includes(points, own))
    return true;
  bool fits = are_unjoined_points(cells, rows);
  for (std::size_t extra = 0; cells.size() == width + 1 && extra < cells.size(); ++extra) {
    std::vector<std::string> rest = cells;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(extra));
    fits = fits || are_unjoined_points(rest, rows);
  }
  return fits;
}

struct Sizes {
  std::uint64_t width = 0;
  std::uint64_t blocks = 0;
  std::uint64_t points = 0;
  // A symbol too many on some card may be one that no other has.
  std::uint64_t surplus = 0;

  [[nodiscard]] bool counts_points(std::uint64_t number) const {
    return number <= points && number + surplus >= points;
  }

  [[nodiscard]] bool counts_either(std::uint64_t number) const {
    return number == blocks || counts_points(number);
  }

  [[nodiscard]] bool agree_with(const std::vector<std::uint64_t>& numbers) const {
    const auto is_count = [&](std::uint64_t number) { return counts_either(number); };
    const auto is_plausible = [&](std::uint64_t number) {
      return is_count(number) || (number > 0 && number <= width) ||
             number * points == blocks * width;
    };
    const bool is_order = numbers.size() == 1 && (numbers[0] + 1 == width || numbers[0] == width);
    return (is_order || std::ranges::any_of(numbers, is_count)) &&
           std::ranges::all_of(numbers, is_plausible);
  }

  // They speak of more rows than there are, so far.
  [[nodiscard]] bool fall_short_of(const std::vector<std::uint64_t>& numbers, bool whole) const {
    const std::uint64_t largest = std::ranges::max(numbers);
    if (numbers.size() < 2 || largest <= blocks || std::ranges::count(numbers, blocks) > 0)
      return false;
    const bool is_square = numbers[0] == numbers[1];
    const bool names_a_size =
        (std::ranges::count(numbers, width) > 0 && largest > width) ||
        std::ranges::any_of(numbers, [&](std::uint64_t number) { return counts_either(number); });
    return is_square ||
           ((agree_with(numbers) || numbers[0] == points || numbers.size() + 1 < width) &&
            (names_a_size || !whole));
  }
};

}  // namespace

Role role_of_sizes(std::span<const SampleRow> rows, bool whole, Layout& layout) {
  const Cells& first = rows[0].cells;
  if (rows.size() < 3 || first.cells.empty() || first.cells.size() > most_sizes ||
      !first.label.empty())
    return Role::row;
  std::vector<std::uint64_t> numbers;
  for (const std::string& cell : first.cells) {
    const auto number = as_number(cell);
    if (!number) return Role::row;
    numbers.push_back(*number);
  }
  Sizes sizes{.width = usual_width(rows.subspan(rows.size() / 3)).value};
  const bool is_full = numbers.size() == sizes.width;
  // pandas heads its columns 0,1,2.
  if (is_full && rows[0].text.starts_with("0,") && counts_up(first.cells)) return Role::doubtful;
  if (is_full && (sizes.width < 3 || numbers[1] != rows.size() - 1)) return Role::row;

  const auto next = std::find_if(rows.begin() + 1, rows.end(), [&](const SampleRow& row) {
    return row.after_blank && !is_full && row.cells.width() == numbers.size();
  });
  const std::span<const SampleRow> blocks(rows.begin() + 1, next);
  sizes.blocks = blocks.size();
  sizes.points = symbols_of(blocks).size();
  for (const SampleRow& row : blocks)
    sizes.surplus += row.cells.width() - std::min<std::size_t>(row.cells.width(), sizes.width);
  const bool could_be_block = whole && fits_as_block(first.cells, blocks, sizes.width);
  if (!is_full && !could_be_block && sizes.fall_short_of(numbers, whole)) {
    layout.declared_sizes = numbers;  // the reader holds the file to them
    return Role::aside;
  }
  if (!sizes.agree_with(numbers) || (is_full && !sizes.counts_points(numbers[0]))) return Role::row;
  return could_be_block ? Role::doubtful : Role::aside;
}

}  // namespace fano::detail
