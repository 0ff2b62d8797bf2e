isohull_need(CLI/CLI.hpp libcli11-dev CLI11)
isohull_stop_if_missing("The isohull program")
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()

# Reading the arguments runs once, and what `isohull bench` times is in the libraries.
if(UNIX)
  find_package(benchmark QUIET)
endif()
if(benchmark_FOUND)
  isohull_sources_in(bench_sources bench)
else()
  message(STATUS "isohull bench is left out: it needs Google Benchmark (libbenchmark-dev) and a Unix-like system")
  set(bench_sources bench_unavailable.cpp)
endif()
add_library(isohull_unoptimised OBJECT arguments.cpp ${bench_sources})
isohull_compile_options(isohull_unoptimised)
isohull_compile_by_folder(isohull_unoptimised)
isohull_large_unit(program arguments.cpp ${bench_sources})
# Optimising them takes longer than building the rest of the program. But MinGW's linker takes minutes over the
# thousands of small functions that are left with no optimisation at all.
target_compile_options(isohull_unoptimised PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:$<IF:$<BOOL:${MINGW}>,-O1,-O0>>)
target_compile_definitions(isohull_unoptimised PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_include_directories(isohull_unoptimised PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isohull_unoptimised PRIVATE fmt::fmt CLI11::CLI11)

add_library(isohull_commands STATIC
  background_writer.cpp
  bake_command.cpp
  export_command.cpp
  output.cpp
  output_names.cpp
  point_commands.cpp
  process.cpp
  process_${system}.cpp
  program.cpp
  replay_command.cpp
  running.cpp
  sprites_command.cpp
  suggestions.cpp
  watching.cpp
  world_commands.cpp
  $<TARGET_OBJECTS:isohull_unoptimised>)
isohull_compile_options(isohull_commands)
isohull_compile_by_folder(isohull_commands)
isohull_optimise_lightly(isohull_commands) # They only call the libraries, which do the work.
target_link_libraries(isohull_commands PUBLIC fmt::fmt PRIVATE Threads::Threads)
target_include_directories(isohull_commands PUBLIC ${PROJECT_SOURCE_DIR}/include)
set_source_files_properties(process_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It brings many macros.

if(benchmark_FOUND)
  target_link_libraries(isohull_unoptimised PRIVATE benchmark::benchmark)
  target_link_libraries(isohull_commands PRIVATE benchmark::benchmark)
  # Callgrind finds this function by its name, in a stripped program too.
  target_link_options(isohull_commands INTERFACE
                      $<$<PLATFORM_ID:Linux>:LINKER:--export-dynamic-symbol=isohull_counted_work>)
endif()

if(MINGW)
  enable_language(RC)
endif()

function(isohull_add_program target name source)
  add_executable(${target} ${source})
  isohull_compile_options(${target})
  target_link_libraries(${target} PRIVATE isohull_commands ${ARGN})
  if(BUILD_SHARED_LIBS)
    target_link_libraries(${target} PRIVATE isohull::io)
  else() # The rest of the libraries, which it never calls, then need not be built.
    get_property(kernel_objects GLOBAL PROPERTY ISOHULL_KERNEL_OBJECTS)
    target_link_libraries(${target} PRIVATE isohull_base isohull_io_base isohull_io_documents ${kernel_objects})
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(MSVC)
    target_sources(${target} PRIVATE isohull.manifest)
    target_link_options(${target} PRIVATE setargv.obj)
  elseif(MINGW)
    target_sources(${target} PRIVATE isohull.rc)
  endif()
endfunction()

isohull_add_program(isohull_cli isohull main.cpp)
if(ISOHULL_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  isohull_add_program(isohull_mpi isohull-mpi mpi_main.cpp MPI::MPI_CXX)
endif()
