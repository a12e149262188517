// A spreadsheet stores dates, times and percentages as plain numbers, each with a format code such
// as "h:mm" (ECMA-376, part 1, 18.8.31). A symbol is what the sheet shows.
#pragma once

#include <string>
#include <string_view>

namespace fano::detail::documents {

/// With the 15 digits that a spreadsheet keeps, and no zeros after the last of them.
[[nodiscard]] std::string general_number(double value);

/// The code that a workbook means by one of the numbers that it need not define. It is empty for
/// the general format.
[[nodiscard]] std::string_view built_in_format(unsigned id);

/// In English. Where the code would show nothing, has a condition, or is none that we follow, this
/// is general_number(). `from_1904` says that the workbook counts its days from that year.
[[nodiscard]] std::string formatted_number(double value, std::string_view code, bool from_1904);

}  // namespace fano::detail::documents
