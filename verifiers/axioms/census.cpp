// The census: sizes, degrees and repeated points, and what follows from those by counting alone.
#include <limits>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/error.hpp"
#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::axioms {

Census::Census(const Design& design) {
  std::vector<PointTally> tallies(design.point_count());
  for (std::uint64_t block = 0; block < design.block_count(); ++block)
    add_block(design[block], tallies.data());
  set_degrees(tallies);
}

// Counts a block's size, and returns its number from 1, with which its points are stamped.
std::uint32_t Census::start_block(std::size_t size) {
  if (blocks_ == std::numeric_limits<std::uint32_t>::max()) {
    throw Error(Error::Cause::limit, Message("expected fewer than 2^32 blocks"));
  }
  incidences_ += size;
  SizeClass& found = sizes_[size];
  if (++found.count <= Violation::max_examples) found.first_blocks.push_back(blocks_);
  return static_cast<std::uint32_t>(++blocks_);
}

void Census::note_repeat(Point point, std::span<const Point> block) {
  --incidences_;
  ++repeats_.count;
  auto& examples = repeats_.examples;
  const auto is_this = [&](const Fault& fault) {
    return fault.blocks[0] == blocks_ - 1 && fault.points[0] == point;
  };
  if (examples.size() == Violation::max_examples || std::ranges::any_of(examples, is_this)) return;
  const auto times = static_cast<std::uint64_t>(std::ranges::count(block, point));
  examples.push_back({{point}, {blocks_ - 1}, times, 1});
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
  for (const std::uint32_t degree : degrees_) weights[degree] += degree;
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
  if (std::ranges::count(degrees_, degrees_[0]) != std::ssize(degrees_)) return std::nullopt;
  // Counting in two ways gives lambda for i + 1 points as lambda for i points times (k - i) / (v -
  // i). For no points, it is the number of blocks.
  std::uint64_t lambda = blocks_;
  for (std::uint64_t i = 0; i < t; ++i) {
    if (lambda * (k - i) % (points() - i) != 0) return std::nullopt;
    lambda = lambda * (k - i) / (points() - i);
  }
  return lambda;
}

double Census::mean_meeting() const {
  // A point of degree d is shared by d (d - 1) / 2 pairs of blocks.
  Wide meetings = 0;
  for (const std::uint32_t degree : degrees_) meetings += pairs_among(degree);
  return static_cast<double>(meetings) /
         static_cast<double>(std::max<std::uint64_t>(pairs_among(blocks_), 1));
}

}  // namespace fano::detail::axioms
