cmake_minimum_required(VERSION 3.25.2)
project(verglas VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "MSM, NTT and field arithmetic for zero-knowledge provers, on CUDA and the CPU")

set(VERGLAS_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO for when nvcc is found")
set(VERGLAS_FIELDS "" CACHE STRING "The curves and fields to build, such as bn254;bls12-381. Empty for all")
option(VERGLAS_TOOLS "Build the command, the examples and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(VERGLAS_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/cuda.cmake)
include(cmake/warnings.cmake)
include(cmake/instances.cmake)
include(cmake/catalogue.cmake)
verglas_generate_headers()

add_subdirectory(src)
add_subdirectory(testkit)
if(VERGLAS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
