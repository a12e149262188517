find_package(GTest REQUIRED)
# The system's Python comes first, since that is the one which apt gives Pillow to.
list(APPEND Python3_ROOT_DIR /usr)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)
fano_may_include(core verifiers generators formats print jobs)

set(folders support core verifiers generators formats print jobs fuzz)
list(TRANSFORM folders APPEND /*.cpp)
file(GLOB sources CONFIGURE_DEPENDS ${folders})
if(NOT FANO_PRINT)
  list(FILTER sources EXCLUDE REGEX cairo_test)
endif()
add_executable(fano_tests ${sources})
target_include_directories(fano_tests PRIVATE .)
target_link_libraries(fano_tests PRIVATE fano::jobs fano::numbers fmt::fmt nlohmann_json::nlohmann_json
  GTest::gmock_main)
target_compile_definitions(fano_tests PRIVATE FANO_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/inputs")
fano_configure(fano_tests)
target_precompile_headers(fano_tests PRIVATE <gmock/gmock.h>)
# The tests spend their time in the library, and compile three times as fast unoptimised.
target_compile_options(fano_tests PRIVATE -O0)
gtest_discover_tests(fano_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

# These run the command, as its users do.
file(GLOB scripts CONFIGURE_DEPENDS tools/test_*.py)
if(NOT FANO_PRINT)
  list(FILTER scripts EXCLUDE REGEX "test_(cards|draw)")
endif()
foreach(script IN LISTS scripts)
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FANO=$<TARGET_FILE:fano> TIMEOUT 900)
endforeach()

if(FANO_PYTHON)
  file(GLOB scripts CONFIGURE_DEPENDS python/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME python_${name} COMMAND Python3::Interpreter -B ${script})
    set_tests_properties(python_${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
      "FANO=$<TARGET_FILE:fano>;PYTHONPATH=${PROJECT_BINARY_DIR}/python:${CMAKE_CURRENT_SOURCE_DIR}/tools")
  endforeach()
endif()

add_subdirectory(example)

add_executable(fano_in_memory benchmarks/in_memory.cpp)
target_link_libraries(fano_in_memory PRIVATE fano::generators fmt::fmt)
fano_configure(fano_in_memory)
add_executable(fano_plain_hourglass benchmarks/plain_hourglass.cpp)
fano_configure(fano_plain_hourglass)
