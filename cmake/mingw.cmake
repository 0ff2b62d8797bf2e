# Cross-compiles for 64-bit Windows with Debian's MinGW-w64. tools/windows.sh installs the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix) # The other kind has no std::thread.
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# The compiler's own libraries are linked in, so that there are no DLLs of its to ship.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

get_filename_component(mingw_build ${CMAKE_CURRENT_LIST_DIR}/../build ABSOLUTE)
set(mingw_headers ${mingw_build}/windows-headers)
set(CMAKE_FIND_ROOT_PATH ${mingw_build}/conda/windows/Library ${mingw_headers})
set(CMAKE_PREFIX_PATH /)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_PROJECT_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/mingw-headers.cmake)
