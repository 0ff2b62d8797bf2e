# Gives one of our own targets the language level, warnings and floating-point rules. None reach its users.
function(isohull_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR
                                                                "${ISOHULL_WARNINGS_AS_ERRORS}")
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  if(NOT MSVC)
    # A fused multiply-add or fast-math would make results depend on the compiler and the CPU.
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
  endif()
endfunction()

# Makes one of our libraries `isohull::<name>`, fit to be linked into a game's own shared library.
function(isohull_library target name)
  add_library(isohull::${name} ALIAS ${target})
  isohull_compile_options(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # Or position-independent code could not inline its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()
