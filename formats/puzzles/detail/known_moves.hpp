// A cache from the bytes of a row to its move.
//
// A long list says the same few things over and over: n discs on three pegs have only 6 n different
// moves. So once a "piece", which is a line or an item with what comes before it, has been read as
// one move and nothing else, the next one with the same bytes need not be parsed. A number that
// counts the moves is left out of the key, since numbered lines differ in nothing else.
//
// The same bytes may mean something else after a new header, say. So the reader has a "context"
// number, which it changes at any such line, and an entry holds only for its own context.
#pragma once

#include <cstring>

#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {

class KnownMoves {
 public:
  /// The longest piece that is kept. A piece is read eight bytes at a time, so there must be
  /// readable memory after its end.
  static constexpr std::size_t most_bytes = 160;

  struct Known {
    /// Its line counts from where the piece starts.
    WrittenMove move{};
    /// How many lines end in the piece.
    std::uint64_t lines = 0;
    std::uint64_t context = 0, hash = 0;
    std::string key{};
  };

  /// The entry for the piece in this context, or null.
  [[nodiscard]] const Known* find(std::string_view piece, std::uint64_t context) {
    if (const Known* const known = find_in(plain_, piece, context)) return known;
    const std::uint32_t number = take_number(piece);
    Known* const known = number == 0 ? nullptr : find_in(numbered_, piece, context);
    if (known != nullptr && known->move.disc.kind == Place::Kind::peg_number)
      known->move.disc.value = number;
    return known;
  }

  /// Records the move of a piece. Its first number is left out of the key only if that is none of
  /// the move's pegs, and is not known to be its disc.
  void keep(std::string_view piece, std::uint64_t context, WrittenMove move, std::uint64_t lines) {
    std::string_view key = piece;
    const std::uint32_t number = take_number(key);
    const bool has_label = move.disc.kind == Place::Kind::peg_number;
    const std::array pegs{move.from, move.to, move.from_below, move.to_below};
    const bool only_counts = number != 0 && has_label == (move.disc.value == number) &&
                             std::ranges::count(pegs, number, &Place::value) == 0;
    if (!only_counts) key = piece;
    const std::uint64_t hash = hash_of(key);
    std::vector<Known>& table = only_counts ? numbered_ : plain_;
    const std::size_t index = hash >> (64 - index_bits);
    if (table[index].context == context) std::swap(table[index], table[index ^ 1]);
    table[index] = {move, lines, context, hash, std::string(key)};
  }

 private:
  // The tables are two-way associative: a piece is at its index or beside it, so that two common
  // ones do not keep evicting each other.
  static constexpr unsigned index_bits = 11;

  // For one word the hash is a bijection, so keys of one length up to 8 need no other comparison.
  // The multiplier is 2^64 divided by the golden ratio, as in Fibonacci hashing.
  static std::uint64_t hash_of(std::string_view key) {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < key.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &key[at], 8);
      if (key.size() - at < 8) word <<= 64 - 8 * (key.size() - at);
      hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15;
    }
    return hash;
  }

  static Known* find_in(std::vector<Known>& table, std::string_view key, std::uint64_t context) {
    const std::uint64_t hash = hash_of(key);
    const std::size_t index = hash >> (64 - index_bits);
    const bool is_at_index = table[index].hash == hash && table[index].context == context;
    Known& known = table[is_at_index ? index : index ^ 1];
    const bool is_same = known.context == context && known.hash == hash &&
                         known.key.size() == key.size() && (key.size() <= 8 || known.key == key);
    return is_same ? &known : nullptr;
  }

  // Returns the piece's first number, and points `piece` at a copy with 0 in its place. Returns 0,
  // and changes nothing, if the number is too small or too large to count the moves.
  std::uint32_t take_number(std::string_view& piece) {
    constexpr std::size_t most_digits = 8;
    constexpr std::uint32_t least = 100;  // no peg has such a number
    const std::size_t start = std::ranges::find_if(piece, text::is_digit) - piece.begin();
    std::size_t end = start;
    std::uint32_t number = 0;
    for (; end < piece.size() && text::is_digit(piece[end]); ++end)
      number = 10 * number + (piece[end] - '0');
    if (end - start > most_digits || number < least) return 0;
    piece.copy(key_.data(), start);
    key_[start] = '0';
    piece = {key_.data(), start + 1 + piece.copy(&key_[start + 1], piece.size(), end)};
    return number;
  }

  std::vector<Known> plain_ = std::vector<Known>(1 << index_bits), numbered_ = plain_;
  std::array<char, most_bytes + 8> key_{};
};

}  // namespace fano::detail::hanoi
