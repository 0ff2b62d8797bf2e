if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "isohull needs Visual Studio 2022 or later. Before that, /fp:precise fused multiplications and "
                      "additions, which would change the geometry.")
endif()

# Gives one of our own targets the language level, warnings and floating-point rules. None reach its users.
function(isohull_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR
                                                                "${ISOHULL_WARNINGS_AS_ERRORS}")
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/engine)
  # A fused multiply-add or fast-math would make results depend on the compiler and the CPU.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    target_compile_options(${target} PRIVATE /utf-8 /permissive- /bigobj /W3)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
    if(ISOHULL_WARNINGS_AS_ERRORS OR ISOHULL_TESTS) # Looking for warnings takes an eighth of a build.
      target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    endif()
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX=1 WIN32_LEAN_AND_MEAN)
  endif()
  if(MINGW) # Unoptimised, a folder has more functions than a plain object file can hold.
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj)
  endif()
endfunction()

# Compiles a target as a library or a part of one, fit to be linked into a game's own shared library.
function(isohull_library_code target)
  isohull_compile_options(${target})
  isohull_compile_by_folder(${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # Or position-independent code could not inline its own functions.
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()

# Makes one of our libraries `isohull::<name>`.
function(isohull_library target name)
  add_library(isohull::${name} ALIAS ${target})
  isohull_library_code(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
                                             WINDOWS_EXPORT_ALL_SYMBOLS ON)
endfunction()

# Sets `variable` to the sources in the named folders of the current one.
function(isohull_sources_in variable)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes a release build quicker, for code that has no hot loops.
function(isohull_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1>)
endfunction()

# Compiles each folder of a target's sources as one unit. That takes under half the time, because the files of a folder
# share most of their headers and templates. The private names in one unit must therefore differ.
function(isohull_compile_by_folder target)
  if(NOT ISOHULL_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  # GCC spends a tenth of a large unit's time on collecting its garbage. Without that, one takes up to 2 GiB.
  cmake_host_system_information(RESULT mib QUERY TOTAL_PHYSICAL_MEMORY)
  if(ISOHULL_LARGE_UNITS AND mib GREATER 7500)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    string(REGEX MATCH "[a-z0-9_/]+/" folder ${source})
    string(MAKE_C_IDENTIFIER "${folder}${target}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# With ISOHULL_LARGE_UNITS, compiles the named sources of the current folder as one unit, so that the headers and
# templates that they share are compiled once. Call it after `isohull_compile_by_folder`.
function(isohull_large_unit name)
  if(ISOHULL_LARGE_UNITS)
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
  endif()
endfunction()
