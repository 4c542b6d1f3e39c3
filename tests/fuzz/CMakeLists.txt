# libFuzzer targets, which run.sh builds and runs. Each is made of a parser's own sources, and not of the library.
add_library(verglas_fuzzing INTERFACE)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(verglas_fuzzing INTERFACE ${sanitizers} -gline-tables-only)
target_link_options(verglas_fuzzing INTERFACE ${sanitizers})
target_link_libraries(verglas_fuzzing INTERFACE verglas_internals)

# One copy serves every target.
add_library(verglas_fuzzed_files STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/src/files/container.cpp
                                                         ${PROJECT_SOURCE_DIR}/src/files/curves.cpp)
target_link_libraries(verglas_fuzzed_files PUBLIC verglas_fuzzing)

# verglas_fuzzer(NAME [PARSERS ...] SEEDS ... [LIBRARIES ...])
# Builds fuzz-NAME from NAME.cpp and the PARSERS, which are paths from the project's root. SEEDS are shell patterns
# within the test vectors.
function(verglas_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PARSERS;SEEDS;LIBRARIES")
  list(TRANSFORM arg_PARSERS PREPEND ${PROJECT_SOURCE_DIR}/)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp ${arg_PARSERS})
  target_include_directories(fuzz-${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(fuzz-${name} PRIVATE verglas_fuzzed_files ${arg_LIBRARIES})
  list(JOIN arg_SEEDS "\n" seeds)
  file(CONFIGURE OUTPUT ${name}.seeds CONTENT "${seeds}\n")
endfunction()

verglas_fuzzer(container SEEDS groth16/*/*.wtns groth16/bn128_poseidon/circuit.zkey)
verglas_fuzzer(zkey PARSERS src/groth16/files.cpp SEEDS groth16/bn128_poseidon/*.zkey)
verglas_fuzzer(wtns PARSERS src/groth16/files.cpp SEEDS groth16/*/*.wtns)
verglas_fuzzer(ptau PARSERS src/kzg/ptau_file.cpp SEEDS groth16/ptau/*.ptau)
verglas_fuzzer(trusted_setup PARSERS src/ethereum/setup_text.cpp SEEDS kzg/trusted_setup.txt)
