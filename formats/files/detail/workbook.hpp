#pragma once

#include <functional>
#include <string>
#include <vector>

#include "fano/formats/text/text.hpp"

namespace fano::detail {

struct Sheet {
  /// As messages call it.
  std::string name;
  /// CSV whose lines are the sheet's rows, with each cell as it is shown.
  std::string text{};
  std::vector<std::string> warnings{};
  /// The first sheet lists the hidden ones.
  std::vector<SetAside> set_aside{};
};

/// If `packed` is an xlsx workbook, calls `visit` with each visible sheet that has content, and
/// returns true. Throws Error for another office document.
bool for_each_sheet(Input& packed, const std::function<void(const Sheet&)>& visit);

}  // namespace fano::detail
