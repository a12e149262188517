find_package(CLI11 REQUIRED)
fano_may_include(core verifiers formats jobs)
fano_optimise_lightly()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fano ${sources})
set_target_properties(fano PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  UNITY_BUILD ${FANO_UNITY} UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(fano PRIVATE fano::verbs fano::system_jobs fano_cairo_loader CLI11::CLI11 fmt::fmt)
fano_configure(fano)
if(FANO_PRINT)
  add_dependencies(fano fano_cairo_module)
endif()
