// Guesses the few mistakes behind the many faulty pairs of an invalid structure. One wrong symbol
// on a card spoils its pairs with many other cards, and the user wants to hear of the symbol. A
// cause is a likely guess, where a fault is certain, and it never changes the verdict.
#pragma once

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::diagnosis {

/// Fills in the likely causes of an invalid verdict, where a few slips explain most of its faults.
void diagnose(axioms::ExactEvidence& evidence, Verdict& verdict);

}  // namespace fano::detail::diagnosis
