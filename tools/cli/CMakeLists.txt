find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Boost REQUIRED)
find_package(Threads REQUIRED)

add_library(isohull_commands STATIC
  arguments.cpp
  bake_command.cpp
  edits_file.cpp
  json_input.cpp
  output.cpp
  output_names.cpp
  point_commands.cpp
  point_file.cpp
  process.cpp
  replay_command.cpp
  running.cpp
  sprites_command.cpp
  world_commands.cpp)
isohull_compile_options(isohull_commands)
isohull_compile_by_folder(isohull_commands)
target_compile_definitions(isohull_commands PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_link_libraries(isohull_commands PUBLIC isohull::io fmt::fmt Boost::headers
                      PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)
if(NOT MSVC) # It runs once, and optimising it takes longer than building the rest of the program.
  set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

function(isohull_add_program target name source)
  add_executable(${target} ${source})
  isohull_compile_options(${target})
  target_link_libraries(${target} PRIVATE isohull_commands ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

isohull_add_program(isohull_cli isohull main.cpp)
if(ISOHULL_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  isohull_add_program(isohull_mpi isohull-mpi mpi_main.cpp MPI::MPI_CXX)
endif()
