if(NOT verglas_group_instances)
  return()
endif()

verglas_test(msm-parts SOURCES containers_test.cpp cpu_plan_test.cpp lazy_field_test.cpp)

# The suites are compiled once, and linked to each group's instance of group.cpp.
function(verglas_msm_objects name)
  add_library(verglas_msm_${name} OBJECT ${ARGN})
  target_link_libraries(verglas_msm_${name} PRIVATE verglas_test_support verglas_gmp)
endfunction()

verglas_msm_objects(fixture array.cpp msm_fixture.cpp simulated_card.cpp)
verglas_msm_objects(small cpu_test.cpp digits_test.cpp msm_test.cpp simulated_card_test.cpp)
verglas_msm_objects(large large_test.cpp)
foreach(instance IN LISTS verglas_group_instances)
  verglas_msm_objects(${instance} group.cpp)
  verglas_use_instance(verglas_msm_${instance} ${instance})
  set(shared $<TARGET_OBJECTS:verglas_msm_fixture> $<TARGET_OBJECTS:verglas_msm_${instance}>)
  verglas_test(msm-${instance} SOURCES ${shared} $<TARGET_OBJECTS:verglas_msm_small> LIBRARIES verglas_gmp)
  verglas_test(msm-large-${instance} SOURCES ${shared} $<TARGET_OBJECTS:verglas_msm_large> LIBRARIES verglas_gmp
               LABEL large)
endforeach()
