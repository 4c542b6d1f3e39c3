# cmake --install, and the package that find_package(verglas) reads.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# As a file set, each header can be compiled alone: see CMAKE_VERIFY_INTERFACE_HEADER_SETS.
file(GLOB_RECURSE public_headers CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/include/*.hpp ${verglas_generated}/include/*.hpp)
target_sources(verglas INTERFACE FILE_SET HEADERS FILES ${public_headers}
               BASE_DIRS ${PROJECT_SOURCE_DIR}/include ${verglas_generated}/include)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/verglas)
set(package_files ${verglas_generated}/verglas-config.cmake ${verglas_generated}/verglas-config-version.cmake)
configure_file(cmake/verglas-config.cmake.in ${verglas_generated}/verglas-config.cmake @ONLY)
write_basic_package_version_file(${verglas_generated}/verglas-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS verglas EXPORT verglas-targets FILE_SET HEADERS INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT verglas-targets NAMESPACE verglas:: DESTINATION ${package_folder})
install(FILES ${package_files} DESTINATION ${package_folder})
install(FILES LICENSE-APACHE LICENSE-MIT TYPE DOC)
