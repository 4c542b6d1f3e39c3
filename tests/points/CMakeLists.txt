if(NOT verglas_group_instances)
  return()
endif()

verglas_test(points
  SOURCES compression_test.cpp convert_test.cpp curve_oracle.cpp ecntt_test.cpp groups.cpp membership_test.cpp
          multiply_test.cpp subject.cpp
  LIBRARIES verglas_field_oracle)
# It only passes arguments on.
set_source_files_properties(groups.cpp PROPERTIES COMPILE_OPTIONS -O0)

if(bn254 IN_LIST verglas_field_instances)
  target_sources(test-points PRIVATE interface_test.cpp)
  verglas_test(points-large SOURCES large_test.cpp LABEL large)
endif()
