#pragma once

#include <memory>

#include "fano/core/blocks.hpp"
#include "fano/verifiers/verify.hpp"

namespace fano {

namespace detail::axioms {
class Fingerprint;
}

/// Method::random for blocks that stream past: 64 bytes a point, and nothing for the blocks. The
/// points are 0 up to the largest seen. `classes` in the options are not checked.
class RandomCheck final : public BlockSink {
 public:
  explicit RandomCheck(VerifyOptions options = {});
  RandomCheck(const RandomCheck&) = delete;
  RandomCheck(RandomCheck&& other) noexcept;
  RandomCheck& operator=(const RandomCheck&) = delete;
  RandomCheck& operator=(RandomCheck&& other) noexcept;
  ~RandomCheck() override;

  /// Linear in the chunk.
  void accept(const BlockChunk& chunk) override;

  /// On the blocks so far, in time linear in the points. Its faults name suspect points, but no
  /// pairs and no causes.
  [[nodiscard]] Verdict verdict() const;

 private:
  VerifyOptions options_;
  std::unique_ptr<detail::axioms::Fingerprint> fingerprint_;
};

}  // namespace fano
