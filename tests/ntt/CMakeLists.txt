verglas_test(ntt EACH field SOURCES ntt_test.cpp simulated_card_test.cpp cpu_test.cpp)
verglas_test(ntt-large EACH field SOURCES large_test.cpp LABEL large)
