// A check of a design that is too large to hold, in one pass as its blocks stream by.
//
// The idea is that of Freivalds' check of a matrix product. Each point gets a random value, and a
// few sums of those values are kept. In a valid design the sums satisfy certain identities whatever
// the values are, and in an invalid one they almost surely do not. So "invalid" is certain, and
// "valid" is wrong with probability below 2^-64.
#pragma once

#include <memory>

#include "fano/core/blocks.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

namespace detail::axioms {
class Fingerprint;
}

/// Applies Method::random to blocks that stream past. It keeps 64 bytes for each point, and nothing
/// for the blocks. The points are taken to be 0 up to the largest seen. The options' `classes` are
/// not checked.
class RandomCheck final : public BlockSink {
 public:
  explicit RandomCheck(VerifyOptions options = {});
  RandomCheck(const RandomCheck&) = delete;
  RandomCheck(RandomCheck&& other) noexcept;
  RandomCheck& operator=(const RandomCheck&) = delete;
  RandomCheck& operator=(RandomCheck&& other) noexcept;
  ~RandomCheck() override;

  /// Takes time linear in the chunk. Throws Error if memory cannot hold the points, if there are
  /// 2^32 blocks or more, or if the system gives no random numbers.
  void accept(const BlockChunk& chunk) override;

  /// The verdict on the blocks so far, in time linear in the points. Its faults name suspect
  /// points, but no pairs and no causes. Throws Error for options that contradict each other.
  [[nodiscard]] Verdict verdict() const;

 private:
  VerifyOptions options_;
  std::unique_ptr<detail::axioms::Fingerprint> fingerprint_;
};

}  // namespace fano
