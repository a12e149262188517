fano_layer(MAY_INCLUDE core PUBLIC read_options.hpp)

fano_library(formats audit text xml designs tables brackets lists research)
target_link_libraries(fano_formats PUBLIC fano::core
  PRIVATE pugixml::pugixml PkgConfig::UTF8PROC $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
# The loops that write and read numbers are a few instructions long, and their speed depends on where they lie
# in a cache line. Aligning them keeps edits elsewhere from changing that.
target_compile_options(fano_formats PRIVATE $<$<CXX_COMPILER_ID:GNU>:-falign-loops=64>)
if(FANO_PORTABLE)
  return()
endif()

fano_library(puzzle_formats puzzles)
target_link_libraries(fano_puzzle_formats PUBLIC fano::formats fano::numbers)

pkg_check_modules(FANO_UNPACKING REQUIRED IMPORTED_TARGET GLOBAL libarchive zlib icu-uc)
fano_library(files files documents processes)
target_link_libraries(fano_files PUBLIC fano::formats PRIVATE PkgConfig::FANO_UNPACKING pugixml::pugixml)
