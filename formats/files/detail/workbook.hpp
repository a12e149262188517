#pragma once

#include <functional>

#include "fano/formats/text/text.hpp"

namespace fano::detail {

/// If `packed` is an xlsx workbook, calls `visit` with each visible sheet that has content, as CSV
/// whose lines are the sheet's rows, and returns true. Throws Error for another office document.
bool for_each_sheet(Input& packed, const std::function<void(Input& sheet)>& visit);

}  // namespace fano::detail
