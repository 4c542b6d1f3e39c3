verglas_test(vector EACH wide SOURCES vector_test.cpp)
