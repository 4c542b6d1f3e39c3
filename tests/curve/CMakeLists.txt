verglas_test(curve SOURCES curve_oracle.cpp curve_test.cpp PORTABLE operations.cpp LIBRARIES verglas_field_oracle)
# Unoptimised code compiles fastest, and is what a user's debug build makes of the arithmetic.
set_source_files_properties(curve_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
