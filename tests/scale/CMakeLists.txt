add_library(verglas_scale_support STATIC pressure.cpp)
target_link_libraries(verglas_scale_support PUBLIC verglas_test_support verglas_trials)

set(sources differential_test.cpp)
if(bn254 IN_LIST verglas_field_instances AND babybear IN_LIST verglas_field_instances)
  list(APPEND sources budget_test.cpp graph_test.cpp group_test.cpp)
endif()
verglas_test(scale SOURCES ${sources} LIBRARIES verglas_scale_support)
verglas_test(scale-large SOURCES large_test.cpp LIBRARIES verglas_scale_support LABEL large)
