find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

set(kzg without_kzg.cpp)
if(bls12-381 IN_LIST verglas_field_instances)
  set(kzg kzg.cpp)
endif()
add_executable(verglas_cli main.cpp demo.cpp devices.cpp groth16.cpp hash.cpp ${kzg} msm.cpp ntt.cpp selftest.cpp
                           staged_file.cpp table.cpp)
target_link_libraries(verglas_cli PRIVATE verglas_trials CLI11::CLI11 nlohmann_json::nlohmann_json)
# Their time goes to the library, so optimising them further would only lengthen the build.
set_source_files_properties(main.cpp demo.cpp groth16.cpp hash.cpp kzg.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
set_target_properties(verglas_cli PROPERTIES OUTPUT_NAME verglas)
install(TARGETS verglas_cli)
