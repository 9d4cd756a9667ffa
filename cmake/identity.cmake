# Writes OUTPUT, a C file with VERSION and the kernel id. The id hashes TOOLCHAIN and the tokens of the code under ROOT
# that decides a film, so a comment or a change of layout leaves it as it is. If included, this only lists that code.

# Whole folders, so that a new file counts too. The file readers and the finishing are left out: the id promises
# the same film of the same loaded scene.
set(film_sources)
foreach(folder kernel generate scene settings stage device render job)
  if(CMAKE_SCRIPT_MODE_FILE)
    file(GLOB_RECURSE found ${ROOT}/${folder}/*)
  else()
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ROOT}/${folder}/*)
  endif()
  list(APPEND film_sources ${found})
endforeach()
list(FILTER film_sources INCLUDE REGEX "\\.(c|h|cu|comp|glsl)$")
if(NOT CMAKE_SCRIPT_MODE_FILE)
  return()
endif()

# Gives the file's C tokens with one space between them. A line break stays only where it ends a directive.
function(read_tokens path result)
  file(READ ${path} text)
  string(REPLACE "\\\n" "" text "${text}")
  # These four characters would break a CMake list, so control characters stand in for them.
  string(ASCII 1 semicolon)
  string(ASCII 2 opening)
  string(ASCII 3 closing)
  string(ASCII 4 backslash)
  string(REPLACE ";" ${semicolon} text "${text}")
  string(REPLACE "[" ${opening} text "${text}")
  string(REPLACE "]" ${closing} text "${text}")
  string(REPLACE "\\" ${backslash} text "${text}")

  set(comment "/\\*[^*]*\\*+([^*/][^*]*\\*+)*/|//[^\n]*")
  set(literal "\"([^\"${backslash}]|${backslash}.)*\"|'([^'${backslash}]|${backslash}.)*'")
  set(macro "define[ \t]+[A-Za-z0-9_]+\\(?") # F( takes arguments, and F ( does not
  set(operator "\\+\\+|--|&&|\\|\\||<<=?|>>=?|->|##|[-+*/%&|^<>=!]=")
  string(REGEX MATCHALL "${comment}|${literal}|${macro}|[A-Za-z0-9_]+|${operator}|[^ \t\r]" tokens "${text}")
  list(FILTER tokens EXCLUDE REGEX "^/[*/]")
  list(JOIN tokens " " text)
  string(REGEX REPLACE "\n (#[^\n]*)" "\n\\1\r" text "\n ${text}")
  string(REGEX REPLACE "[ \t\n]*\n[ \t\n]*" " " text "${text}")
  string(REGEX REPLACE "# define[ \t]+" "# define " text "${text}")
  string(REGEX REPLACE " *\r *" "\n" text "${text}")
  string(REPLACE "\" \"" "" text "${text}") # a long string may be split over lines
  string(STRIP "${text}" text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

set(hashes ${TOOLCHAIN})
foreach(source ${film_sources})
  read_tokens(${source} tokens)
  string(SHA256 hash "${tokens}")
  string(APPEND hashes " ${hash}")
endforeach()
string(SHA256 id "${hashes}")
string(SUBSTRING ${id} 0 16 id)
file(WRITE ${OUTPUT} "#include <rutile/rutile.h>
const char *rutile_version(void) { return \"${VERSION}\"; }
const char *rutile_kernel_id(void) { return \"${id}\"; }
")
