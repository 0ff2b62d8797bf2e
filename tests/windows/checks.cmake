# Included in the build that tools/windows.sh checks under Wine, before any target exists.
option(ISOHULL_QUICK "Fully optimise only the core, which holds all the geometry" ON)

function(isohull_add_windows_checks)
  add_executable(open_files tests/windows/open_files.cpp)
  isohull_compile_options(open_files)
  target_link_libraries(open_files PRIVATE isohull::io)
  foreach(target isohull_commands isohull_unoptimised)
    target_compile_options(${target} PRIVATE -include ${PROJECT_SOURCE_DIR}/tests/windows/no_plain_paths.hpp)
  endforeach()
  if(ISOHULL_QUICK) # -O0 would be slower, because of the linker: see tools/cli/CMakeLists.txt.
    foreach(target isohull_io isohull_io_base isohull_io_documents isohull_c isohull_commands isohull_unoptimised
                   isohull_cli open_files)
      target_compile_options(${target} PRIVATE -O1 -Wno-maybe-uninitialized) # At this level it warns wrongly.
    endforeach()
  endif()
endfunction()

cmake_language(DEFER CALL isohull_add_windows_checks)
