add_library(verglas_array_laws STATIC arrays.cpp)
target_link_libraries(verglas_array_laws PUBLIC verglas_test_support verglas_field_oracle)

verglas_test(vector
  SOURCES elementwise_test.cpp errors_test.cpp folds_test.cpp operations.cpp permutations_test.cpp
  LIBRARIES verglas_array_laws)
# It only forwards calls, once for each field.
set_source_files_properties(operations.cpp PROPERTIES COMPILE_OPTIONS -O0)
