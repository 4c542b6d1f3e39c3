# A project of its own, so that Verglas's compiler flags do not reach a rival.
# SPPARK_MANIFEST and BLST_MANIFEST locate the two crates, as `cargo metadata` gives them.
cmake_minimum_required(VERSION 3.25.2)
project(sppark_runner LANGUAGES C CXX ASM CUDA)
set(CMAKE_CUDA_STANDARD 17)
cmake_path(GET SPPARK_MANIFEST PARENT_PATH sppark_crate)
cmake_path(GET BLST_MANIFEST PARENT_PATH blst_crate)

# sppark's host arithmetic.
add_library(blst STATIC "${blst_crate}/blst/src/server.c" "${blst_crate}/blst/build/assembly.S")
target_include_directories(blst SYSTEM PUBLIC "${blst_crate}/blst/src")
target_compile_definitions(blst PUBLIC __ADX__)
target_compile_options(blst PRIVATE -fno-builtin -mno-avx)

set(gpu_list "${sppark_crate}/sppark/util/all_gpus.cpp")
set_source_files_properties("${gpu_list}" PROPERTIES LANGUAGE CUDA)

add_custom_target(sppark-runner)

function(add_runner curve feature fields_header)
  set(runner sppark-runner-${curve})
  add_executable(${runner} runner.cu "${gpu_list}")
  target_include_directories(${runner} SYSTEM PRIVATE "${sppark_crate}/sppark")
  target_compile_definitions(${runner} PRIVATE ${feature} CURVE="${curve}" SPPARK_FIELDS_HEADER="${fields_header}"
                                               TAKE_RESPONSIBILITY_FOR_ERROR_MESSAGE)
  target_link_libraries(${runner} PRIVATE blst)
  add_dependencies(sppark-runner ${runner})
  install(TARGETS ${runner} DESTINATION . COMPONENT rivals)
endfunction()

add_runner(bn254 FEATURE_BN254 ff/alt_bn128-fp2.hpp)
add_runner(bls12-381 FEATURE_BLS12_381 ff/bls12-381-fp2.hpp)
