// The three things that are known about the orders of planes: a prime power has one, the
// Bruck-Ryser theorem rules some orders out, and there is none of order 10.
#include <algorithm>

#include "fano/core/arithmetic/arithmetic.hpp"
#include "fano/core/messages/messages.hpp"
#include "fano/verifiers/existence.hpp"

namespace fano {
namespace {

// By the theorem of Fermat and Euler, a number is a sum of two squares exactly when each prime of
// the form 4n + 3 divides it an even number of times.
bool is_sum_of_two_squares(std::uint32_t number) {
  return std::ranges::none_of(detail::factorise(number), [](detail::PrimePower factor) {
    return factor.prime % 4 == 3 && factor.exponent % 2 == 1;
  });
}

}  // namespace

Existence plane_exists(std::uint32_t order) {
  if (order < 2) {
    detail::refuse_usage(Message("expected an order of at least 2, found {found}", order));
  }
  if (detail::as_prime_power(order)) {
    return {true, {"{order} is a prime power, so the field GF({order}) gives a plane", order}};
  }
  if ((order % 4 == 1 || order % 4 == 2) && !is_sum_of_two_squares(order)) {
    return {false,
            {"no plane of order {order} exists: by the Bruck-Ryser theorem an order that is 1 or 2 "
             "modulo 4 is a sum of two squares, and {order} is not",
             order}};
  }
  if (order == 10) {
    return {false,
            "no plane of order 10 exists: Lam, Thiel and Swiercz proved that by an exhaustive "
            "computer search in 1989"};
  }
  return {std::nullopt,
          {"whether a plane of order {order} exists is an open problem: {order} is not a prime "
           "power, as the order of every known plane is, and no theorem rules it out",
           order}};
}

}  // namespace fano
