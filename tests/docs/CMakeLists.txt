find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set(source ${CMAKE_CURRENT_BINARY_DIR}/pages.cpp)
add_custom_command(OUTPUT ${source} DEPENDS snippets.py ${pages}
                   COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/snippets.py ${source} ${pages})
# A snippet may reuse a name, and need not use its result.
set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS "-O0;-Wno-shadow;-Wno-unused")
verglas_test(docs SOURCES ${source} LIBRARIES verglas_vectors)
