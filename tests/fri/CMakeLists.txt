if(goldilocks IN_LIST verglas_field_instances)
  set(sources fri_test.cpp refusals_test.cpp)
  verglas_test(fri SOURCES ${sources})
  # The library does their work, and optimising their containers would take longer than they run.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
endif()
