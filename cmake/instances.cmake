# Turns the catalogue into instances. An instance is one field or group, for which the sources of a primitive
# or a test are compiled once more, with `#include "instance.hpp"` naming it verglas::detail::Instance.

set(verglas_generated ${PROJECT_BINARY_DIR}/generated)
foreach(variable known_names headers group_instances group_types field_instances field_types)
  set(verglas_${variable} "")
endforeach()

macro(verglas_instance kind instance header type)
  list(APPEND verglas_${kind}_instances ${instance})
  list(APPEND verglas_${kind}_types ${type})
  file(CONFIGURE OUTPUT ${verglas_generated}/instances/${instance}/instance.hpp CONTENT
"#pragma once
#include \"${header}\"
namespace verglas::detail {
using Instance = ${type};
}
")
endmacro()

# The header include/verglas/curve/NAME.hpp declares Fr, Fq and the GROUPS in namespace verglas::NAME.
macro(verglas_curve name)
  cmake_parse_arguments(curve "" "" GROUPS ${ARGN})
  list(APPEND verglas_known_names ${name})
  if(NOT VERGLAS_FIELDS OR "${name}" IN_LIST VERGLAS_FIELDS)
    string(REPLACE - _ namespace ${name})
    set(header verglas/curve/${namespace}.hpp)
    list(APPEND verglas_headers "#include \"${header}\"")
    verglas_instance(field ${name} ${header} ${namespace}::Fr)
    foreach(group IN LISTS curve_GROUPS)
      string(TOLOWER ${name}-${group} instance)
      verglas_instance(group ${instance} ${header} ${namespace}::${group})
    endforeach()
  endif()
endmacro()

function(verglas_generate_headers)
  foreach(name IN LISTS VERGLAS_FIELDS)
    if(NOT name IN_LIST verglas_known_names)
      message(FATAL_ERROR "VERGLAS_FIELDS: '${name}' is not one of ${verglas_known_names}")
    endif()
  endforeach()
  list(JOIN verglas_headers "\n" includes)
  list(JOIN verglas_group_types ", " groups)
  list(JOIN verglas_field_types ", " fields)
  foreach(header build.hpp build_options.hpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/${header}.in ${verglas_generated}/include/verglas/${header} @ONLY)
  endforeach()
endfunction()

function(verglas_use_instance target instance)
  target_include_directories(${target} PRIVATE ${verglas_generated}/instances/${instance})
endfunction()
