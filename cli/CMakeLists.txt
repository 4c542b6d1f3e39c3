find_package(CLI11 REQUIRED)

add_executable(verglas_cli main.cpp demo.cpp devices.cpp hash.cpp msm.cpp ntt.cpp table.cpp)
target_link_libraries(verglas_cli PRIVATE verglas_testkit CLI11::CLI11)
# Their time goes to the library, so optimising them further would only lengthen the build.
set_source_files_properties(main.cpp demo.cpp hash.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_target_properties(verglas_cli PROPERTIES OUTPUT_NAME verglas)
install(TARGETS verglas_cli)
