find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

foreach(suite Command Msm Ntt)
  add_test(NAME cli.${suite} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/cli_test.py ${suite})
  set_tests_properties(cli.${suite} PROPERTIES ENVIRONMENT VERGLAS_COMMAND=$<TARGET_FILE:verglas_cli>)
endforeach()

foreach(suite Hash Merkle)
  add_test(NAME cli.${suite} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/hash_test.py ${suite})
  set_tests_properties(cli.${suite} PROPERTIES ENVIRONMENT VERGLAS_COMMAND=$<TARGET_FILE:verglas_cli>)
endforeach()
