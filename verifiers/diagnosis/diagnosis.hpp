// From the faulty pairs of an invalid structure to the few slips that would explain them. What it
// finds is a likely guess, where a fault is certain.
#pragma once

#include "fano/verifiers/axioms/axioms.hpp"

namespace fano::detail::diagnosis {

/// Fills in the likely causes of an invalid verdict, where a few slips explain most of its faults.
void diagnose(axioms::ExactEvidence& evidence, Verdict& verdict);

}  // namespace fano::detail::diagnosis
