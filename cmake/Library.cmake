# libpegbar as other programs get it: the shared library, its headers, and the files that
# pkg-config and CMake find it by. Both of those work wherever the installed tree is moved.
include(CMakePackageConfigHelpers)

add_library(pegbar_library SHARED $<TARGET_OBJECTS:pegbar_engine>)
target_link_libraries(pegbar_library PRIVATE pegbar_engine)
target_include_directories(pegbar_library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(pegbar_library PRIVATE
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/packaging/exports.map)
set_target_properties(pegbar_library PROPERTIES OUTPUT_NAME pegbar EXPORT_NAME pegbar
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pegbar)
install(TARGETS pegbar_library EXPORT pegbar)
install(DIRECTORY engine/include/pegbar TYPE INCLUDE)
install(EXPORT pegbar NAMESPACE pegbar:: FILE pegbar-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(pegbar-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/pegbar-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(packaging/pegbar.pc.in pegbar.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pegbar.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
