// Whether a projective plane of a given order exists, as far as anyone knows.
//
// Every prime power is the order of a plane, that over a finite field. The Bruck-Ryser theorem
// rules out infinitely many other orders, and a computer search has ruled out 10. Every other order
// is an open problem, and the answer then says so.
#pragma once

#include <cstdint>
#include <optional>

#include "fano/core/message.hpp"

namespace fano {

struct Existence {
  /// Empty where the answer is not known.
  std::optional<bool> exists;
  /// A sentence that names the theorem or construction.
  Message reason{};
};

/// Whether a projective plane of this order exists; an affine one does exactly when it does.
/// O(sqrt(order)). Throws Error for an order below 2.
[[nodiscard]] Existence plane_exists(std::uint32_t order);

}  // namespace fano
