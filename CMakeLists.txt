cmake_minimum_required(VERSION 3.21)
project(pegbar VERSION 1.0.0 LANGUAGES C
        DESCRIPTION "Headless batch renderer and regression harness for Live2D and JMX models")

option(PEGBAR_TESTS "Build the tests and their tools" OFF)
option(PEGBAR_STRICT "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
include(cmake/Embed.cmake)
include(cmake/Options.cmake)

add_subdirectory(engine)
add_subdirectory(harness)
if(PEGBAR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
