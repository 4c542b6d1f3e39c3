verglas_test(groth16 EACH pairing SOURCES groth16_test.cpp LIBRARIES verglas_vectors)
