# Inputs with known answers, on the public API alone: shared by the tests, the benchmarks and the demo.
add_library(verglas_testkit INTERFACE)
target_include_directories(verglas_testkit INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(verglas_testkit INTERFACE verglas::verglas)
