# A project outside Verglas, which links two curves at once. It finds an installed copy, or fetches one.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

set(FIRST_CURVE bn254 CACHE STRING "The namespace of a curve")
set(SECOND_CURVE bls12_381 CACHE STRING "The namespace of another")
set(VERGLAS_URL "" CACHE STRING "A git repository to build Verglas from. Empty for an installed copy")
set(VERGLAS_COMMIT main CACHE STRING "What to check out of it")

if(VERGLAS_URL)
  include(FetchContent)
  FetchContent_Declare(verglas GIT_REPOSITORY ${VERGLAS_URL} GIT_TAG ${VERGLAS_COMMIT})
  FetchContent_MakeAvailable(verglas)
else()
  find_package(verglas 0.1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_compile_definitions(consumer PRIVATE FIRST_CURVE=${FIRST_CURVE} SECOND_CURVE=${SECOND_CURVE})
target_link_libraries(consumer PRIVATE verglas::verglas)
