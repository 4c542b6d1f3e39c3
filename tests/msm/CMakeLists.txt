verglas_test(msm EACH group SOURCES msm_test.cpp)
