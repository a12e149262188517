# A target for each parser. fuzz_any detects the format, and so also covers archives and encodings.
fano_may_include(core verifiers generators formats print jobs)
add_library(fano_fuzzing STATIC exercise.cpp groups_and_spreads.cpp)
target_link_libraries(fano_fuzzing PUBLIC fano::jobs)
fano_configure(fano_fuzzing)

foreach(format any csv matrix json gap magma xml mtx alist orbiter dimacs graph6
    hanoi hourglass batch pairs project group spread)
  add_executable(fuzz_${format} target.cpp)
  target_compile_definitions(fuzz_${format} PRIVATE FANO_FUZZ_FORMAT="${format}")
  target_link_libraries(fuzz_${format} PRIVATE fano_fuzzing -fsanitize=fuzzer)
  fano_configure(fuzz_${format})
endforeach()
