#pragma once

#include "fano/verifiers/detail/exact_evidence.hpp"

namespace fano::detail {

/// Fills in the likely causes of an invalid verdict, where a few slips explain most of its faults.
void diagnose(ExactEvidence& evidence, Verdict& verdict);

}  // namespace fano::detail
