# The graphics libraries are opened at run time, so only their headers are needed here.
pkg_check_modules(GRAPHICS REQUIRED librsvg-2.0>=2.52 cairo-pdf>=1.16 gdk-pixbuf-2.0)

fano_library(print)
target_include_directories(fano_print SYSTEM PRIVATE ${GRAPHICS_INCLUDE_DIRS})
target_link_libraries(fano_print PUBLIC fano::core)

file(GLOB artwork CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/symbols/*.svg)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/artwork.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/data/symbols -DOUTPUT=${embedded}
    -P ${PROJECT_SOURCE_DIR}/cmake/embed_artwork.cmake
  DEPENDS ${artwork} ${PROJECT_SOURCE_DIR}/cmake/embed_artwork.cmake
  VERBATIM)
target_sources(fano_print PRIVATE ${embedded})
