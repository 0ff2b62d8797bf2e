find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

add_executable(isohull_cli bake_command.cpp edits_file.cpp main.cpp output.cpp point_commands.cpp
                           replay_command.cpp)
isohull_compile_options(isohull_cli)
target_compile_definitions(isohull_cli PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_link_libraries(isohull_cli PRIVATE isohull::io CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
set_target_properties(isohull_cli PROPERTIES OUTPUT_NAME isohull RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
