find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

# Each further argument is a class in the script.
function(verglas_command_tests script)
  foreach(suite IN LISTS ARGN)
    add_test(NAME cli.${suite} COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${suite}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(cli.${suite} PROPERTIES ENVIRONMENT VERGLAS_COMMAND=$<TARGET_FILE:verglas_cli>)
  endforeach()
endfunction()

verglas_command_tests(cli_test.py Command Msm Ntt)
verglas_command_tests(hash_test.py Hash Merkle)
verglas_command_tests(kzg_test.py Kzg)
verglas_command_tests(groth16_test.py Groth16)
