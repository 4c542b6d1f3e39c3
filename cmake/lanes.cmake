# Appends to the list `into` each source, and on x86-64 a file that compiles it again for each wider LaneTarget
# of src/lanes/target.hpp. CMake finds those by their relative paths, in the binary folder.
function(verglas_append_lane_sources into)
  set(files ${${into}} ${ARGN})
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
    foreach(source IN LISTS ARGN)
      foreach(target avx2 avx512)
        string(TOUPPER ${target} macro)
        cmake_path(REPLACE_EXTENSION source ${target}.cpp OUTPUT_VARIABLE wrapper)
        file(CONFIGURE OUTPUT ${wrapper} CONTENT
             "#define VERGLAS_${macro}_FILE\n#include \"${CMAKE_CURRENT_SOURCE_DIR}/${source}\"\n")
        list(APPEND files ${wrapper})
      endforeach()
    endforeach()
  endif()
  set(${into} ${files} PARENT_SCOPE)
endfunction()
