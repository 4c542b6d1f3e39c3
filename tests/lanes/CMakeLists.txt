verglas_test(lanes SOURCES ifma.cpp lanes_test.cpp)
# Unrolling every operation at every width takes minutes. The MSM's and NTT's tests run the optimised code.
set_source_files_properties(ifma.cpp lanes_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
verglas_test(words SOURCES words_test.cpp LANES word_probes.cpp)
