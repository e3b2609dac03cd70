# The program, and what helps people use it.
install(TARGETS pegbar)
install(FILES packaging/pegbar.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/pegbar)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)

if(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  message(STATUS "No man page or completions: set CMAKE_CROSSCOMPILING_EMULATOR to get them")
  return()
endif()

set(man_page ${PROJECT_BINARY_DIR}/help/pegbar.1)
set(bash_completion ${PROJECT_BINARY_DIR}/help/pegbar)
set(zsh_completion ${PROJECT_BINARY_DIR}/help/_pegbar)
file(GLOB help_sources CONFIGURE_DEPENDS packaging/help/*.c)
file(GLOB help_templates CONFIGURE_DEPENDS packaging/help/*.in)
add_executable(write_help ${help_sources})
target_compile_options(write_help PRIVATE ${PEGBAR_WARNINGS})
target_link_libraries(write_help PRIVATE pegbar_harness)
add_custom_command(
  OUTPUT ${man_page} ${bash_completion} ${zsh_completion}
  COMMAND write_help ${PROJECT_SOURCE_DIR}/packaging/help ${PROJECT_BINARY_DIR}/help
  DEPENDS write_help ${help_templates}
  COMMENT "Writing the man page and the completions"
  VERBATIM)
add_custom_target(pegbar_help ALL DEPENDS ${man_page} ${bash_completion} ${zsh_completion})

install(FILES ${man_page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${bash_completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${zsh_completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
