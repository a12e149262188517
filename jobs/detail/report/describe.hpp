#pragma once

#include "fano/formats/detail/structure.hpp"
#include "fano/jobs/verify.hpp"

namespace fano::detail {

/// Puts the report's verdict into words: its summary, findings and warnings.
void describe(const Structure& structure, const VerifyOptions& options, VerifyReport& report);

}  // namespace fano::detail
