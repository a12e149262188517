// The plain operations on pictures that the other steps share. Regions are kept as runs of pixels,
// so that finding them takes one pass over a mask.
#include "fano/print/photos/detail/regions.hpp"

#include <Eigen/Cholesky>

#include <numeric>

namespace fano::detail::photos {
namespace {

std::vector<Run> runs_of(const Mask& mask) {
  std::vector<Run> runs;
  for (int y = 0; y < mask.rows(); ++y) {
    // As text, since the library searches that many bytes at a time.
    const std::string_view row(reinterpret_cast<const char*>(&mask.coeffRef(y, 0)), mask.cols());
    for (std::size_t first = row.find('\1'); first != std::string_view::npos;) {
      const std::size_t last = std::min(row.find('\0', first), row.size());
      runs.push_back({y, static_cast<int>(first), static_cast<int>(last)});
      first = row.find('\1', last);
    }
  }
  return runs;
}

// With a `slack` of 1, runs that meet at a corner are joined too.
std::vector<Region> joined_runs(const std::vector<Run>& runs, int slack, int least_area) {
  std::vector<std::size_t> parents(runs.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root_of = [&](std::size_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::size_t above = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    while (runs[above].y < run.y - 1 ||
           (runs[above].y < run.y && runs[above].last + slack <= run.first))
      ++above;
    for (std::size_t j = above; runs[j].y < run.y && runs[j].first < run.last + slack; ++j) {
      const auto [low, high] = std::minmax({root_of(i), root_of(j)});
      parents[high] = low;
    }
  }
  std::vector<int> areas(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) areas[root_of(i)] += runs[i].last - runs[i].first;
  std::vector<Region> regions;
  std::vector<std::size_t> places(runs.size());
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const std::size_t root = root_of(i);
    if (areas[root] < least_area) continue;
    if (root == i) {
      places[i] = regions.size();
      regions.emplace_back();
    }
    regions[places[root]].add({&runs[i], 1});
  }
  return regions;
}

}  // namespace

std::uint32_t pixel_of(const Eigen::Array3f& colour) {
  const Eigen::Array3i bytes = (colour.max(0).min(1) * 255 + 0.5F).cast<int>();
  return 0xff000000U | static_cast<std::uint32_t>(bytes[0] << 16 | bytes[1] << 8 | bytes[2]);
}

Colours reduced(std::span<const std::uint32_t> pixels, int width, int step) {
  const int rows = static_cast<int>(pixels.size() / width) / step;
  const int columns = width / step;
  Colours colours;
  colours.fill(Channel(rows, columns));
  const float scale = 1.0F / static_cast<float>(255 * step * step);
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      std::array<int, 3> sums{};
      for (int down = 0; down < step; ++down) {
        const std::size_t start =
            (std::size_t{1} * y * step + down) * width + std::size_t{1} * x * step;
        for (const std::uint32_t pixel : pixels.subspan(start, step)) {
          for (int i = 0; i < 3; ++i) sums[i] += symbols::channel_of(pixel, 2 - i);
        }
      }
      for (int i = 0; i < 3; ++i) colours[i](y, x) = scale * static_cast<float>(sums[i]);
    }
  }
  return colours;
}

Channel darkest_of(const Colours& colours) { return colours[0].min(colours[1]).min(colours[2]); }

Channel blurred(const Channel& channel, int radius) {
  const Eigen::Index width = channel.cols();
  const auto count = static_cast<float>(2 * radius + 1);
  Channel result = Channel::Zero(channel.rows(), width);
  // The sums down each column, with those at the ends repeated outwards.
  Eigen::Array<float, 1, Eigen::Dynamic> sums(width + Eigen::Index{2} * radius);
  for (Eigen::Index y = 0; y < channel.rows(); ++y) {
    sums.setZero();
    for (Eigen::Index near = y - radius; near <= y + radius; ++near)
      sums.segment(radius, width) +=
          channel.row(std::clamp<Eigen::Index>(near, 0, channel.rows() - 1));
    sums.head(radius).setConstant(sums[radius]);
    sums.tail(radius).setConstant(sums[radius + width - 1]);
    sums /= count * count;
    for (int shift = 0; shift <= 2 * radius; ++shift) result.row(y) += sums.segment(shift, width);
  }
  return result;
}

float value_at(const Channel& channel, Vector spot) {
  const int right = static_cast<int>(channel.cols()) - 1;
  const int bottom = static_cast<int>(channel.rows()) - 1;
  spot = spot.cwiseMax(0).cwiseMin(Vector(right, bottom));
  const int x = static_cast<int>(spot.x());
  const int y = static_cast<int>(spot.y());
  const Vector share = spot - Vector(x, y);
  const auto in_row = [&](int row) {
    return channel(row, x) + share.x() * (channel(row, std::min(x + 1, right)) - channel(row, x));
  };
  return in_row(y) * (1 - share.y()) + in_row(std::min(y + 1, bottom)) * share.y();
}

float quantile(std::vector<float> values, double share) {
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(
                                          share * static_cast<double>(values.size() - 1) + 0.5);
  std::ranges::nth_element(values, place);
  return *place;
}

void Region::add(std::span<const Run> more) {
  runs.insert(runs.end(), more.begin(), more.end());
  for (const Run& run : more) area += run.last - run.first;
}

symbols::PixelBox Region::box() const {
  Run least = runs[0];
  Run most = runs[0];
  for (const Run& run : runs) {
    least = {std::min(least.y, run.y), std::min(least.first, run.first), 0};
    most = {std::max(most.y, run.y), 0, std::max(most.last, run.last)};
  }
  return {least.first, least.y, most.last - least.first, most.y + 1 - least.y};
}

std::vector<Region> regions_of(const Mask& mask, int least_area) {
  return joined_runs(runs_of(mask), 1, least_area);
}

void paint(Mask& mask, std::span<const Run> runs, bool value, int reach) {
  const int width = static_cast<int>(mask.cols());
  const int height = static_cast<int>(mask.rows());
  for (const Run& run : runs) {
    const int first = std::max(run.first - reach, 0);
    const int last = std::min(run.last + reach, width);
    for (int y = std::max(run.y - reach, 0); y < std::min(run.y + reach + 1, height); ++y)
      std::fill_n(&mask(y, first), last - first, value);
  }
}

bool touches(const Mask& mask, std::span<const Run> runs) {
  return std::ranges::any_of(runs, [&](const Run& run) {
    return mask.row(run.y).segment(run.first, run.last - run.first).any();
  });
}

Mask filled(Mask mask) {
  for (const Region& gap : joined_runs(runs_of(!mask), 0, 1)) {
    const auto [x, y, width, height] = gap.box();
    if (x > 0 && y > 0 && x + width < mask.cols() && y + height < mask.rows())
      paint(mask, gap.runs, true);
  }
  return mask;
}

// Moore's method: from each pixel, the next is the first of its neighbours that is in the region,
// going clockwise from the outside.
std::vector<Vector> contour_of(const Mask& mask, const Region& region) {
  constexpr std::array<int, 8> across{1, 1, 0, -1, -1, -1, 0, 1};
  constexpr std::array<int, 8> down{0, 1, 1, 1, 0, -1, -1, -1};
  const auto is_set = [&](int x, int y) {
    return x >= 0 && y >= 0 && x < mask.cols() && y < mask.rows() && mask(y, x);
  };
  const Run& start = region.runs[0];
  std::vector<Vector> contour;
  int x = start.first;
  int y = start.y;
  int first_way = -1;
  for (int way = 0; region.area > 1;) {
    way = (way + 6) % 8;
    while (!is_set(x + across[way], y + down[way])) way = (way + 1) % 8;
    if (x == start.first && y == start.y && way == first_way) break;
    if (first_way < 0) first_way = way;
    contour.emplace_back(x, y);
    x += across[way];
    y += down[way];
  }
  return contour;
}

// Andrew's monotone chain.
std::vector<Vector> convex_hull(std::vector<Vector> spots) {
  std::ranges::sort(spots, {}, [](const Vector& spot) { return std::pair(spot.x(), spot.y()); });
  std::vector<Vector> hull;
  for (int half = 0; half < 2 && !spots.empty(); ++half) {
    const std::size_t least = hull.size() + 2;
    for (const Vector& spot : spots) {
      while (hull.size() >= least && cross(hull.back() - hull.end()[-2], spot - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(spot);
    }
    hull.pop_back();
    std::ranges::reverse(spots);
  }
  return hull;
}

bool is_inside(const Vector& spot, std::span<const Vector> polygon) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    if (cross(polygon[(i + 1) % polygon.size()] - polygon[i], spot - polygon[i]) < 0) return false;
  }
  return true;
}

float area_of(std::span<const Vector> polygon) {
  float twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i)
    twice += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
  return twice / 2;
}

std::vector<Run> runs_inside(std::span<const Vector> polygon, int width, int height) {
  std::vector<Run> runs;
  for (int y = 0; y < height; ++y) {
    const auto level = static_cast<float>(y);
    auto left = static_cast<float>(width);
    float right = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vector& from = polygon[i];
      const Vector& to = polygon[(i + 1) % polygon.size()];
      if ((from.y() <= level) == (to.y() <= level)) continue;
      const float x = std::lerp(from.x(), to.x(), (level - from.y()) / (to.y() - from.y()));
      left = std::min(left, std::max(x, 0.0F));
      right = std::max(right, std::min(x + 1, static_cast<float>(width)));
    }
    const Run run{y, static_cast<int>(std::ceil(left)), static_cast<int>(right)};
    if (run.first < run.last) runs.push_back(run);
  }
  return runs;
}

Eigen::MatrixXd least_squares(const Eigen::MatrixXd& terms, const Eigen::MatrixXd& targets) {
  const Eigen::MatrixXd normal = terms.transpose().lazyProduct(terms);
  return normal.ldlt().solve(Eigen::MatrixXd(terms.transpose().lazyProduct(targets)));
}

}  // namespace fano::detail::photos
