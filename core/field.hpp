// Arithmetic in finite fields of up to 65536 elements, by tables of logarithms.
//
// The nonzero elements of a finite field are the powers of one generator, so a product is found by
// adding two logarithms. A sum uses the same tables, since a + b = a (1 + b/a), and adding 1
// changes only the constant coefficient. Each field is built on its Conway polynomial, a standard
// choice, so that an element has the same number here as in other systems that use it.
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
    // left * (1 + right / left). Adding order_ - 1, a whole period, keeps the index from going
    // below 0. If `right` is 0, the index falls among the zeros of exp_, as it should.
    return multiply(left, plus_one(exp_[log_[right] + (order_ - 1) - log_[left]]));
  }
  /// The element numbered p - 1 is -1.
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
  // Adds 1 to the constant coefficient, which is the last digit in base p, with no carry.
  [[nodiscard]] Element plus_one(Element value) const noexcept {
    return value % prime_ == prime_ - 1 ? value + 1 - prime_ : value + 1;
  }

  std::uint32_t order_ = 0;
  std::uint32_t prime_ = 0;
  std::vector<std::uint32_t> polynomial_;
  // exp_ holds the powers of the generator twice over, so that a sum of two logarithms needs no
  // reduction, and then zeros. log_[0] is the index of the first of those zeros, so that a product
  // with 0 needs no branch.
  std::vector<std::uint16_t> exp_;
  std::vector<std::uint32_t> log_;
};

}  // namespace fano
