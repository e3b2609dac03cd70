# A project of its own, built against an installed libpegbar.
cmake_minimum_required(VERSION 3.21)
project(portrait LANGUAGES C)

find_package(pegbar 1.0 REQUIRED)

add_executable(portrait portrait.c)
target_link_libraries(portrait PRIVATE pegbar::pegbar)
