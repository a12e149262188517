// The general linear group as tables, so that the search for spreads can treat a matrix as a small
// number. A map is determined by its images of the unit vectors. Those are the digits of its
// "code", so a product or a difference takes a few look-ups for each unit vector.
#pragma once

#include "fano/core/field.hpp"
#include "fano/core/groups/groups.hpp"

namespace fano::detail::spreads {

/// The invertible linear maps of GF(q) over its prime field, with their conjugacy classes.
class LinearGroup {
 public:
  /// A map is given by its index. The identity is 0.
  using Map = std::uint16_t;
  static constexpr Map singular = 0xffff;

  explicit LinearGroup(std::uint32_t order);

  [[nodiscard]] const Field& field() const { return field_; }
  [[nodiscard]] std::size_t size() const { return inverses_.size(); }
  /// The map's image of every vector.
  [[nodiscard]] std::span<const Element> images(Map map) const { return {&images_[map * q_], q_}; }
  [[nodiscard]] Map inverse(Map map) const { return inverses_[map]; }
  /// First `right`, and then `left`.
  [[nodiscard]] Map times(Map left, Map right) const {
    return taking([&](std::size_t unit) { return images(left)[images(right)[unit]]; });
  }
  /// The difference of two maps, which may be `singular`.
  [[nodiscard]] Map minus(Map left, Map right) const {
    return taking([&](std::size_t unit) {
      return differences_[images(left)[unit] * q_ + images(right)[unit]];
    });
  }
  [[nodiscard]] Map conjugate(Map map, Map by) const { return times(by, times(map, inverse(by))); }

  /// The least of its conjugates, and a map that conjugates it to that.
  [[nodiscard]] Map least(Map map) const { return least_[map]; }
  [[nodiscard]] Map to_least(Map map) const { return to_least_[map]; }
  /// The maps that commute with one that is the least of its class.
  [[nodiscard]] const std::vector<Map>& centraliser(Map least) const {
    return centralisers_[least];
  }

 private:
  // The map that takes each unit vector u to image_of(u), or `singular`.
  template <typename Image>
  [[nodiscard]] Map taking(Image image_of) const {
    std::size_t code = 0;
    for (const Element unit : units_) code = code * q_ + image_of(unit);
    return by_code_[code];
  }

  void add_if_invertible(std::size_t code);

  Field field_;
  std::size_t q_;
  Elements units_, differences_, images_;
  std::vector<Map> by_code_, inverses_, least_, to_least_;
  std::vector<std::vector<Map>> centralisers_;
};

}  // namespace fano::detail::spreads
