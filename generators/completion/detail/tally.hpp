// The record of the completions that the searches have found, which tells when they may stop.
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

  /// Records a completion by its missing cards, each sorted. It also accounts for the completions
  /// that come from this one by exchanging symbols that one card has to itself.
  void add(const Cards& missing);

  [[nodiscard]] const std::optional<Cards>& first() const { return first_; }
  [[nodiscard]] bool has_several() const { return has_several_; }
  /// Whether no further completion could change anything.
  [[nodiscard]] bool is_settled() const { return has_several_ && common_.empty(); }
  /// The cards that all completions so far have, as indices into first(), which must be there.
  [[nodiscard]] std::vector<std::uint64_t> common() const;

 private:
  // A completion without the names of its new symbols. The first list has the named part of each
  // card. The second has, for each new symbol, the places of its cards in the first. Both are
  // sorted.
  using Form = std::pair<Cards, Cards>;

  [[nodiscard]] Card named_part(const Card& card) const;
  [[nodiscard]] Form form_of(const Cards& missing) const;
  void keep_common(const Cards& named_parts);

  Point named_;
  // Pairs of symbols that are on one and the same card, and on no other.
  std::vector<std::pair<Point, Point>> twins_;
  Point helpers_;
  std::optional<Cards> first_;
  Form first_form_;
  // The named parts of the cards that every completion so far has, sorted.
  Cards common_;
  bool has_several_ = false;
};

}  // namespace fano::detail::completion
