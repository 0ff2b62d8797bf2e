find_package(GTest REQUIRED)
find_package(TBB REQUIRED)
include(GoogleTest)

function(isohull_add_tests target)
  add_executable(${target} ${ARGN})
  isohull_compile_options(${target})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE ISOHULL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE isohull_scenes GTest::gtest_main TBB::tbb)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

# These need only the core library, so that they can also be built for other compilers and CPUs.
isohull_add_tests(determinism_tests determinism/determinism_test.cpp determinism/kernel_test.cpp)

get_property(kernel_objects GLOBAL PROPERTY ISOHULL_KERNEL_OBJECTS)
if(kernel_objects AND NOT CMAKE_BUILD_TYPE STREQUAL "Debug")
  add_test(NAME Kernels.ExportOnlyTheirTable
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${kernel_objects}" -P
                   ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
endif()

if(NOT ISOHULL_TOOLS)
  return()
endif()

find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

isohull_add_tests(product_tests
  support/judge_outlines.cpp
  support/random_field.cpp
  support/reference_trace.cpp
  engine/contour_test.cpp
  engine/engine_test.cpp
  engine/shapes_test.cpp
  engine/trace_test.cpp
  io/image_test.cpp
  cli/cli_test.cpp)
target_link_libraries(product_tests PRIVATE isohull::io isohull_geos nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(product_tests PRIVATE ISOHULL_PROGRAM="$<TARGET_FILE:isohull_cli>")
add_dependencies(product_tests isohull_cli)

# The README's example is cut out of the README itself, so that it cannot go stale.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md)
file(READ ${PROJECT_SOURCE_DIR}/README.md readme)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${readme}")
file(CONFIGURE OUTPUT readme_example.cpp CONTENT "${CMAKE_MATCH_1}" @ONLY)
add_executable(readme_example ${CMAKE_CURRENT_BINARY_DIR}/readme_example.cpp)
target_link_libraries(readme_example PRIVATE isohull::isohull)
add_test(NAME Readme.ExampleRuns COMMAND readme_example)
set_tests_properties(Readme.ExampleRuns PROPERTIES PASS_REGULAR_EXPRESSION "^outer ring, [0-9]+ vertices\nhole, ")
