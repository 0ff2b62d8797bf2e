# Writes without_io.cpp, in which each function of include/isohull/c/io says that this build lacks it. It is made from
# the declarations, so that none can be forgotten.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/isohull/c/io/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})

set(definitions "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "ISOHULL_API [^;]+" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX REPLACE "([A-Za-z0-9_*]) [a-z_0-9]+([,)])" "\\1\\2" unnamed "${declaration}")
    if(declaration MATCHES "^ISOHULL_API void") # It destroys a handle that this build cannot make.
      string(APPEND definitions "${unnamed} {}\n")
    else()
      string(APPEND definitions "${unnamed} { return isohull::detail::capi::refuse_without_io(__func__); }\n")
    endif()
  endforeach()
endforeach()
file(CONFIGURE OUTPUT without_io.cpp CONTENT "#include \"capi/boundary.hpp\"\n\n${definitions}" @ONLY)
