#pragma once

#include "fano/generators/completion/detail/cover_search.hpp"
#include "fano/generators/completion/detail/placing_order.hpp"

namespace fano::detail::completion {

/// Lays the cards of a deck on lines of a given plane, whose other lines then complete it.
class Embedding {
 public:
  /// `deck` is valid and uses each of its symbols; `plane` has its order.
  Embedding(const Design& deck, Design plane, Effort& effort);

  /// Tries every way, with the first four cards on lines drawn at random. All such frames of a
  /// Desarguesian plane are alike, so there this finds every completion, up to the order of the
  /// symbols that one card has to itself. False if the visitor stopped it.
  bool run(const std::vector<Placing>& order, Random& random, const CompletionVisitor& visit);

 private:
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
  std::vector<bool> is_taken_;
  std::vector<std::uint32_t> cards_on_;    // for each point
  std::vector<std::uint32_t> first_turn_;  // of the first of those
  std::vector<Point> point_of_;            // for each symbol
  std::vector<Point> crossing_;            // for each turn; scratch
};

}  // namespace fano::detail::completion
