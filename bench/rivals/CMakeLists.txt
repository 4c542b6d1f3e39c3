# Verglas's side of the comparison. compare.py builds it, and the rivals.
add_executable(verglas-runner EXCLUDE_FROM_ALL verglas_runner.cpp)
target_link_libraries(verglas-runner PRIVATE verglas_testkit)
install(TARGETS verglas-runner DESTINATION . COMPONENT rivals EXCLUDE_FROM_ALL)
