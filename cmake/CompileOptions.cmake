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
