# Run by CPack on the staged tree: Debian compresses man pages, its zsh looks elsewhere, and it
# wants a changelog of its own form.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
execute_process(COMMAND gzip -9n ${share}/man/man1/pegbar.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)

configure_file(${CMAKE_CURRENT_LIST_DIR}/../packaging/debian/lintian-overrides
               ${share}/lintian/overrides/pegbar COPYONLY)
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${share}/doc/pegbar/changelog
     "pegbar (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
     "  * CHANGELOG.md lists the changes and the steps of an upgrade.\n\n"
     " -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${now}\n")
execute_process(COMMAND gzip -9n ${share}/doc/pegbar/changelog COMMAND_ERROR_IS_FATAL ANY)
