# Fails if PROGRAM takes anything from another library that is not listed here.
cmake_minimum_required(VERSION 3.22)
set(allowed
  # C++, less its files and threads, which are sorted out below.
  "^(_Z|__cxa_|__gxx_|_Unwind_|_ITM_|__gmon_|__libc_s|__stack_chk_|__assert_fail$|__[a-z]+[dt][if][23]?$)"
  "^(utf8proc_|mem(chr|cmp|cpy|move|set)$|str(chr|cmp|len|tod|tou?ll)$|(m|re)alloc$|free$|abort$|__errno_location$)"
  # Real numbers are read in the built-in "C" locale, which needs no file.
  "^(snprintf|localeconv|newlocale|strtod_l|__tls_get_addr)$"
  "^l?l?(round|ceil|floor|trunc|sqrt|cbrt|exp|log|log2|log10|pow|sin|cos|sincos|atan2|hypot|fmod|remainder)f?$"
  # Whether work fits in memory, the random check's numbers, and the locale's paper.
  "^(sysconf|madvise|getentropy|getenv)$")
list(JOIN allowed "|" allowed)
set(refused "filesystem|fstream|filebuf|St6thread|this_thread|condition_variable|mutex|load_file|save_file")

execute_process(COMMAND ${NM} --undefined-only --format=just-symbols ${PROGRAM}
  OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "@[^\n]*" "" listing "${listing}")
string(REGEX MATCHALL "[^\n]+" symbols "${listing}")
if(NOT "getentropy" IN_LIST symbols)
  message(FATAL_ERROR "nm did not list the symbols of ${PROGRAM}")
endif()
foreach(symbol IN LISTS symbols)
  if(NOT symbol MATCHES "${allowed}" OR symbol MATCHES "${refused}")
    message(SEND_ERROR "the portable libraries need ${symbol}")
  endif()
endforeach()
