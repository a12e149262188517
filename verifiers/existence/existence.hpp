// What theorems say about which designs and decks can exist.
//
// Each answer is yes, no or unknown, with a sentence that names the reason. A "no" comes from
// counting, from a theorem such as Fisher's or Bruck-Ryser-Chowla, or from a published result
// in data/existence.txt. Nothing here builds a design; generators/designs adds what we can
// construct.
#pragma once

#include "fano/core/recipe.hpp"
#include "fano/verifiers/existence.hpp"

namespace fano::detail::existence {

struct DesignExistence : Existence {
  /// True if the question is an open problem, and not merely one that this library cannot answer.
  bool is_open = false;
};

/// What theorems say of a 2-(v,k,lambda) design with 2 <= k < v; constructions are not considered.
[[nodiscard]] DesignExistence design_exists(std::uint32_t v, std::uint32_t k, std::uint32_t lambda);

/// The same for any t from 2 to k, and for simple and resolvable designs. All the parameters must
/// be below 2^32.
[[nodiscard]] DesignExistence design_exists(const DesignParameters& wanted);

/// Why the Bruck-Ryser-Chowla theorem rules out a symmetric 2-(v,k,lambda) design; empty if it does
/// not.
[[nodiscard]] Message bruck_ryser_chowla(std::uint64_t v, std::uint32_t k, std::uint32_t lambda);

/// What data/existence.txt says or implies of a design with these t, v, k and lambda, which
/// counting and the Bruck-Ryser-Chowla theorem must allow. The reason is empty if it says nothing.
[[nodiscard]] DesignExistence from_literature(const DesignParameters& design);

/// How many blocks of the design hold `s` given points, for s up to t. Returns nothing if that, or
/// the count for some larger s, is not a whole number, and 2^64 - 1 if it would overflow.
[[nodiscard]] std::optional<std::uint64_t> blocks_through(const DesignParameters& design,
                                                          std::uint64_t s);

/// The least lambda for which the design's t, v and k give whole numbers of blocks. Every other
/// such lambda is a multiple of it. Returns nothing if it passes 2^32 - 1, or a count passes 2^64
/// - 1.
[[nodiscard]] std::optional<std::uint64_t> least_lambda(const DesignParameters& design);

/// What theorems say of the existence of `squares` mutually orthogonal Latin squares of this order.
[[nodiscard]] DesignExistence squares_exist(std::uint32_t order, std::uint64_t squares);

/// The lambda of the complement of an admissible design, with blocks of at least 2 points.
[[nodiscard]] std::uint64_t complement_lambda(std::uint64_t v, std::uint64_t k,
                                              std::uint64_t lambda);

struct DeckBound {
  std::uint64_t cards = 0;
  /// A clause that says why there can be no more.
  Message reason{};
};

/// An upper bound on the cards of a deck with `per_card` symbols on a card, of which every two
/// cards share `shared`, and with at most `symbols` in all. `per_card` must exceed `shared`. Decks
/// with a symbol on every card are left out, since those can have any number of cards.
[[nodiscard]] DeckBound most_cards(std::uint64_t per_card, std::uint64_t shared,
                                   std::optional<std::uint64_t> symbols);

}  // namespace fano::detail::existence
