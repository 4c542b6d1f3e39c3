# Installs this build into a scratch folder, then builds and runs an outside project against it.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME install.files COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
add_test(NAME install.consumer
         COMMAND ${CMAKE_CTEST_COMMAND}
                 --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/consumer ${CMAKE_CURRENT_BINARY_DIR}/consumer
                 --build-generator ${CMAKE_GENERATOR}
                 --build-options -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
                                 "-DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}"
                 --test-command consumer)
set_tests_properties(install.files PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(install.consumer PROPERTIES FIXTURES_REQUIRED installed)
