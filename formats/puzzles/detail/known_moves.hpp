// A long list says the same few things over and over. So a line, or an item with what comes before
// it, is looked up by its bytes if it was one move and left the readers as it found them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

#include "fano/formats/puzzles/detail/move_tokens.hpp"

namespace fano::detail::hanoi {

struct KnownMove {
  /// `context` changes with whatever changes the meaning of the bytes.
  std::uint64_t context = 0, hash = 0;
  std::string bytes{};
  /// Its line counts from where the bytes start.
  WrittenMove move{};
  std::uint64_t lines = 0, filled_lines = 0;

  [[nodiscard]] bool is(std::string_view piece, std::uint64_t its_hash,
                        std::uint64_t its_context) const {
    return context == its_context && hash == its_hash && bytes.size() == piece.size() &&
           (piece.size() <= 8 || bytes == piece);
  }
};

class KnownMoves {
 public:
  /// No two pieces of one length up to 8 have the same. It reads whole words, past the piece's end.
  [[nodiscard]] static std::uint64_t hash_of(std::string_view piece) {
    std::uint64_t hash = 0;
    for (std::size_t at = 0; at < piece.size(); at += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, &piece[at], 8);
      if (piece.size() - at < 8) word <<= 64 - 8 * (piece.size() - at);
      hash = (hash ^ word ^ word >> 29) * 0x9e3779b97f4a7c15;
    }
    return hash;
  }

  [[nodiscard]] KnownMove& operator[](std::uint64_t hash) { return moves_[hash >> 52]; }

 private:
  std::vector<KnownMove> moves_ = std::vector<KnownMove>(1 << 12);
};

/// A line with 0 in place of its first number, since numbered lines differ in nothing else.
class UnnumberedLine {
 public:
  /// `line` has at most MoveTokens::margin bytes.
  explicit UnnumberedLine(std::string_view line) {
    constexpr std::size_t most_digits = 8;
    constexpr std::uint32_t least = 100;  // no peg has such a number
    std::size_t start = 0;
    while (start < line.size() && !is_digit(line[start])) ++start;
    std::size_t end = start;
    for (; end < line.size() && is_digit(line[end]); ++end)
      number_ = 10 * number_ + (line[end] - '0');
    if (end - start > most_digits || number_ < least) return;
    line.copy(bytes_.data(), start);
    bytes_[start] = '0';
    size_ = start + 1 + line.copy(&bytes_[start + 1], line.size(), end);
  }

  /// Empty if the number is too small or too large to count the moves.
  [[nodiscard]] std::string_view text() const { return {bytes_.data(), size_}; }

  /// Whether the move that the line was read as has no more use for the number than as a label.
  [[nodiscard]] bool only_labels(const WrittenMove& move) const {
    const bool has_label = move.disc.kind == Place::Kind::peg_number;
    const std::array places{move.from, move.to, move.from_below, move.to_below};
    return size_ > 0 && has_label == (move.disc.value == number_) &&
           std::ranges::count(places, number_, &Place::value) == 0;
  }

  [[nodiscard]] WrittenMove labelled(WrittenMove move) const {
    if (move.disc.kind == Place::Kind::peg_number) move.disc.value = number_;
    return move;
  }

 private:
  std::array<char, MoveTokens::margin + 8> bytes_{};
  std::size_t size_ = 0;
  std::uint32_t number_ = 0;
};

}  // namespace fano::detail::hanoi
