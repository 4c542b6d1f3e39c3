# Turns the catalogue into instances. An instance is one field or group, for which the sources of a primitive
# or a test are compiled once more, with `#include "instance.hpp"` naming it verglas::detail::Instance.

set(verglas_generated ${PROJECT_BINARY_DIR}/generated)
foreach(variable known_names headers)
  set(verglas_${variable} "")
endforeach()
# The kinds of instance. Every field is a `field`. A prime one is also `prime`; then `wide` or `word`, by its
# class; then `wide_ntt`, `word_ntt` or `no_ntt`. Word fields and their extensions are `small`. Every group is a
# `group`, and the first of its curve a `g1`. A curve with a pairing is a `pairing`.
foreach(kind field small prime wide word wide_ntt word_ntt no_ntt group g1 pairing)
  set(verglas_${kind}_instances "")
  set(verglas_${kind}_types "")
endforeach()

macro(verglas_instance instance header type)
  foreach(kind ${ARGN})
    list(APPEND verglas_${kind}_instances ${instance})
    list(APPEND verglas_${kind}_types ${type})
  endforeach()
  file(CONFIGURE OUTPUT ${verglas_generated}/instances/${instance}/instance.hpp CONTENT
"#pragma once
#include \"${header}\"
namespace verglas::detail {
using Instance = ${type};
}
")
endmacro()

macro(verglas_prime_field name header type class no_ntt)
  list(APPEND verglas_headers "#include \"${header}\"")
  if(${no_ntt})
    verglas_instance(${name} ${header} ${type} field prime ${class} no_ntt)
  else()
    verglas_instance(${name} ${header} ${type} field prime ${class} ${class}_ntt)
  endif()
endmacro()

# verglas_curve(NAME GROUPS G1 ... [NO_NTT] [PAIRING])
# The header include/verglas/curve/NAME.hpp declares Fr, Fq and the GROUPS in namespace verglas::NAME. NO_NTT
# says that Fr has two-adicity 1, and PAIRING that the header also declares a Curve.
macro(verglas_curve name)
  cmake_parse_arguments(curve "NO_NTT;PAIRING" "" GROUPS ${ARGN})
  list(APPEND verglas_known_names ${name})
  if(NOT VERGLAS_FIELDS OR "${name}" IN_LIST VERGLAS_FIELDS)
    string(REPLACE - _ namespace ${name})
    set(header verglas/curve/${namespace}.hpp)
    verglas_prime_field(${name} ${header} ${namespace}::Fr wide ${curve_NO_NTT})
    set(first g1)
    foreach(group IN LISTS curve_GROUPS)
      string(TOLOWER ${name}-${group} instance)
      verglas_instance(${instance} ${header} ${namespace}::${group} group ${first})
      set(first "")
    endforeach()
    if(curve_PAIRING)
      verglas_instance(${name}-pairing ${header} ${namespace}::Curve pairing)
    endif()
  endif()
endmacro()

# verglas_field(NAME TYPE wide|word [EXTENSIONS DEGREE ...] [NO_NTT])
# The header include/verglas/field/NAME.hpp declares TYPE, and TYPEExtDEGREE for each extension.
macro(verglas_field name type class)
  cmake_parse_arguments(field NO_NTT "" EXTENSIONS ${ARGN})
  list(APPEND verglas_known_names ${name})
  if(NOT VERGLAS_FIELDS OR "${name}" IN_LIST VERGLAS_FIELDS)
    verglas_prime_field(${name} verglas/field/${name}.hpp ${type} ${class} ${field_NO_NTT})
    if(${class} STREQUAL word)
      list(APPEND verglas_small_instances ${name})
    endif()
    foreach(degree IN LISTS field_EXTENSIONS)
      verglas_instance(${name}-ext${degree} verglas/field/${name}.hpp ${type}Ext${degree} field small)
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
  list(JOIN verglas_prime_types ", " prime_fields)
  list(JOIN verglas_pairing_types ", " pairing_curves)
  foreach(header build.hpp build_options.hpp)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/${header}.in ${verglas_generated}/include/verglas/${header} @ONLY)
  endforeach()
endfunction()

function(verglas_use_instance target instance)
  target_include_directories(${target} PRIVATE ${verglas_generated}/instances/${instance})
endfunction()
