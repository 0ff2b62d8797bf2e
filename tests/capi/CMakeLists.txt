# The C API's tests are C99 programs that link nothing else, so they run wherever the library does.
add_custom_target(capi_tests)

function(isohull_add_c_program target)
  add_executable(${target} ${ARGN})
  isohull_compile_options(${target})
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE isohull::c)
  add_dependencies(capi_tests ${target})
endfunction()

set(groups baking pixels points physics world colours sources recipes queries debris terrain pins)
set(has_io 0)
if(TARGET isohull_io)
  list(APPEND groups images art messages files)
  set(has_io 1)
endif()
list(TRANSFORM groups APPEND _test.c OUTPUT_VARIABLE sources)
isohull_add_c_program(c_api_tests main.c ${sources})
target_compile_definitions(c_api_tests PRIVATE ISOHULL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ISOHULL_HAS_IO=${has_io})
foreach(group IN LISTS groups)
  add_test(NAME CApi.${group} COMMAND c_api_tests ${group})
endforeach()

if(has_io)
  isohull_add_c_program(c_whole_program c_test.c)
  add_test(NAME CApi.WholeProgram COMMAND c_whole_program whole_program.ihw)
  isohull_add_c_program(c_conformance ../conformance/answer.c) # `.ci/run conformance` runs it.
  set(whole_program $<TARGET_FILE:c_whole_program>)
endif()

# These load the library into Python.
find_package(Python3)
if(ISOHULL_C_STATIC OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT Python3_FOUND)
  return()
endif()
set(python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR}/tools/bindings ${Python3_EXECUTABLE} -B)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME Bindings.AreUpToDate COMMAND ${python} ${PROJECT_SOURCE_DIR}/tools/bindings/generate.py --check)
add_test(NAME CApi.RefusesNullPointers COMMAND ${python} ${here}/nulls_test.py $<TARGET_FILE:isohull_c> ${CMAKE_C_COMPILER})
add_test(NAME CApi.IsExportedAndTested COMMAND ${python} ${here}/symbols_test.py ${CMAKE_NM} $<TARGET_FILE:isohull_c>
                                               $<TARGET_FILE:c_api_tests> ${whole_program})
if(TARGET isohull_cli)
  add_test(NAME CApi.FromPython COMMAND ${python} ${here}/ctypes_test.py $<TARGET_FILE:isohull_c>
                                        $<TARGET_FILE:isohull_cli> ${PROJECT_SOURCE_DIR}/assets/island.png)
endif()
