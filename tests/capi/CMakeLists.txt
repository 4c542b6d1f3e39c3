find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
add_test(NAME capi.exports COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.py
                                   $<TARGET_FILE:verglas_shared> ${PROJECT_SOURCE_DIR}/include/verglas/capi)

if(bn254 IN_LIST verglas_field_instances AND babybear IN_LIST verglas_field_instances)
  verglas_test(capi SOURCES algebra_test.cpp conventions_test.cpp hash_test.cpp provers_test.cpp)
endif()
