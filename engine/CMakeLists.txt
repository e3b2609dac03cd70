# The least versions, here and in harness/, are those of Ubuntu 22.04.
pkg_check_modules(ENGINE_LIBS REQUIRED IMPORTED_TARGET glib-2.0>=2.72 json-c>=0.15 libpng>=1.6.37
                  libwebp>=1.2.2 libwebpmux>=1.2.2 libxxhash>=0.8.1 nettle>=3.7)
# Only their headers are used: cglm is inlined, and OSMesa is loaded when it is asked for.
pkg_check_modules(CGLM REQUIRED cglm>=0.8.4)
pkg_check_modules(OSMESA osmesa)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "_lanes\\.c$")

if(OSMESA_FOUND)
  list(FILTER sources EXCLUDE REGEX "/osmesa/absent\\.c$")
else()
  list(FILTER sources EXCLUDE REGEX "/engine/osmesa/[^/]*$")
  list(APPEND sources osmesa/absent.c)
endif()

add_library(pegbar_engine STATIC ${sources})
target_include_directories(pegbar_engine PUBLIC include PRIVATE .)
target_include_directories(pegbar_engine SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS} ${OSMESA_INCLUDE_DIRS})
target_compile_options(pegbar_engine PRIVATE ${PEGBAR_WARNINGS})
target_link_libraries(pegbar_engine PUBLIC PkgConfig::ENGINE_LIBS m ${CMAKE_DL_LIBS})

# The vector kernels, once for each instruction set. They are vectors already, and GCC's own
# vectoriser may fuse a multiply and an add even when it is told not to.
file(GLOB_RECURSE lanes_sources CONFIGURE_DEPENDS *_lanes.c)
function(add_instruction_set name)
  string(TOUPPER LANES_${name} macro)
  add_library(pegbar_${name} OBJECT ${lanes_sources})
  target_include_directories(pegbar_${name} PRIVATE include .)
  target_compile_definitions(pegbar_${name} PRIVATE ${macro})
  target_compile_options(pegbar_${name} PRIVATE ${PEGBAR_WARNINGS} -fno-tree-vectorize ${ARGN})
  target_link_libraries(pegbar_${name} PRIVATE PkgConfig::ENGINE_LIBS)
  target_sources(pegbar_engine PRIVATE $<TARGET_OBJECTS:pegbar_${name}>)
endfunction()

if(PEGBAR_X86)
  add_instruction_set(sse4 -msse4.1)
  add_instruction_set(avx2 -mavx2)
  add_instruction_set(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mbmi -mbmi2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  add_instruction_set(neon)
endif()
