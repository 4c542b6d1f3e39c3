find_package(GTest REQUIRED)
include(GoogleTest)

# Optimising the tests' own code further would take longer than it saves.
add_compile_options($<$<AND:$<CONFIG:Release>,$<COMPILE_LANGUAGE:CXX>>:-O1>)

add_library(verglas_test_support STATIC support/backends.cpp)
target_include_directories(verglas_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(verglas_test_support PUBLIC verglas_testkit verglas_internals GTest::gtest_main)

add_library(verglas_field_oracle STATIC support/field_oracle.cpp)
target_include_directories(verglas_field_oracle PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(verglas_field_oracle PUBLIC verglas_internals verglas_gmp)

function(verglas_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_link_libraries(test-${name} PRIVATE verglas_test_support ${arg_LIBRARIES})
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  gtest_discover_tests(test-${name} TEST_PREFIX ${name}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS "${arg_LABEL}")
endfunction()

# verglas_test(NAME [EACH KIND ...] SOURCES ... [LANES ...] [PORTABLE ...] [CUDA ...] [LIBRARIES ...]
#              [LABEL large])
# Builds the program test-NAME, or with EACH, test-NAME-INSTANCE for every instance. PORTABLE files call for_each,
# so nvcc compiles them when there is one. CUDA files are left out when there is none.
function(verglas_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL "EACH;SOURCES;LANES;PORTABLE;CUDA;LIBRARIES")
  verglas_append_lane_sources(arg_SOURCES ${arg_LANES})
  list(PREPEND arg_SOURCES ${arg_PORTABLE})
  if(verglas_has_cuda AND (arg_PORTABLE OR arg_CUDA))
    set_source_files_properties(${arg_PORTABLE} PROPERTIES LANGUAGE CUDA)
    list(APPEND arg_SOURCES ${arg_CUDA})
    list(APPEND arg_LIBRARIES CUDA::cudart_static)
  endif()
  if(NOT arg_LABEL)
    set(arg_LABEL small)
  endif()
  set(forwarded SOURCES ${arg_SOURCES} LIBRARIES ${arg_LIBRARIES} LABEL ${arg_LABEL})
  if(NOT arg_EACH)
    verglas_test_program(${name} ${forwarded})
  endif()
  foreach(kind IN LISTS arg_EACH)
    foreach(instance IN LISTS verglas_${kind}_instances)
      verglas_test_program(${name}-${instance} ${forwarded})
      verglas_use_instance(test-${name}-${instance} ${instance})
    endforeach()
  endforeach()
endfunction()

add_subdirectory(field)
add_subdirectory(curve)
add_subdirectory(runtime)
add_subdirectory(conformance)
add_subdirectory(lanes)
add_subdirectory(vector)
add_subdirectory(ntt)
add_subdirectory(msm)
add_subdirectory(poseidon)
add_subdirectory(polynomial)
add_subdirectory(hash)
add_subdirectory(points)

add_subdirectory(capi)
add_subdirectory(icicle)

# These use every curve.
if(NOT VERGLAS_FIELDS)
  add_subdirectory(install)
  if(VERGLAS_TOOLS)
    add_subdirectory(cli)
  endif()
endif()
