fano_library(verifiers)
target_link_libraries(fano_verifiers PUBLIC fano::core)
