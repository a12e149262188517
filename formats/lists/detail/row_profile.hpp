#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "fano/formats/brackets/brackets.hpp"

namespace fano::detail {

/// The size and symbols of some rows, for telling whether anything else in the file belongs with
/// them. It knows nothing of whether they are a valid deck.
class RowProfile {
 public:
  enum class Kind : std::uint8_t { numbers, strings, words };
  struct Shape {
    std::size_t size = 0;
    Kind kind = Kind::words;

    auto operator<=>(const Shape&) const = default;
  };

  RowProfile(const Brackets& text, const std::vector<Brackets::Run>& rows);

  [[nodiscard]] static Shape shape_of(const Brackets& text, Brackets::Run row);

  [[nodiscard]] Shape shape() const { return shape_; }
  /// A list could be a card if it has their shape or one of their symbols, but not all symbols.
  [[nodiscard]] bool could_hold(Brackets::Run row) const;
  /// Whether a line with no brackets ends in two or more symbols, and in no more other words.
  [[nodiscard]] bool could_be_listed_in(Brackets::Run line) const;
  /// Whether a string or a comment, or the part of it in brackets, could be a card.
  [[nodiscard]] bool could_be_written_in(std::string_view text) const;

  [[nodiscard]] bool shares_with(const RowProfile& other) const;
  [[nodiscard]] bool is_partition() const { return rows_ > 1 && symbols_.size() == entries_; }
  /// Too little to be meant as a deck: variables, in fewer than three rows.
  [[nodiscard]] bool is_mere_code() const;
  /// A legend, measurements, or a table that has nothing to do with `deck`.
  [[nodiscard]] bool is_other_data_than(const RowProfile& deck) const;
  /// Cards of one size with symbols in common, that together make less than one and a half decks.
  [[nodiscard]] bool fits_in_one_deck_with(const RowProfile& other) const;
  [[nodiscard]] std::pair<bool, std::size_t> likeness_to_a_deck() const;

  void add_symbols_of(const RowProfile& other);

  bool operator==(const RowProfile&) const = default;

 private:
  [[nodiscard]] bool lists_the_symbols(std::size_t shared) const;
  [[nodiscard]] bool could_be_split_from(std::string_view text, std::string_view separators) const;

  const Brackets* text_;
  std::uint32_t first_token_ = 0;
  std::size_t rows_ = 0;
  std::size_t entries_ = 0;
  Shape shape_;  // the commonest
  bool has_fractions_ = false;
  bool is_legend_ = true;  // each row is a number and a string
  std::unordered_set<std::string> symbols_;
};

}  // namespace fano::detail
