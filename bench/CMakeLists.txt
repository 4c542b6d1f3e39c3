find_package(benchmark REQUIRED)
find_package(CLI11 REQUIRED)

add_executable(verglas-bench main.cpp msm_cases.cpp)
target_link_libraries(verglas-bench PRIVATE verglas_testkit benchmark::benchmark CLI11::CLI11)

add_subdirectory(rivals)
