# The crate verglas-plonky2 tests the prover against Plonky2 itself.
if(goldilocks IN_LIST verglas_field_instances)
  verglas_test(plonky2 SOURCES plonky2_test.cpp)
endif()
