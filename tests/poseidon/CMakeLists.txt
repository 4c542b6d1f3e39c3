set(sources poseidon_test.cpp refusals_test.cpp subjects.cpp twins_test.cpp vectors_test.cpp)
verglas_test(poseidon SOURCES ${sources} textbook.cpp LIBRARIES verglas_field_oracle verglas_vectors)
# The time goes to GMP and to the library, so optimising these would cost more than it saves.
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
