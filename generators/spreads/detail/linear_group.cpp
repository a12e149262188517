// Fills the tables by brute force: it tries every matrix, and conjugates the first map of each
// class by every map. That is quick, since the groups have fewer than 2^16 elements.
#include "fano/generators/spreads/detail/linear_group.hpp"

namespace fano::detail::spreads {

LinearGroup::LinearGroup(std::uint32_t order)
    : field_(order), q_(order), by_code_(power(order, field_.degree()), singular) {
  std::size_t identity = 0;
  for (Point unit = 1; unit < order; unit *= field_.characteristic()) {
    units_.push_back(static_cast<Element>(unit));
    identity = identity * q_ + unit;
  }
  for (Point i = 0; i < order * order; ++i)
    differences_.push_back(static_cast<Element>(field_.subtract(i / order, i % order)));
  add_if_invertible(identity);
  for (std::size_t code = 0; code < by_code_.size(); ++code) {
    if (code != identity) add_if_invertible(code);
  }
  for (std::size_t start = 0; start < images_.size(); start += q_) {
    const auto row = std::span(images_).subspan(start, q_);
    inverses_.push_back(
        taking([&](Element unit) { return std::ranges::find(row, unit) - row.begin(); }));
  }
  least_.assign(size(), singular);
  to_least_.resize(size());
  centralisers_.resize(size());
  for (std::size_t first = 0; first < size(); ++first) {
    if (least_[first] != singular) continue;
    for (std::size_t by = 0; by < size(); ++by) {
      const Map other = conjugate(static_cast<Map>(first), static_cast<Map>(by));
      least_[other] = static_cast<Map>(first);
      to_least_[other] = inverses_[by];
      if (other == first) centralisers_[first].push_back(static_cast<Map>(by));
    }
  }
}

// The code has the images of the unit vectors as its digits, the first one highest.
void LinearGroup::add_if_invertible(std::size_t code) {
  // Extend by linearity. Each unit vector multiplies the vectors covered by p, and each new image
  // is an earlier one plus that of the unit vector.
  Elements row{0};
  for (std::size_t place = by_code_.size() / q_; row.size() < q_; place /= q_) {
    const auto image = static_cast<Point>(code / place % q_);
    for (std::size_t i = 0, more = row.size() * (field_.characteristic() - 1); i < more; ++i)
      row.push_back(static_cast<Element>(field_.add(row[i], image)));
  }
  // The map is singular if it takes a second vector to 0.
  if (std::ranges::count(row, 0) > 1) return;
  by_code_[code] = static_cast<Map>(images_.size() / q_);
  images_.insert(images_.end(), row.begin(), row.end());
}

}  // namespace fano::detail::spreads
