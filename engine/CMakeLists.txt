pkg_check_modules(ENGINE_LIBS REQUIRED IMPORTED_TARGET
                  glib-2.0 json-c libpng libwebp libwebpmux libxxhash nettle)
# Only their headers are used: cglm is inlined, and OSMesa is loaded when it is asked for.
pkg_check_modules(ENGINE_HEADERS REQUIRED cglm osmesa)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB_RECURSE avx2_sources CONFIGURE_DEPENDS *_avx2.c)
if(PEGBAR_X86)
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS -mavx2)
else()
  list(FILTER sources EXCLUDE REGEX "_avx2\\.c$")
endif()

add_library(pegbar_engine STATIC ${sources})
target_include_directories(pegbar_engine PUBLIC include PRIVATE .)
target_include_directories(pegbar_engine SYSTEM PRIVATE ${ENGINE_HEADERS_INCLUDE_DIRS})
target_compile_options(pegbar_engine PRIVATE ${PEGBAR_WARNINGS})
target_compile_definitions(pegbar_engine PUBLIC $<$<BOOL:${PEGBAR_X86}>:HAVE_AVX2>)
target_link_libraries(pegbar_engine PUBLIC PkgConfig::ENGINE_LIBS m ${CMAKE_DL_LIBS})
