# The same bits from every compiler and CPU: no fused multiply-add, whatever CFLAGS say.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-fast-math)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(PEGBAR_X86 ON)
  add_compile_options(-mno-fma)
endif()
add_compile_definitions(_GNU_SOURCE PEGBAR_VERSION="${PROJECT_VERSION}")
# GLib then warns of what the oldest supported version lacks, and not of what newer ones deprecate.
add_compile_definitions(GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72
                        GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72)

add_compile_options(-Wall -Wextra)
if(PEGBAR_STRICT)
  add_compile_options(-Werror)
endif()

# For the product's source; tests get only the warnings above.
set(PEGBAR_WARNINGS
    -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
    -Wundef -Wwrite-strings -Wimplicit-fallthrough)
