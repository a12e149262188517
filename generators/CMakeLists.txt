fano_library(generators)
target_link_libraries(fano_generators PUBLIC fano::core fano::verifiers)
