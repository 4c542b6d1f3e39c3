verglas_test(vector EACH field SOURCES vector_test.cpp)
