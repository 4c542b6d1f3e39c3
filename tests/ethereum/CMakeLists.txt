if(bls12-381 IN_LIST verglas_field_instances)
  find_package(yaml-cpp REQUIRED)
  verglas_test(ethereum SOURCES ethereum_test.cpp reference_test.cpp LIBRARIES verglas_vectors ${YAML_CPP_LIBRARIES})
endif()
