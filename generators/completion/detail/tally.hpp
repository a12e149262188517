#pragma once

#include <optional>

#include "fano/core/design.hpp"
#include "fano/core/reshape/reshape.hpp"

namespace fano::detail::completion {

/// What the completions of one deck that have been seen so far have in common. Two that differ only
/// in the names of new symbols count as one.
class CompletionTally {
 public:
  /// Symbols from `named` on count as new; the `helpers` that come first among them are ignored.
  CompletionTally(const Design& deck, Point named, Point helpers);

  /// Also takes in those that come from exchanging symbols that one card has to itself.
  void add(const Cards& missing);

  [[nodiscard]] const std::optional<Cards>& first() const { return first_; }
  [[nodiscard]] bool has_several() const { return has_several_; }
  /// Whether no further completion could change anything.
  [[nodiscard]] bool is_settled() const { return has_several_ && common_.empty(); }
  /// Indices into first().
  [[nodiscard]] std::vector<std::uint64_t> common() const;

 private:
  // The cards' named symbols, and for each new symbol the places of its cards among those; sorted.
  using Form = std::pair<Cards, Cards>;

  [[nodiscard]] Card named_part(const Card& card) const;
  [[nodiscard]] Form form_of(const Cards& missing) const;
  void keep_common(const Cards& named_parts);

  Point named_;
  std::vector<std::pair<Point, Point>> twins_;
  Point helpers_;
  std::optional<Cards> first_;
  Form first_form_;
  Cards common_;
  bool has_several_ = false;
};

}  // namespace fano::detail::completion
