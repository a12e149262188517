# The graphics libraries are opened at run time, so only their headers are needed here.
pkg_check_modules(GRAPHICS REQUIRED librsvg-2.0>=2.52 cairo-pdf>=1.16 cairo-svg gdk-pixbuf-2.0
  pangocairo>=1.50)

fano_library(print)
target_include_directories(fano_print SYSTEM PRIVATE ${GRAPHICS_INCLUDE_DIRS})
target_link_libraries(fano_print PUBLIC fano::core)

set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB data_files CONFIGURE_DEPENDS ${data}/symbols/*.svg ${data}/*.txt)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
set(script ${PROJECT_SOURCE_DIR}/cmake/embed_data.cmake)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DDATA=${data} -DOUTPUT=${embedded} -P ${script}
  DEPENDS ${data_files} ${script}
  VERBATIM)
target_sources(fano_print PRIVATE ${embedded})
