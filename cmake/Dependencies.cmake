# Finds what the build needs, and says in one message all that is missing, with the packages that have it.

# isohull_need(WHAT DEB PACKAGE_NAME [ARGUMENT...]) looks with find_package, and
# isohull_need_header(HEADER DEB VARIABLE [ARGUMENT...]) with find_path. DEB is Debian's name for the package.
macro(isohull_need what deb package)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    list(APPEND isohull_missing "${what}, from the package ${deb}")
  endif()
endmacro()

macro(isohull_need_header header deb variable)
  find_path(${variable} ${header} ${ARGN})
  if(NOT ${variable})
    list(APPEND isohull_missing "${header}, from the package ${deb}")
  endif()
endmacro()

# Call it after the above, and before anything that they found is used.
function(isohull_stop_if_missing target)
  if(isohull_missing)
    list(JOIN isohull_missing "\n  " lines)
    message(FATAL_ERROR "${target} needs these, which were not found:\n  ${lines}\n"
                        "The packages are named as on Debian and Ubuntu. Install them, or add the folder that they are "
                        "installed in to CMAKE_PREFIX_PATH.")
  endif()
endfunction()

set(isohull_missing "")
