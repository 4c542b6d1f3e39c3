verglas_test(msm EACH group SOURCES cpu_test.cpp digits_test.cpp lazy_field_test.cpp msm_test.cpp simulated_card_test.cpp)
verglas_test(msm-cpu-plan SOURCES cpu_plan_test.cpp)
verglas_test(msm-large EACH group SOURCES large_test.cpp LABEL large)
