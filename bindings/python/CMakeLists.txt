# The Python package's extension. pip runs this through pyproject.toml, at the repository's root.
cmake_minimum_required(VERSION 3.25.2)
project(verglas_python LANGUAGES CXX)

set(VERGLAS_PREFIX "" CACHE PATH "Where Verglas is installed. Empty to build it into the package")

if(VERGLAS_PREFIX)
  find_path(verglas_include verglas.h PATHS ${VERGLAS_PREFIX}/include NO_DEFAULT_PATH NO_CACHE)
  find_library(verglas_library libverglas.so PATHS ${VERGLAS_PREFIX}
               PATH_SUFFIXES lib lib64 lib/${CMAKE_LIBRARY_ARCHITECTURE} NO_DEFAULT_PATH NO_CACHE)
  if(NOT verglas_include OR NOT verglas_library)
    message(FATAL_ERROR "VERGLAS_PREFIX: ${VERGLAS_PREFIX} does not hold verglas.h and libverglas.so")
  endif()
  # find_package(verglas) would ask for the CUDA toolkit, which only the static library needs.
  add_library(verglas::shared SHARED IMPORTED)
  set_target_properties(verglas::shared PROPERTIES IMPORTED_LOCATION ${verglas_library}
                        INTERFACE_INCLUDE_DIRECTORIES ${verglas_include})
  cmake_path(GET verglas_library PARENT_PATH library_folder)
else()
  add_subdirectory(../.. verglas EXCLUDE_FROM_ALL)
  # A wheel cannot hold links, so the library goes in once, under the name that the loader asks for.
  install(PROGRAMS $<TARGET_FILE:verglas_shared> DESTINATION verglas RENAME $<TARGET_SONAME_FILE_NAME:verglas_shared>)
  set(library_folder $ORIGIN)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native STABLE_ABI NB_SUPPRESS_WARNINGS native/module.cpp)
target_compile_features(_native PRIVATE cxx_std_20)
target_compile_options(_native PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
target_link_libraries(_native PRIVATE verglas::shared)
set_target_properties(_native PROPERTIES INSTALL_RPATH ${library_folder})
install(TARGETS _native LIBRARY DESTINATION verglas)
