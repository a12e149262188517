fano_may_include(core verifiers generators formats print jobs)
fano_optimise_lightly()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT EMSCRIPTEN)
  # Only so that the native compiler and clang-tidy see it too.
  add_library(fano_engine OBJECT ${sources})
  set_target_properties(fano_engine PROPERTIES UNITY_BUILD ${FANO_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(fano_engine PRIVATE fano::core fmt::fmt nlohmann_json::nlohmann_json)
  fano_configure(fano_engine)
  target_compile_options(fano_engine PRIVATE -O0 -fno-sanitize=all)
  return()
endif()

set(documents ${PROJECT_SOURCE_DIR}/formats/documents)
fano_library(engine . ${documents})
target_link_libraries(fano_engine PRIVATE fano::portable_jobs fano::print fano::photos pugixml::pugixml
  nlohmann_json::nlohmann_json)
set_source_files_properties(face_detector.cpp PROPERTIES COMPILE_OPTIONS -O3)

add_executable(engine ${PROJECT_SOURCE_DIR}/core/version.hpp)
target_link_libraries(engine PRIVATE fano_engine)
set_target_properties(engine PROPERTIES LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
# Above -O1, linking needs a newer wasm-opt than conda-forge's package comes with.
target_link_options(engine PRIVATE -O1 -Wl,--strip-all -Wno-version-check --no-entry
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js -sMODULARIZE -sENVIRONMENT=worker
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=_fano_call -sEXPORTED_RUNTIME_METHODS=HEAPU8
  -sINCOMING_MODULE_JS_API=instantiateWasm)
