# The programs of docs/library.md, built with the installed fano, with -DFANO_URL one that is
# fetched, or as part of fano's own tests.
cmake_minimum_required(VERSION 3.22)
project(example LANGUAGES CXX)
enable_testing()

if(FANO_URL)
  include(FetchContent)
  set(FANO_PRINT OFF CACHE BOOL "")
  FetchContent_Declare(fano GIT_REPOSITORY ${FANO_URL} GIT_TAG ${FANO_TAG})
  FetchContent_MakeAvailable(fano)
elseif(NOT TARGET fano::jobs)
  find_package(fano REQUIRED)
endif()

set(manual ${CMAKE_CURRENT_SOURCE_DIR}/../../docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)

# The program in the manual whose first line is "// NAME.cpp".
function(add_example name library)
  if(NOT text MATCHES "```cpp\n(// ${name}.cpp[^`]*)```")
    message(FATAL_ERROR "${manual} has no ${name}.cpp")
  endif()
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE ${library})
  # The examples show their results with assert().
  target_compile_options(${name} PRIVATE -UNDEBUG -O0)
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

add_example(plane fano::generators)
add_example(deck fano::jobs)
add_example(research fano::jobs)
add_example(files fano::jobs)
