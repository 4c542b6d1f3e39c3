verglas_test(ntt EACH wide_ntt SOURCES ntt_test.cpp simulated_card_test.cpp cpu_test.cpp)
verglas_test(ntt-large EACH wide_ntt SOURCES large_test.cpp LABEL large)
verglas_test(ntt-packed EACH word_ntt SOURCES packed_test.cpp)
