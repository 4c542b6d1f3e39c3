verglas_test(byte-hash SOURCES byte_hash_test.cpp)

# These use the presets of five fields.
set(missing bn254 goldilocks babybear koalabear mersenne31)
list(REMOVE_ITEM missing ${verglas_prime_instances})
if(NOT missing)
  verglas_test(merkle SOURCES sponge_test.cpp ../merkle/merkle_test.cpp ../merkle/ecosystem_test.cpp)
endif()
