find_package(Threads REQUIRED)

add_library(verglas STATIC)
add_library(verglas::verglas ALIAS verglas)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set_target_properties(verglas PROPERTIES POSITION_INDEPENDENT_CODE ON
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# What the library's own sources, and the tests of its internals, compile against.
add_library(verglas_internals INTERFACE)
target_compile_features(verglas_internals INTERFACE cxx_std_20)
target_include_directories(verglas_internals INTERFACE
                           ${PROJECT_SOURCE_DIR}/include ${verglas_generated}/include ${CMAKE_CURRENT_SOURCE_DIR})

target_compile_features(verglas PUBLIC cxx_std_20)
target_include_directories(verglas PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                          $<BUILD_INTERFACE:${verglas_generated}/include>)
target_link_libraries(verglas PRIVATE Threads::Threads $<BUILD_INTERFACE:verglas_internals>)
if(verglas_has_cuda)
  target_link_libraries(verglas PRIVATE CUDA::cudart_static)
endif()

# verglas_sources([EACH KIND] [CPU ...] [LANES ...] [PORTABLE ...] [CUDA ...] [NO_CUDA ...])
# PORTABLE files call for_each, so nvcc compiles them when there is one. EACH compiles them for every instance
# of a kind in cmake/instances.cmake.
# LANES files are compiled for each LaneTarget.
function(verglas_sources)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" EACH "CPU;LANES;PORTABLE;CUDA;NO_CUDA")
  verglas_append_lane_sources(arg_CPU ${arg_LANES})
  if(verglas_has_cuda)
    set_source_files_properties(${arg_PORTABLE} PROPERTIES LANGUAGE CUDA)
    set(sources ${arg_CUDA} ${arg_PORTABLE} ${arg_CPU})
  else()
    set(sources ${arg_NO_CUDA} ${arg_PORTABLE} ${arg_CPU})
  endif()
  if(NOT arg_EACH)
    target_sources(verglas PRIVATE ${sources})
    return()
  endif()
  foreach(instance IN LISTS verglas_${arg_EACH}_instances)
    set(target verglas_${instance})
    if(NOT TARGET ${target})
      add_library(${target} OBJECT)
      target_link_libraries(${target} PRIVATE verglas_internals)
      verglas_use_instance(${target} ${instance})
      target_sources(verglas PRIVATE $<TARGET_OBJECTS:${target}>)
    endif()
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()

# verglas_fronts([EACH KIND] CPU ...)
# For files that check arguments and hand work on. Optimising them further would only lengthen the build.
function(verglas_fronts)
  verglas_sources(${ARGV})
  cmake_parse_arguments(PARSE_ARGV 0 arg "" EACH CPU)
  set_source_files_properties(${arg_CPU} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endfunction()

verglas_sources(
  CPU runtime/arrays.cpp runtime/batch_pieces.cpp runtime/bytes.cpp runtime/call.cpp runtime/context.cpp
      runtime/context_group.cpp runtime/cpu_queue.cpp runtime/device.cpp runtime/graph.cpp runtime/pieces.cpp
      runtime/shares.cpp runtime/threads.cpp lanes/host.cpp
  PORTABLE runtime/fold.cpp
  CUDA runtime/cuda_capture.cpp runtime/cuda_devices.cu runtime/cuda_memory.cpp runtime/cuda_queue.cpp
       runtime/cuda_stager.cpp
  NO_CUDA runtime/without_cuda.cpp)

verglas_sources(CPU vector/checks.cpp)
verglas_sources(EACH field PORTABLE vector/vector.cpp)
verglas_sources(EACH small CPU vector/packed.cpp)
verglas_sources(EACH word LANES vector/word_kernels.cpp)

verglas_sources(CPU ntt/pieces.cpp)
verglas_fronts(EACH field CPU ntt/ntt.cpp)
verglas_fronts(EACH prime CPU ntt/domain.cpp)
verglas_sources(EACH no_ntt PORTABLE ntt/pairs.cpp)
verglas_sources(EACH wide_ntt CPU ntt/cpu.cpp ntt/cpu/ifma.cpp CUDA ntt/cuda.cu)
verglas_sources(CPU ntt/packed/geometry.cpp ntt/word/plan.cpp)
verglas_sources(EACH word_ntt CPU ntt/packed.cpp LANES ntt/packed/kernel.cpp CUDA ntt/word_cuda.cu)

verglas_sources(CPU polynomial/checks.cpp)
verglas_fronts(EACH field CPU polynomial/polynomial.cpp)

verglas_sources(
  CPU msm/cpu/plan.cpp msm/cuda/plan.cpp
  CUDA msm/cuda/sort.cu)

verglas_sources(EACH group
  CUDA msm/cuda.cu
  CPU msm/msm.cpp msm/cpu.cpp msm/cpu/ifma.cpp)

verglas_sources(
  CPU points/encoding.cpp points/passes.cpp points/point_array.cpp
  PORTABLE points/validation.cpp)
verglas_sources(EACH group PORTABLE points/points.cpp)

verglas_sources(EACH pairing CPU pairing/pairing.cpp)

verglas_sources(
  CPU hash/grind.cpp hash/hash.cpp hash/job.cpp hash/row_feed.cpp hash/sponge.cpp hash/bytes/cpu.cpp
      hash/bytes/hasher.cpp
  LANES hash/bytes/lanes.cpp
  PORTABLE hash/chores.cpp
  CUDA hash/bytes/cuda.cu)
verglas_sources(CPU merkle/builder.cpp merkle/plan.cpp merkle/tree.cpp)

verglas_sources(CPU hash/poseidon/generators.cpp hash/poseidon/shapes.cpp)
verglas_sources(EACH prime CPU hash/poseidon/poseidon.cpp CUDA hash/poseidon/cuda.cu)
verglas_sources(EACH wide CPU hash/poseidon/ifma.cpp)
verglas_sources(EACH word LANES hash/poseidon/lanes.cpp)
# Its time goes to products in assembly, so optimising it further would only double its build.
set_source_files_properties(hash/poseidon/poseidon.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

verglas_fronts(CPU files/container.cpp files/curves.cpp files/mapped_file.cpp files/system_random.cpp
                   kzg/describe_ptau.cpp kzg/ptau_file.cpp groth16/describe_zkey.cpp groth16/files.cpp)
verglas_fronts(EACH pairing CPU kzg/kzg.cpp groth16/groth16.cpp)
verglas_sources(EACH pairing PORTABLE kzg/barycentric.cpp)

if(bls12-381 IN_LIST verglas_field_instances)
  verglas_fronts(CPU ethereum/blobs.cpp ethereum/cell_proofs.cpp ethereum/cell_verifier.cpp ethereum/cells.cpp
                     ethereum/challenges.cpp ethereum/setup.cpp ethereum/setup_text.cpp)
  verglas_sources(PORTABLE ethereum/elements.cpp)
endif()

if(goldilocks IN_LIST verglas_field_instances)
  verglas_fronts(CPU fri/checks.cpp fri/prover.cpp fri/verifier.cpp
                     plonky2/evaluate_gate.cpp plonky2/layout.cpp plonky2/plonk.cpp plonky2/prover.cpp)
  verglas_sources(CPU plonky2/custom_gate.cpp LANES plonky2/lanes.cpp
                  PORTABLE fri/kernels.cpp plonky2/running.cpp plonky2/terms.cpp)
endif()

set(capi_sources arrays boundary convert curve ethereum graph groth16 handles hash kzg merkle ntt plonky2 polynomial
                 poseidon runtime types vector)
list(TRANSFORM capi_sources REPLACE "(.+)" "capi/\\1.cpp")
verglas_fronts(CPU ${capi_sources})

# The shared library is the C interface alone, with all that it needs inside it and hidden.
file(CONFIGURE OUTPUT shared.cpp CONTENT "// CMake wants a library to have a source.\n")
add_library(verglas_shared SHARED shared.cpp)
add_library(verglas::shared ALIAS verglas_shared)
target_include_directories(verglas_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(verglas_shared PRIVATE $<BUILD_INTERFACE:$<LINK_LIBRARY:WHOLE_ARCHIVE,verglas>>)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/capi/exports.map)
# The library's threads outlive any one call, so it must never be unloaded.
target_link_options(verglas_shared PRIVATE LINKER:--version-script=${exports} LINKER:-z,nodelete)
# Clang leaves a sanitizer's symbols to the program.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  target_link_options(verglas_shared PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(verglas_shared PROPERTIES OUTPUT_NAME verglas EXPORT_NAME shared LINK_DEPENDS ${exports}
                      VERSION ${PROJECT_VERSION} SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
