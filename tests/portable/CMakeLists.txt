# Links all of every portable library into one program, which must then need nothing of the system.
fano_may_include(core verifiers generators formats print jobs)
get_property(libraries GLOBAL PROPERTY FANO_LIBRARIES)
add_executable(fano_portable main.cpp)
target_link_libraries(fano_portable PRIVATE -Wl,--whole-archive ${libraries} -Wl,--no-whole-archive)
fano_configure(fano_portable)

add_test(NAME portable_jobs COMMAND fano_portable)
add_test(NAME portable_symbols
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DPROGRAM=$<TARGET_FILE:fano_portable>
    -P ${CMAKE_CURRENT_SOURCE_DIR}/symbols.cmake)
