# Adds `isohull bench` to the commands, or where it cannot be built, a command that says so.
if(UNIX)
  find_package(benchmark QUIET)
endif()
if(NOT benchmark_FOUND)
  message(STATUS "isohull bench is left out: it needs Google Benchmark (libbenchmark-dev) and a Unix-like system")
  target_sources(isohull_commands PRIVATE bench_unavailable.cpp)
  return()
endif()

isohull_sources_in(bench_sources bench)
add_library(isohull_bench_command OBJECT ${bench_sources})
isohull_compile_options(isohull_bench_command)
isohull_compile_by_folder(isohull_bench_command)
# What it times is in the libraries, so optimising it would only make the build slower.
target_compile_options(isohull_bench_command PRIVATE -O0)
target_compile_definitions(isohull_bench_command PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_include_directories(isohull_bench_command PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isohull_bench_command PRIVATE fmt::fmt benchmark::benchmark)
target_link_libraries(isohull_commands PRIVATE isohull_bench_command benchmark::benchmark)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # Callgrind finds this function by its name, in a stripped program too.
  target_link_options(isohull_commands INTERFACE LINKER:--export-dynamic-symbol=isohull_counted_work)
endif()
