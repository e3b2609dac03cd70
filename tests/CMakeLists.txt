pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
# Draws the sample puppet.
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
# Plays the animations that pegbar writes.
pkg_check_modules(WEBP_DEMUX REQUIRED IMPORTED_TARGET libwebpdemux)

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BINARY_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC pegbar_harness PkgConfig::CMOCKA PkgConfig::CAIRO
                                          PkgConfig::WEBP_DEMUX)

# One program per file: unit/x.c, with any unit/x/*.c, becomes tests/unit_x. Those of tools/ and
# bench/ are not tests.
foreach(folder unit conformance cli tools bench)
  file(GLOB programs CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source ${programs})
    get_filename_component(stem ${source} NAME_WE)
    set(name ${folder}_${stem})
    file(GLOB parts CONFIGURE_DEPENDS ${folder}/${stem}/*.c)
    add_executable(${name} ${source} ${parts})
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(${name} pegbar)
    if(NOT folder MATCHES "tools|bench")
      add_test(NAME ${name} COMMAND ${name})
      set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600)
    endif()
  endforeach()
endforeach()

# What the tests give to --core.
foreach(library cubism_core other_library)
  add_library(stand_in_${library} MODULE stand_in/${library}.c)
  add_dependencies(cli_crosscheck stand_in_${library})
endforeach()
target_link_libraries(stand_in_cubism_core PRIVATE pegbar_harness)
add_dependencies(cli_profile stand_in_cubism_core)
add_dependencies(cli_live2d_libraries stand_in_cubism_core)
add_dependencies(cli_manual stand_in_cubism_core tools_reexport_puppet)

add_library(stand_in_limited_system MODULE stand_in/limited_system.c)
target_include_directories(stand_in_limited_system PRIVATE ${PROJECT_SOURCE_DIR}/engine/include)
add_dependencies(cli_platform stand_in_limited_system)

# These install the build, and compile against it as it was compiled.
foreach(name cli_install_library cli_install_program)
  add_dependencies(${name} pegbar_library pegbar_help)
  target_compile_definitions(${name} PRIVATE CMAKE="${CMAKE_COMMAND}" CPACK="${CMAKE_CPACK_COMMAND}"
                             CC="${CMAKE_C_COMPILER}" CFLAGS="${CMAKE_C_FLAGS}"
                             LIBDIR="${CMAKE_INSTALL_LIBDIR}")
endforeach()

# Here, so that the project's warnings and clang-tidy see it.
add_executable(example_portrait ${PROJECT_SOURCE_DIR}/examples/portrait.c)
target_compile_options(example_portrait PRIVATE ${PEGBAR_WARNINGS})
target_link_libraries(example_portrait PRIVATE pegbar_engine)

if(CMAKE_BUILD_TYPE MATCHES "Sanitize|Races")
  target_compile_definitions(test_support PUBLIC PEGBAR_SANITIZED)
  add_library(sanitizer_hooks OBJECT sanitizers/defaults.c)
  target_link_libraries(pegbar PRIVATE sanitizer_hooks)
  target_link_libraries(write_help PRIVATE sanitizer_hooks)
  target_sources(test_support INTERFACE $<TARGET_OBJECTS:sanitizer_hooks>)
endif()
# Declared in every build, so that clang-tidy knows how it is compiled.
add_library(glib_locks OBJECT EXCLUDE_FROM_ALL sanitizers/glib_locks.c)
target_link_libraries(glib_locks PRIVATE pegbar_engine)
if(CMAKE_BUILD_TYPE STREQUAL "Races")
  target_link_libraries(pegbar PRIVATE glib_locks)
  target_link_libraries(write_help PRIVATE glib_locks)
  target_sources(test_support INTERFACE $<TARGET_OBJECTS:glib_locks>)
  add_dependencies(test_support glib_locks)
elseif(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  add_subdirectory(fuzz)
endif()
