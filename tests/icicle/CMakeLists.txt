if(NOT TARGET verglas_icicle OR NOT bls12-377 IN_LIST verglas_field_instances)
  return()
endif()
enable_language(C)

add_library(verglas_icicle_oracle STATIC curve_oracle.c)
target_link_libraries(verglas_icicle_oracle PUBLIC verglas_gmp)
target_compile_definitions(verglas_icicle_oracle PUBLIC $<$<BOOL:${verglas_has_cuda}>:WITH_CUDA>)

# It is linked as ICICLE's users link: by the C compiler, with two names and nothing else of ours.
add_executable(test-icicle-binary binary_test.c)
target_link_directories(test-icicle-binary PRIVATE $<TARGET_FILE_DIR:verglas_icicle>)
target_link_libraries(test-icicle-binary PRIVATE verglas_icicle_oracle ingo_curve_bls12_377 ingo_field_bls12_377)
add_dependencies(test-icicle-binary verglas_icicle)
set_target_properties(test-icicle-binary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests
                      LINK_DEPENDS "$<TARGET_FILE:verglas_icicle>;$<TARGET_FILE:verglas>"
                      LINK_FLAGS "${CMAKE_CXX_FLAGS}")
foreach(target verglas_icicle_oracle test-icicle-binary)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
endforeach()

foreach(device cpu cuda)
  add_test(NAME icicle.binary/${device} COMMAND test-icicle-binary)
  set_tests_properties(icicle.binary/${device} PROPERTIES ENVIRONMENT VERGLAS_ICICLE_DEVICE=${device}
                       SKIP_RETURN_CODE 77 LABELS small)
endforeach()

# This one uses all of ICICLE's curves and fields.
if(NOT VERGLAS_FIELDS)
  set(sources algebra_test.cpp hash_test.cpp)
  verglas_test(icicle SOURCES ${sources} LIBRARIES verglas::icicle verglas_icicle_oracle)
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()
