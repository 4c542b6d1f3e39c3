# Inputs with known answers, on the public API alone: shared by the tests, the benchmarks and the demo.
add_library(verglas_testkit INTERFACE)
target_include_directories(verglas_testkit INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(verglas_testkit INTERFACE verglas::verglas)

# What `verglas selftest` and the differential tests run. Optimising it further would only lengthen the build.
add_library(verglas_trials STATIC EXCLUDE_FROM_ALL trials/fields.cpp trials/groups.cpp trials/hashes.cpp
                                                   trials/provers.cpp trials/trials.cpp)
target_link_libraries(verglas_trials PUBLIC verglas_testkit)
target_compile_options(verglas_trials PRIVATE $<$<CONFIG:Release>:-O1>)
