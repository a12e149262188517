// What theorems say about which designs and decks can exist. Nothing here builds one;
// generators/designs adds what we can construct.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "fano/core/recipe.hpp"
#include "fano/verifiers/existence.hpp"

namespace fano::detail::existence {

struct DesignExistence : Existence {
  /// It is unknown to all, and not just to us.
  bool is_open = false;
};

/// What theorems say of a 2-(v,k,lambda) design with 2 <= k < v; constructions are not considered.
[[nodiscard]] DesignExistence design_exists(std::uint32_t v, std::uint32_t k, std::uint32_t lambda);

/// The same for any t from 2 to k, and for simple and resolvable designs. The numbers are below
/// 2^32.
[[nodiscard]] DesignExistence design_exists(const DesignParameters& wanted);

/// How many blocks hold `s` given points, for s up to t. Nothing if that is no whole number, and
/// the largest number where it would overflow.
[[nodiscard]] std::optional<std::uint64_t> blocks_through(const DesignParameters& design,
                                                          std::uint64_t s);

/// What theorems say of so many orthogonal Latin squares.
[[nodiscard]] DesignExistence squares_exist(std::uint32_t order, std::uint64_t squares);

/// The lambda of the complement of an admissible design, with blocks of at least 2 points.
[[nodiscard]] std::uint64_t complement_lambda(std::uint64_t v, std::uint64_t k,
                                              std::uint64_t lambda);

struct DeckBound {
  std::uint64_t cards = 0;
  /// A clause that says why there can be no more.
  std::string reason{};
};

/// Bounds the decks with `per_card` symbols a card, above `shared`, on at most so many symbols.
/// Those with a symbol on every card are left out.
[[nodiscard]] DeckBound most_cards(std::uint64_t per_card, std::uint64_t shared,
                                   std::optional<std::uint64_t> symbols);

}  // namespace fano::detail::existence
