find_package(CLI11 REQUIRED)

add_executable(verglas_cli main.cpp demo.cpp devices.cpp hash.cpp msm.cpp ntt.cpp table.cpp)
target_link_libraries(verglas_cli PRIVATE verglas_testkit CLI11::CLI11)
set_target_properties(verglas_cli PROPERTIES OUTPUT_NAME verglas)
install(TARGETS verglas_cli)
