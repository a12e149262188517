#pragma once

#include "fano/verifiers/axioms/detail/fingerprint.hpp"

namespace fano::detail::axioms {

/// The depth of fingerprint to take of blocks of this size.
[[nodiscard]] std::uint64_t fingerprint_depth(std::uint64_t block_size,
                                              const VerifyOptions& options);

/// The verdict that a fingerprint supports. Its faults name suspect points, but no pairs.
[[nodiscard]] Verdict judge_fingerprint(const Fingerprint& fingerprint,
                                        const VerifyOptions& options);

}  // namespace fano::detail::axioms
