find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)
add_library(verglas_gmp INTERFACE)
target_include_directories(verglas_gmp SYSTEM INTERFACE ${GMP_INCLUDE_DIR})
target_link_libraries(verglas_gmp INTERFACE ${GMPXX_LIBRARY} ${GMP_LIBRARY})

verglas_test(field
  SOURCES encoding_test.cpp engine_test.cpp extension_test.cpp field_test.cpp oracle.cpp small_field_test.cpp
          uint_test.cpp
  PORTABLE operators.cpp small_operators.cpp
  LIBRARIES verglas_field_oracle)
# Unrolling every engine at every width takes a minute. operators.cpp tests the optimised code.
set_source_files_properties(engine_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
