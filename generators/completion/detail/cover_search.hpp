// The search for completions that assumes nothing about the plane. cover_search.cpp explains it.
#pragma once

#include "fano/generators/completion/completion.hpp"
#include "fano/generators/completion/detail/card_finder.hpp"

namespace fano::detail::completion {

/// Takes the missing cards of one completion, in which new symbols follow the deck's own. Returns
/// whether to go on.
using CompletionVisitor = std::function<bool(const Cards&)>;

/// Finds every completion of a deck, whatever plane it makes.
class CoverSearch {
 public:
  /// How a run ended: every completion was visited, the visitor stopped it, or too many cards fit
  /// to list them.
  enum class End { exhausted, interrupted, too_many_cards };

  /// `deck` is valid, uses each of its symbols, and has none on every card.
  CoverSearch(const Design& deck, Effort& effort);

  /// Visits the completions. If the effort runs out, another call keeps the deductions and starts
  /// the rest again.
  End run(const CompletionVisitor& visit);

  [[nodiscard]] const std::vector<Deduction>& deductions() const { return deductions_; }
  /// Two symbols for which, after the deductions, no card fits.
  [[nodiscard]] std::optional<std::array<Point, 2>> dead_pair() const { return dead_pair_; }

 private:
  // Cards, as open symbols of `finder_`.
  using Choices = std::vector<std::span<const Point>>;

  bool deduce_from(Point open);
  bool deduce();
  [[nodiscard]] std::optional<Choices> scarcest(const Choices& fitting) const;
  [[nodiscard]] Choices compatible(const Choices& fitting, std::span<const Point> card) const;
  bool cover(const Choices& fitting, const CompletionVisitor& visit);
  bool finish(const CompletionVisitor& visit);

  const Design* deck_;
  Effort* effort_;
  std::uint64_t full_size_;
  CardFinder finder_;
  std::vector<Deduction> deductions_;
  bool has_deduced_all_ = false;
  std::optional<std::array<Point, 2>> dead_pair_;
};

}  // namespace fano::detail::completion
