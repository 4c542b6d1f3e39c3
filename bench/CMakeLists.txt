find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

add_executable(verglas-bench main.cpp msm_cases.cpp)
target_link_libraries(verglas-bench PRIVATE verglas_testkit benchmark::benchmark CLI11::CLI11)

# It calls for_each.
target_sources(verglas-bench PRIVATE field_cases.cpp)
if(verglas_has_cuda)
  set_source_files_properties(field_cases.cpp PROPERTIES LANGUAGE CUDA)
  target_link_libraries(verglas-bench PRIVATE CUDA::cudart_static)
endif()

add_subdirectory(rivals)
