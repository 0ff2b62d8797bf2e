# Every block of C or C++ in the manual is an excerpt of a file in examples/, or a whole program that is run here.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(languages cpp)
if(ISOHULL_C)
  list(APPEND languages c)
endif()
list(TRANSFORM languages PREPEND programs. OUTPUT_VARIABLE sources)

file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/examples/*.[ch]
     ${PROJECT_SOURCE_DIR}/examples/*.[ch]pp)
add_custom_command(OUTPUT ${sources} COMMAND Python3::Interpreter ${here}/programs.py write . ${languages}
                   DEPENDS ${inputs} ${PROJECT_SOURCE_DIR}/README.md pages.py programs.py)

add_executable(docs_programs ${sources})
set_target_properties(docs_programs PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # The linter leaves it alone.
target_compile_options(docs_programs PRIVATE -O0 -Werror=return-type)
target_include_directories(docs_programs SYSTEM PRIVATE ${BOX2D2_INCLUDE_DIR})
target_link_libraries(docs_programs PRIVATE isohull::io $<TARGET_NAME_IF_EXISTS:isohull_c> ${BOX2D2_LIBRARY})

add_test(NAME Docs.ProgramsRun
         COMMAND Python3::Interpreter ${here}/programs.py run $<TARGET_FILE:docs_programs> ${languages})
add_test(NAME Docs.ExcerptsAndLinksHold COMMAND Python3::Interpreter ${here}/pages_test.py)
