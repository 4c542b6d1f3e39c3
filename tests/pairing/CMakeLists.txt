if(verglas_pairing_instances)
  verglas_test(pairing SOURCES pairing_test.cpp LIBRARIES verglas_vectors)
endif()
