find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

# The arguments are files, or patterns for them.
function(isohull_add_tests target)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  add_executable(${target} ${sources})
  isohull_compile_options(${target})
  isohull_compile_by_folder(${target})
  # Optimising the tests themselves takes longer than it saves, except under an emulator.
  target_compile_options(${target} PRIVATE $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,-O1,-O0>)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE ISOHULL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE isohull_scenes GTest::gtest_main Threads::Threads)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       TEST_PREFIX "${test_prefix}")
endfunction()

# These need only the core library, so that they can also be built for other compilers and CPUs.
isohull_add_tests(determinism_tests determinism/*.cpp)
target_link_libraries(determinism_tests PRIVATE nlohmann_json::nlohmann_json)

get_property(kernel_objects GLOBAL PROPERTY ISOHULL_KERNEL_OBJECTS)
if(kernel_objects AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_test(NAME Kernels.ExportOnlyTheirTable
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${kernel_objects}" -P
                   ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
endif()

if(ISOHULL_C)
  add_subdirectory(capi)
endif()

if(NOT ISOHULL_TOOLS)
  return()
endif()

find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Python3 REQUIRED)
find_package(TBB REQUIRED) # Some tests call an engine from oneTBB's own loops.

add_test(NAME Layers.IncludeOnlyDownwards COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  isohull_add_tests(memory_tests memory/*.cpp)
  target_link_options(memory_tests PRIVATE LINKER:--wrap=realloc)
  set_target_properties(memory_tests PROPERTIES UNITY_BUILD OFF) # Inlined, the replaced operators draw warnings.

  isohull_add_tests(disk_tests disk/disk_failure_test.cpp)
  target_link_libraries(disk_tests PRIVATE isohull::io)
  target_link_options(disk_tests PRIVATE LINKER:--wrap=fsync)

  add_test(NAME Build.AsASubprojectNamesWhatIsMissing COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/subproject.sh)
  add_test(NAME Build.RefusesAnOldXxHash
           COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M -I${CMAKE_CURRENT_SOURCE_DIR}/old_xxhash -I${PROJECT_SOURCE_DIR}/engine
                   -I${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/engine/geometry/digest.cpp)
  set_tests_properties(Build.RefusesAnOldXxHash PROPERTIES PASS_REGULAR_EXPRESSION "needs xxHash 0.8")
endif()

isohull_add_tests(product_tests support/*.cpp engine/*.cpp stages/*.cpp world/*.cpp io/*.cpp store/*.cpp
                  cli/*.cpp)
target_link_libraries(product_tests PRIVATE isohull::io isohull_geos nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB TIFF::TIFF
                                            TBB::tbb)
target_compile_definitions(product_tests PRIVATE ISOHULL_PROGRAM="$<TARGET_FILE:isohull_cli>")
add_dependencies(product_tests isohull_cli)
# Only this program has enough units to repay that.
target_precompile_headers(product_tests PRIVATE <gtest/gtest.h> <algorithm> <filesystem> <fstream> <functional>
                          <isohull/isohull.hpp>)

if(ISOHULL_MPI)
  # Open MPI, on this machine's loopback alone.
  set(mpirun "mpirun --allow-run-as-root --oversubscribe --mca btl self,tcp --mca btl_tcp_if_include lo")
  set_property(TARGET product_tests APPEND PROPERTY COMPILE_DEFINITIONS
               ISOHULL_MPI_COMMAND="${mpirun} --mca oob_tcp_if_include lo -n $RANKS '$<TARGET_FILE:isohull_mpi>'")
  add_dependencies(product_tests isohull_mpi)
endif()

# Each fuzzer runs briefly from its seeds.
function(isohull_add_fuzzer name source seeds)
  add_executable(${name}_fuzzer fuzz/${source})
  isohull_compile_options(${name}_fuzzer)
  target_compile_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer-no-link)
  target_link_libraries(${name}_fuzzer PRIVATE isohull::io -fsanitize=fuzzer)
  file(GLOB inputs ${CMAKE_CURRENT_SOURCE_DIR}/${seeds}/*)
  list(JOIN inputs , inputs)
  add_test(NAME Fuzz.${name} COMMAND ${name}_fuzzer -seed=1 -runs=6000 -timeout=60 -malloc_limit_mb=512 -close_fd_mask=2
                                     -seed_inputs=${inputs})
endfunction()

if(ISOHULL_FUZZER)
  set(io_targets isohull_io isohull_io_base isohull_io_documents)
  set_property(TARGET ${io_targets} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  # With sanitizers, optimising these takes longer than it saves.
  foreach(target ${io_targets} isohull_commands isohull_c)
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE -O0)
    endif()
  endforeach()
  set(core_parsers tiles/tile.cpp edit/edit_codec.cpp debris/debris_codec.cpp tiles/message.cpp tiles/plane_codec.cpp)
  list(TRANSFORM core_parsers PREPEND ${PROJECT_SOURCE_DIR}/engine/)
  set_property(SOURCE ${core_parsers} TARGET_DIRECTORY isohull APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
  isohull_add_fuzzer(world world_fuzzer.cpp store/files)
  isohull_add_fuzzer(tile tile_fuzzer.cpp fuzz/seeds/tile)
  isohull_add_fuzzer(edits edits_fuzzer.cpp fuzz/seeds/edits)
  isohull_add_fuzzer(message message_fuzzer.cpp fuzz/seeds/message)
  target_link_libraries(message_fuzzer PRIVATE isohull_scenes)
  isohull_add_fuzzer(netpbm image_fuzzer.cpp fuzz/seeds/netpbm)
  isohull_add_fuzzer(bmp image_fuzzer.cpp fuzz/seeds/bmp)
  target_compile_definitions(bmp_fuzzer PRIVATE ISOHULL_FUZZ_BMP)
  isohull_add_fuzzer(raw image_fuzzer.cpp fuzz/seeds/raw)
  target_compile_definitions(raw_fuzzer PRIVATE ISOHULL_FUZZ_RAW)
endif()

# One set of tests for both adapters. Debian has only Box2D 2.4: set ISOHULL_BOX2D3_PREFIX to test 3.x too.
function(isohull_add_box2d_tests major marker_header)
  find_path(BOX2D${major}_INCLUDE_DIR box2d/${marker_header} PATH_SUFFIXES include ${ARGN})
  if(NOT BOX2D${major}_INCLUDE_DIR)
    message(STATUS "Box2D ${major} was not found, so its adapter is not tested")
    return()
  endif()
  find_library(BOX2D${major}_LIBRARY NAMES box2d box2dd NAMES_PER_DIR HINTS ${BOX2D${major}_INCLUDE_DIR}/..
               PATH_SUFFIXES lib lib64 REQUIRED)
  set(test_prefix Box2D${major}.)
  isohull_add_tests(box2d${major}_tests box2d/*_test.cpp box2d/*_v${major}.cpp)
  target_include_directories(box2d${major}_tests SYSTEM PRIVATE ${BOX2D${major}_INCLUDE_DIR})
  target_link_libraries(box2d${major}_tests PRIVATE isohull::io ${BOX2D${major}_LIBRARY})
endfunction()

set(ISOHULL_BOX2D3_PREFIX "" CACHE PATH "Where Box2D 3.x is installed, if CMake does not find it")
isohull_add_box2d_tests(2 b2_world.h REQUIRED)
isohull_add_box2d_tests(3 math_functions.h HINTS ${ISOHULL_BOX2D3_PREFIX})

add_subdirectory(docs)
