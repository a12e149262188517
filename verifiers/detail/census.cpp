#include "fano/verifiers/detail/census.hpp"

#include <algorithm>
#include <limits>

#include "fano/core/detail/number_theory.hpp"
#include "fano/core/detail/random.hpp"
#include "fano/core/error.hpp"

namespace fano::detail {

Census::Census(const Design& design) {
  widen(design.point_count());
  for (std::uint64_t block = 0; block < design.block_count(); ++block) add_block(design[block]);
}

void Census::widen(std::uint64_t point_count) {
  if (point_count > tallies_.size()) tallies_.resize(point_count);
}

void Census::add_block(std::span<const Point> block) {
  if (blocks_ == std::numeric_limits<std::uint32_t>::max()) {
    throw Error(Error::Cause::limit, "expected fewer than 2^32 blocks");
  }
  const auto stamp = static_cast<std::uint32_t>(blocks_ + 1);
  std::uint64_t distinct = 0;
  for (const Point point : block) {
    Tally& tally = tallies_[point];
    if (tally.last_block == stamp) {
      note_repeat(point, block);
    } else {
      tally = {tally.degree + 1, stamp};
      ++distinct;
    }
  }
  incidences_ += distinct;
  SizeClass& size = sizes_[block.size()];
  if (++size.count <= Violation::max_examples) size.first_blocks.push_back(blocks_);
  ++blocks_;
}

void Census::note_repeat(Point point, std::span<const Point> block) {
  ++repeats_.count;
  auto& examples = repeats_.examples;
  const auto is_this = [&](const Fault& fault) {
    return fault.blocks[0] == blocks_ && fault.points[0] == point;
  };
  if (examples.size() == Violation::max_examples || std::ranges::any_of(examples, is_this)) return;
  const auto times = static_cast<std::uint64_t>(std::ranges::count(block, point));
  examples.push_back({{point}, {blocks_}, times, 1});
}

std::uint64_t Census::usual_size() const {
  std::uint64_t usual = 0;
  std::uint64_t most = 0;
  for (const auto& [size, found] : sizes_) {
    if (found.count < most) continue;
    most = found.count;
    usual = size;
  }
  return usual;
}

std::uint64_t Census::usual_degree() const {
  // Weighted by degree, so that a crowd of mistyped points cannot outvote the real ones.
  std::map<std::uint64_t, std::uint64_t> weights;
  for (const Tally tally : tallies_) weights[tally.degree] += tally.degree;
  std::uint64_t usual = 0;
  for (const auto& [degree, weight] : weights) {
    if (usual == 0 || weight >= weights.at(usual)) usual = degree;
  }
  return usual;
}

Violation Census::unequal_blocks(std::uint64_t expected) const {
  Violation violation{.rule = Rule::equal_blocks};
  for (const auto& [size, found] : sizes_) {
    if (size == expected) continue;
    violation.count += found.count;
    for (const auto block : found.first_blocks) {
      violation.examples.push_back({{}, {block}, size, expected});
    }
  }
  std::ranges::sort(violation.examples, {}, &Fault::blocks);
  violation.examples.resize(std::min(violation.examples.size(), Violation::max_examples));
  return violation;
}

std::optional<std::uint64_t> Census::lambda_for(std::uint64_t t) const {
  if (sizes_.size() != 1 || repeats_.count > 0 || t == 0 || t > usual_size()) return std::nullopt;
  const std::uint64_t k = usual_size();
  const auto differs = [&](Tally tally) { return tally.degree != tallies_[0].degree; };
  if (std::ranges::any_of(tallies_, differs)) return std::nullopt;
  std::uint64_t lambda = blocks_;
  for (std::uint64_t i = 0; i < t; ++i) {
    if (lambda * (k - i) % (points() - i) != 0) return std::nullopt;
    lambda = lambda * (k - i) / (points() - i);
  }
  return lambda;
}

double Census::mean_meeting() const {
  Wide meetings = 0;
  for (const Tally tally : tallies_) meetings += pairs_among(tally.degree);
  return static_cast<double>(meetings) /
         static_cast<double>(std::max<std::uint64_t>(pairs_among(blocks_), 1));
}

}  // namespace fano::detail
