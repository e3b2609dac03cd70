# The `fuzz` preset also measures coverage in the product, for long runs with ./run. Without that,
# as in the `sanitize` preset, libFuzzer changes the samples blindly.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(pegbar_fuzz ${sources})
target_compile_options(pegbar_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
target_link_options(pegbar_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(pegbar_fuzz PRIVATE test_support)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets.c)
file(STRINGS targets.c rows REGEX "^ *{\"")
foreach(row ${rows})
  string(REGEX MATCH "[a-z0-9]+" name "${row}")
  add_test(NAME fuzz_${name} COMMAND pegbar_fuzz --target=${name} -seed=1 -runs=150 -timeout=60
                                     -close_fd_mask=3)
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz TIMEOUT 600
                                               ENVIRONMENT G_SLICE=always-malloc)
endforeach()
