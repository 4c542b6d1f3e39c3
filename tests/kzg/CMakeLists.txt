verglas_test(kzg EACH pairing SOURCES kzg_test.cpp LIBRARIES verglas_vectors)
