// The search for completions inside one given plane. embedding.cpp explains it.
#pragma once

#include "fano/generators/completion/detail/cover_search.hpp"
#include "fano/generators/completion/detail/placing_order.hpp"

namespace fano::detail::completion {

/// Lays the cards of a deck on lines of a given plane, whose other lines then complete it.
class Embedding {
 public:
  /// `deck` is valid and uses each of its symbols; `plane` has its order.
  Embedding(const Design& deck, Design plane, Effort& effort);

  /// Lays the first cards, the frame of frame_size(), on lines drawn at random, and tries every way
  /// to lay the rest. Returns false if the visitor stopped it.
  ///
  /// The collineations of a Desarguesian plane map any frame to any other. So there one run finds
  /// every completion, up to the order of the symbols that one card has to itself. In another
  /// plane, a different frame may give different completions.
  bool run(const std::vector<Placing>& order, Random& random, const CompletionVisitor& visit);

 private:
  // One turn's place among its candidate lines. It goes round them from a random start.
  struct Cursor {
    std::uint64_t start = 0;
    std::uint64_t tried = 0;
    std::uint32_t line = 0;
  };

  [[nodiscard]] std::uint32_t join(Point left, Point right) const;
  [[nodiscard]] bool fits(const Placing& placing, std::uint32_t line) const;
  bool advance(const Placing& placing, Cursor& cursor);
  void lay(const Placing& placing, std::uint32_t line, std::uint32_t turn);
  void lift(std::uint32_t line);
  [[nodiscard]] Cards other_lines(const std::vector<Placing>& order,
                                  const std::vector<Cursor>& cursors) const;

  const Design* deck_;
  Design plane_;
  Design lines_on_;
  Effort* effort_;
  std::vector<bool> is_taken_;             // for each line, whether a card lies on it
  std::vector<std::uint32_t> cards_on_;    // for each point, how many cards lie on it
  std::vector<std::uint32_t> first_turn_;  // for each point, the turn of the first of those
  std::vector<Point> point_of_;            // for each symbol that is fixed, its point
  std::vector<Point> crossing_;  // for each earlier turn, where the newest line crosses its line
};

}  // namespace fano::detail::completion
