find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

add_executable(verglas-bench main.cpp msm_cases.cpp prover_cases.cpp)
# Their time goes to the library, so optimising them further would only lengthen the build.
set_source_files_properties(main.cpp msm_cases.cpp prover_cases.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
target_link_libraries(verglas-bench PRIVATE verglas_testkit benchmark::benchmark CLI11::CLI11)

# It calls for_each.
target_sources(verglas-bench PRIVATE field_cases.cpp)
if(verglas_has_cuda)
  set_source_files_properties(field_cases.cpp PROPERTIES LANGUAGE CUDA)
  target_link_libraries(verglas-bench PRIVATE CUDA::cudart_static)
endif()

add_subdirectory(rivals)
