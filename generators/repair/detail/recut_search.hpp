// The search for the ways to split and join the lines of a deck.
#pragma once

#include <map>

#include "fano/core/threads/threads.hpp"
#include "fano/generators/repair/repair.hpp"

namespace fano::detail::repairs {

/// A deck as it was typed, with what the searches for all sizes of card need to know of it.
struct TypedLines {
  TypedLines(const Design& typed, const LineBreaks& line_breaks, const Copies& copies);

  /// The sizes of card that a repair with so many changes, some of them recuts, could have. It may
  /// name too many, but never too few.
  [[nodiscard]] std::vector<std::size_t> sizes_within(std::uint64_t changes,
                                                      std::uint64_t shared) const;

  /// The changes that the size and the repeats of these symbols force on a card. The range is one
  /// of all the deck's symbols, in the order in which they were typed.
  [[nodiscard]] std::uint64_t forced(std::uint64_t begin, std::uint64_t end,
                                     std::size_t per_card) const;

  const Design* deck;
  const LineBreaks* breaks;
  /// For each typed symbol, one more than the place of its last use before; 0 if it has none.
  std::vector<std::uint64_t> after_last_use;
  /// For each symbol, how often it was typed.
  std::vector<std::uint64_t> uses;
  /// For each line, whether it may be dropped as a copy.
  std::vector<bool> is_copy;
  /// For each size of line, how many lines have it.
  std::map<std::size_t, std::uint64_t> lines_of_size;
  /// The most symbols in a row, across lines, with no more repeats than a recut allows.
  std::uint64_t longest_stretch = 0;
};

/// Lists the ways to recut the lines into cards of about one size.
class RecutSearch {
 public:
  /// A card ends before the typed symbol at `end`. If `halves` is set, that symbol is two names run
  /// together, and the cards on either side of the cut get one each.
  struct Cut {
    std::uint64_t end = 0;
    const LineBreaks::Halves* halves = nullptr;
  };
  /// One possible recut. Its cost includes the changes that are forced on its cards.
  struct Option {
    std::uint64_t first = 0;
    std::uint64_t lines = 0;
    std::vector<Cut> cuts{};
    std::uint64_t cost = 0;
  };
  using Choice = std::vector<const Option*>;

  RecutSearch(const TypedLines& typed, std::size_t per_card, std::uint64_t shared, Effort& effort);

  /// Visits each choice of one or more recuts that could be part of a repair with so many changes.
  /// The visitor returns whether to go on.
  void each(std::uint64_t changes, const std::function<bool(const Choice&)>& visit);

  /// A choice that forces the fewest changes. It may be empty.
  [[nodiscard]] Choice cheapest() const;
  /// The fewest cards that any choice leaves.
  [[nodiscard]] std::uint64_t fewest_cards() const;

  [[nodiscard]] Recutting recuts_of(const Choice& choice) const;

 private:
  // The sums over the cards of a recut that is being built.
  struct Tally {
    std::uint64_t forced = 0;
    std::uint64_t lacking = 0;
    std::uint64_t surplus = 0;
    // Cuts through a name that is a symbol elsewhere too, as 12 is beside 1 and 2.
    std::uint64_t doubtful_cuts = 0;
  };

  void add_options_from(std::uint64_t first, std::uint64_t after_odd);
  void extend(Option& option, std::uint64_t limit, Tally tally);
  void try_cut(Option& option, Cut cut, std::uint64_t limit, Tally tally);
  void add_if_plausible(const Option& option, const Tally& tally);
  [[nodiscard]] std::uint64_t allowance(std::size_t cards) const;
  [[nodiscard]] Card card_between(Cut from, Cut to) const;
  bool choose(std::uint64_t line, std::uint64_t left, Choice& choice,
              const std::function<bool(const Choice&)>& visit);

  const TypedLines* typed_;
  const Design* deck_;
  std::size_t per_card_;
  std::uint64_t shared_;
  Effort* effort_;
  // For each line: the recuts that start there; the changes that it needs if it is left as it is;
  // and the fewest that it and the lines after it need.
  std::vector<std::vector<Option>> options_;
  std::vector<std::uint64_t> forced_;
  std::vector<std::uint64_t> least_from_;
};

}  // namespace fano::detail::repairs
