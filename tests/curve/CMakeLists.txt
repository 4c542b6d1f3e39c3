verglas_test(curve SOURCES curve_test.cpp PORTABLE operations.cpp)
# The textbook needs no speed. operations.cpp tests the optimised code.
set_source_files_properties(curve_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
