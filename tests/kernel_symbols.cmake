# Fails if a kernel object file defines any code that the linker could use outside its table.
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only ${object} OUTPUT_VARIABLE symbols
                  COMMAND_ERROR_IS_FATAL ANY)
  if(NOT symbols MATCHES "_kernels")
    message(FATAL_ERROR "${object} has no kernel table:\n${symbols}")
  endif()
  if(symbols MATCHES " [TW] ")
    message(FATAL_ERROR "${object} exports code built for one instruction set:\n${symbols}")
  endif()
endforeach()
