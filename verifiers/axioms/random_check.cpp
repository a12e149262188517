// RandomCheck feeds a stream of blocks to a Fingerprint. The number of points is not known
// beforehand, so the fingerprint is widened as larger points come. The size of the first block
// decides which strengths it will be able to test.
#include "fano/verifiers/random_check.hpp"

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/verifiers/axioms/detail/fingerprint.hpp"

namespace fano {
namespace {

FANO_VECTORISED Point largest(std::span<const Point> points) {
  Point most = 0;
  for (const Point point : points) most = std::max(most, point);
  return most;
}

}  // namespace

RandomCheck::RandomCheck(VerifyOptions options) : options_(std::move(options)) {}
RandomCheck::RandomCheck(RandomCheck&&) noexcept = default;
RandomCheck& RandomCheck::operator=(RandomCheck&&) noexcept = default;
RandomCheck::~RandomCheck() = default;

void RandomCheck::accept(const BlockChunk& chunk) {
  if (chunk.sizes.empty()) return;
  if (!fingerprint_) {
    fingerprint_ = std::make_unique<detail::axioms::Fingerprint>(
        detail::axioms::fingerprint_depth(chunk.sizes[0], options_));
  }
  if (!chunk.points.empty()) fingerprint_->widen(std::uint64_t{largest(chunk.points)} + 1);
  std::span<const Point> rest = chunk.points;
  for (const std::uint32_t size : chunk.sizes) {
    fingerprint_->add_block(rest.first(size));
    rest = rest.subspan(size);
  }
}

Verdict RandomCheck::verdict() const {
  return fingerprint_ ? detail::axioms::judge_fingerprint(*fingerprint_, options_)
                      : verify(Design(), options_);
}

}  // namespace fano
