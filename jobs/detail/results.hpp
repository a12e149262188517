// What the command needs of formats/, which it does not include itself: Output and format_names().
#pragma once

#include "fano/formats/detail/format_table.hpp"  // IWYU pragma: export
#include "fano/formats/detail/io/output.hpp"     // IWYU pragma: export
