verglas_test(polynomial
  SOURCES arithmetic_test.cpp evaluation_test.cpp operations.cpp usage_test.cpp
  LIBRARIES verglas_array_laws)
# It only forwards calls, once for each field.
set_source_files_properties(operations.cpp PROPERTIES COMPILE_OPTIONS -O0)
