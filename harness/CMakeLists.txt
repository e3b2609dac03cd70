find_package(OpenMP REQUIRED)
pkg_check_modules(HARNESS_LIBS REQUIRED IMPORTED_TARGET glib-2.0 json-c libzstd>=1.4.8
                  yaml-0.1>=0.2.2 pangocairo>=1.50)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/main\\.c$")

add_library(pegbar_harness STATIC ${sources})
target_include_directories(pegbar_harness PUBLIC .)
target_compile_options(pegbar_harness PRIVATE ${PEGBAR_WARNINGS})
target_link_libraries(pegbar_harness PUBLIC pegbar_engine PkgConfig::HARNESS_LIBS OpenMP::OpenMP_C)

file(GLOB_RECURSE pages CONFIGURE_DEPENDS *.html *.css *.js)
pegbar_embed(pegbar_harness ${pages})

add_executable(pegbar cli/main.c)
target_compile_options(pegbar PRIVATE ${PEGBAR_WARNINGS})
target_link_libraries(pegbar PRIVATE pegbar_harness)
set_target_properties(pegbar PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Under the sanitizers Clang cannot follow the `omp simd` hints there.
set_source_files_properties(check/frame_difference.c store/table.c PROPERTIES
                            COMPILE_OPTIONS $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
