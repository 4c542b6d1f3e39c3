verglas_test(ntt EACH field SOURCES ntt_test.cpp simulated_card_test.cpp cpu_test.cpp)
