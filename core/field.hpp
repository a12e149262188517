#pragma once

#include <cstdint>
#include <vector>

namespace fano {

/// GF(p^k) on its Conway polynomial. The element a0 + a1 x + a2 x^2 + ... has the number
/// a0 + a1 p + a2 p^2 + ..., as in SageMath. Operations take O(1) time, powers too, and expect
/// elements below order().
class Field {
 public:
  using Element = std::uint32_t;
  static constexpr std::uint32_t max_order = 65536;

  /// Throws Error unless `order` is a prime power of at most max_order. O(k * order).
  explicit Field(std::uint64_t order);

  [[nodiscard]] std::uint32_t order() const noexcept { return order_; }
  [[nodiscard]] std::uint32_t characteristic() const noexcept { return prime_; }
  [[nodiscard]] std::uint32_t degree() const noexcept {
    return static_cast<std::uint32_t>(polynomial_.size() - 1);
  }

  /// The Conway polynomial's coefficients, constant first.
  [[nodiscard]] const std::vector<std::uint32_t>& polynomial() const noexcept {
    return polynomial_;
  }

  /// The root of polynomial(); its powers are all the nonzero elements.
  [[nodiscard]] Element generator() const noexcept { return exp_[1]; }

  [[nodiscard]] Element add(Element left, Element right) const noexcept {
    if (left == 0) return right;
    return multiply(left, plus_one(exp_[log_[right] + (order_ - 1) - log_[left]]));
  }
  [[nodiscard]] Element negate(Element value) const noexcept { return multiply(value, prime_ - 1); }
  [[nodiscard]] Element subtract(Element left, Element right) const noexcept {
    return add(left, negate(right));
  }
  [[nodiscard]] Element multiply(Element left, Element right) const noexcept {
    return exp_[log_[left] + log_[right]];
  }

  /// Throws Error for 0.
  [[nodiscard]] Element inverse(Element value) const;
  /// Throws Error if `right` is 0.
  [[nodiscard]] Element divide(Element left, Element right) const {
    return multiply(left, inverse(right));
  }
  /// 0 to the power 0 is 1.
  [[nodiscard]] Element power(Element base, std::uint64_t exponent) const noexcept;

 private:
  [[nodiscard]] Element plus_one(Element value) const noexcept {
    return value % prime_ == prime_ - 1 ? value + 1 - prime_ : value + 1;
  }

  std::uint32_t order_ = 0;
  std::uint32_t prime_ = 0;
  std::vector<std::uint32_t> polynomial_;
  // exp_ holds two periods and then zeros, where log_[0] points: products need no branch.
  std::vector<std::uint16_t> exp_;
  std::vector<std::uint32_t> log_;
};

}  // namespace fano
