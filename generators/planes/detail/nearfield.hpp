// Finite nearfields, from which the nearfield planes and the Hughes planes are built. A nearfield
// is like a field, but its product need not commute, and only one distributive law holds.
#pragma once

#include <functional>

#include "fano/core/field.hpp"
#include "fano/core/message.hpp"
#include "fano/core/recipe.hpp"

namespace fano::detail::planes {

/// It has a field's elements and addition. Its product makes the elements other than 0 a group, and
/// is additive in the right factor.
class Nearfield {
 public:
  using Product = std::function<Point(const Field& field, Point left, Point right)>;

  /// Dickson's nearfield of order q^dimension. The two must suit, as is_dickson_pair() says.
  [[nodiscard]] static Nearfield dickson(std::uint64_t order, std::uint32_t dimension);
  /// The exceptional nearfield of the recipe's size and variant, which must exist.
  [[nodiscard]] static Nearfield exceptional(const Recipe& recipe);

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] const Product& product() const { return product_; }
  [[nodiscard]] Point times(Point left, Point right) const { return product_(field_, left, right); }
  [[nodiscard]] Point inverse(Point element) const { return inverses_[element]; }

 private:
  Nearfield(Field field, Product product);

  Field field_;
  Product product_;
  std::vector<Point> inverses_;
};

/// Whether the order is q^n, for n = `dimension`, where every prime factor of n divides q - 1, and
/// 4 divides q - 1 if it divides n.
[[nodiscard]] bool is_dickson_pair(std::uint64_t order, std::uint32_t dimension);

/// The recipe's dimension, or else the least that `suits` its order. It is 0 if that does not suit,
/// or none does.
[[nodiscard]] std::uint32_t dimension_of(const Recipe& recipe,
                                         bool (*suits)(std::uint64_t order,
                                                       std::uint32_t dimension));

[[nodiscard]] Message exceptional_orders();
[[nodiscard]] bool has_exceptional_nearfield(const Recipe& recipe);

/// For each element of the field but 0, the power of the generator that it is.
[[nodiscard]] std::vector<Point> logarithms(const Field& field);

}  // namespace fano::detail::planes
