# pegbar_embed(TARGET FILE...) compiles text files into TARGET. Each becomes a C string named after
# its path below the current source folder:
#
#   report/page/page.css  ->  extern const char embedded_report_page_page_css[];

if(CMAKE_SCRIPT_MODE_FILE)
  # Bytes, not a literal: ISO C promises string literals only up to 4,095 characters.
  file(READ ${INPUT} bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE ${OUTPUT} "extern const char ${NAME}[];\nconst char ${NAME}[] = {${bytes}0};\n")
  return()
endif()

function(pegbar_embed target)
  foreach(file ${ARGN})
    get_filename_component(input ${file} ABSOLUTE)
    file(RELATIVE_PATH relative ${CMAKE_CURRENT_SOURCE_DIR} ${input})
    string(MAKE_C_IDENTIFIER embedded_${relative} name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DINPUT=${input} -DOUTPUT=${output} -DNAME=${name}
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${input} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      COMMENT "Embedding ${relative}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endforeach()
endfunction()
