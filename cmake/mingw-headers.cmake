# Lends Debian's header-only libraries to the build for Windows. They are reached through a folder of links, because
# /usr/include also holds Linux's C library, which would hide MinGW's.
include_guard(GLOBAL)

file(MAKE_DIRECTORY ${mingw_headers}/include)
foreach(name boost CLI fmt nlohmann qoi.h stb xsimd xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${mingw_headers}/include/${name} SYMBOLIC)
endforeach()

# Answers find_package in place of Debian's own description, which names /usr/include.
function(isohull_lend_headers package target)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${mingw_headers}/include)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake)
endfunction()

isohull_lend_headers(Boost Boost::headers)
isohull_lend_headers(CLI11 CLI11::CLI11)
isohull_lend_headers(fmt fmt::fmt)
isohull_lend_headers(nlohmann_json nlohmann_json::nlohmann_json)
isohull_lend_headers(xsimd xsimd)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
