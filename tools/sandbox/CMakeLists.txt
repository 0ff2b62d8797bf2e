find_package(PkgConfig REQUIRED)
pkg_check_modules(SANDBOX_SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_gfx)
find_library(BOX2D2_LIBRARY box2d REQUIRED)

add_executable(isohull-sandbox game.cpp main.cpp view.cpp)
isohull_compile_options(isohull-sandbox)
target_compile_definitions(isohull-sandbox PRIVATE ISOHULL_DEFAULT_MAP="${PROJECT_SOURCE_DIR}/assets/island.png")
target_link_libraries(isohull-sandbox PRIVATE isohull::io PkgConfig::SANDBOX_SDL ${BOX2D2_LIBRARY})
set_target_properties(isohull-sandbox PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
