# cmake --install, and the packages that find_package(verglas) and pkg-config read.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# As a file set, each header can be compiled alone: see CMAKE_VERIFY_INTERFACE_HEADER_SETS.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/include/*.h ${PROJECT_SOURCE_DIR}/include/*.hpp ${verglas_generated}/include/*.hpp)
target_sources(verglas INTERFACE FILE_SET HEADERS FILES ${public_headers}
               BASE_DIRS ${PROJECT_SOURCE_DIR}/include ${verglas_generated}/include)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/verglas)
set(package_files ${verglas_generated}/verglas-config.cmake ${verglas_generated}/verglas-config-version.cmake)
configure_file(cmake/verglas-config.cmake.in ${verglas_generated}/verglas-config.cmake @ONLY)
write_basic_package_version_file(${verglas_generated}/verglas-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS verglas verglas_shared EXPORT verglas-targets FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT verglas-targets NAMESPACE verglas:: DESTINATION ${package_folder})
install(FILES ${package_files} DESTINATION ${package_folder})

set(verglas_static_needs "-lstdc++ -lm -lpthread")
if(verglas_has_cuda)
  cmake_path(GET CUDA_cudart_static_LIBRARY PARENT_PATH cudart_folder)
  set(verglas_static_needs "-L${cudart_folder} -lcudart_static -ldl -lrt ${verglas_static_needs}")
endif()
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}
           OUTPUT_VARIABLE verglas_include_from_lib)
configure_file(cmake/verglas.pc.in ${verglas_generated}/verglas.pc @ONLY)
install(FILES ${verglas_generated}/verglas.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)
