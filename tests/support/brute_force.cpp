#include "support/brute_force.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>
#include <set>

namespace fano::test {
namespace {

bool holds(const std::vector<Point>& block, Point point) {
  return std::find(block.begin(), block.end(), point) != block.end();
}

// Stops at the first set for which `visit` is false, and says whether there was none.
bool all_sets(std::uint64_t points, std::uint64_t size,
              const std::function<bool(const std::vector<Point>&)>& visit,
              std::vector<Point> chosen = {}) {
  if (chosen.size() == size) return visit(chosen);
  chosen.push_back(chosen.empty() ? 0 : chosen.back() + 1);
  for (; chosen.back() < points; ++chosen.back()) {
    if (!all_sets(points, size, visit, chosen)) return false;
  }
  return true;
}

bool are_sets(const Plain& design) {
  return std::ranges::all_of(design.blocks, [](const auto& block) {
    return std::set(block.begin(), block.end()).size() == block.size();
  });
}

bool are_equal_sets(const Plain& design) {
  return !design.blocks.empty() && are_sets(design) &&
         std::ranges::all_of(design.blocks, [&](const auto& block) {
           return block.size() == design.blocks[0].size();
         });
}

bool is_balanced(const Plain& design, std::uint64_t t, std::uint64_t lambda) {
  return all_sets(design.points, t,
                  [&](const auto& set) { return blocks_holding(design, set) == lambda; });
}

bool has_quadrangle(const Plain& design) {
  return !all_sets(design.points, 4, [&](const auto& four) {
    return std::ranges::any_of(design.blocks, [&](const auto& line) {
      return std::ranges::count_if(four, [&](Point point) { return holds(line, point); }) >= 3;
    });
  });
}

Plain plane_over(Point n, const std::function<Point(Point, Point, Point)>& y_of) {
  Plain plane{n * n + n + 1, {}};
  for (Point slope = 0; slope <= n + 1; ++slope) {
    for (Point b = 0; b < (slope <= n ? n : 1); ++b) {
      auto& line = plane.blocks.emplace_back();
      for (Point x = 0; x < n; ++x)
        line.push_back(slope < n ? x * n + y_of(slope, x, b) : (slope == n ? b : n) * n + x);
      line.push_back(n * n + std::min(slope, n));
    }
  }
  return plane;
}

}  // namespace

Plain plain(const BlockSource& source) {
  Plain design{source.point_count(), {}};
  for (std::uint64_t i = 0; i < source.block_count(); ++i) design.blocks.push_back(source.block(i));
  return design;
}

Plain cyclic(Point points, const Blocks& bases) {
  Plain design{points, {}};
  for (const auto& base : bases) {
    for (Point shift = 0; shift < points; ++shift) {
      auto& block = design.blocks.emplace_back();
      for (const Point point : base) block.push_back((point + shift) % points);
    }
  }
  return design;
}

Plain complete(Point points, Point k) {
  Plain design{points, {}};
  all_sets(points, k, [&](const auto& set) { return design.blocks.push_back(set), true; });
  return design;
}

Plain witt() {
  constexpr std::uint32_t generator = 0b110001110101;
  Plain design{24, {}};
  for (std::uint32_t message = 0; message < 4096; ++message) {
    std::uint32_t word = 0;
    for (unsigned bit = 0; bit < 12; ++bit) word ^= (message >> bit & 1) * (generator << bit);
    word |= (std::popcount(word) % 2) << 23;
    if (std::popcount(word) != 8) continue;
    auto& block = design.blocks.emplace_back();
    for (Point point = 0; point < 24; ++point) {
      if ((word >> point & 1) != 0) block.push_back(point);
    }
  }
  return design;
}

Plain nearfield_plane() {
  // GF(9) is a + bi, numbered a + 3b. A slope that is no square conjugates x first.
  return plane_over(9, [](Point m, Point x, Point b) {
    const bool is_square = m % 3 == 0 || m / 3 == 0;
    const Point xi = is_square ? x / 3 : (3 - x / 3) % 3;
    const Point real = m % 3 * (x % 3) + 2 * (m / 3) * xi + b % 3;
    const Point imaginary = m % 3 * xi + m / 3 * (x % 3) + b / 3;
    return real % 3 + 3 * (imaginary % 3);
  });
}

Plain modular_plane(Point n) {
  return plane_over(n, [n](Point m, Point x, Point b) { return (m * x + b) % n; });
}

void damage(Plain& design, detail::Random& random) {
  auto& blocks = design.blocks;
  if (blocks.empty()) return;
  const std::uint64_t index = random.below(blocks.size());
  auto& block = blocks[index];
  auto& other = blocks[random.below(blocks.size())];
  if (block.empty() || other.empty()) return;
  Point& point = block[random.below(block.size())];
  switch (random.below(12)) {
    case 0:
      point = static_cast<Point>(random.below(design.points));
      break;
    case 1:
      point = static_cast<Point>(design.points++);
      break;
    case 2:
      block.push_back(static_cast<Point>(random.below(design.points)));
      break;
    case 3:
      block.pop_back();
      break;
    case 4:
      blocks.push_back(block);
      break;
    case 5:
      block = other;
      break;
    case 6:
      blocks.erase(blocks.begin() + static_cast<std::ptrdiff_t>(index));
      break;
    case 7:
      blocks.emplace_back();
      break;
    case 8:
      ++design.points;
      break;
    default:
      std::swap(point, other[random.below(other.size())]);
  }
}

std::uint64_t blocks_holding(const Plain& design, const std::vector<Point>& points) {
  std::uint64_t count = 0;
  for (const auto& block : design.blocks) {
    bool all = true;
    for (std::size_t i = 0; all && i < points.size(); ++i) all = holds(block, points[i]);
    count += all ? 1 : 0;
  }
  return count;
}

std::uint64_t shared_points(const Plain& design, std::uint64_t left, std::uint64_t right) {
  std::set<Point> shared;
  for (const Point point : design.blocks[left]) {
    if (holds(design.blocks[right], point)) shared.insert(point);
  }
  return shared.size();
}

std::uint64_t faulty_sets(const Plain& design, std::uint64_t t, std::uint64_t lambda) {
  std::uint64_t count = 0;
  all_sets(design.points, t, [&](const auto& set) {
    return count += blocks_holding(design, set) != lambda ? 1 : 0, true;
  });
  return count;
}

std::uint64_t faulty_block_pairs(const Plain& design, std::uint64_t shared) {
  std::uint64_t count = 0;
  all_sets(design.blocks.size(), 2, [&](const auto& pair) {
    return count += shared_points(design, pair[0], pair[1]) != shared ? 1 : 0, true;
  });
  return count;
}

std::uint64_t parallels(const Plain& design, Point point, std::uint64_t line) {
  std::uint64_t count = 0;
  for (std::uint64_t other = 0; other < design.blocks.size(); ++other) {
    count += holds(design.blocks[other], point) && shared_points(design, line, other) == 0 ? 1 : 0;
  }
  return count;
}

bool is_projective_plane(const Plain& design) {
  return are_sets(design) && is_balanced(design, 2, 1) && faulty_block_pairs(design, 1) == 0 &&
         has_quadrangle(design);
}

bool is_affine_plane(const Plain& design) {
  if (!are_sets(design) || !is_balanced(design, 2, 1)) return false;
  for (std::uint64_t line = 0; line < design.blocks.size(); ++line) {
    for (Point point = 0; point < design.points; ++point) {
      if (!holds(design.blocks[line], point) && parallels(design, point, line) != 1) return false;
    }
  }
  return has_quadrangle(design);
}

bool is_deck(const Plain& design, std::uint64_t shared) {
  return are_equal_sets(design) && !design.blocks[0].empty() &&
         faulty_block_pairs(design, shared) == 0;
}

std::optional<std::uint64_t> design_lambda(const Plain& design, std::uint64_t t) {
  if (!are_equal_sets(design) || design.blocks[0].size() < t ||
      design.blocks[0].size() == design.points)
    return std::nullopt;
  std::vector<Point> first(t);
  std::iota(first.begin(), first.end(), 0);
  const std::uint64_t lambda = blocks_holding(design, first);
  return is_balanced(design, t, lambda) ? std::optional(lambda) : std::nullopt;
}

}  // namespace fano::test
