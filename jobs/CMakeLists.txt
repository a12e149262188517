fano_library(jobs)
target_link_libraries(fano_jobs PUBLIC fano::core fano::verifiers fano::generators fano::formats
  PRIVATE nlohmann_json::nlohmann_json)
if(FANO_PRINT)
  target_link_libraries(fano_jobs PRIVATE fano::print)
  target_compile_definitions(fano_jobs PRIVATE FANO_PRINT)
endif()
