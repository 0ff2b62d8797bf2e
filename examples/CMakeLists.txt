# The examples, as a project of their own that uses an installed isohull. Copy this folder to start a game.
cmake_minimum_required(VERSION 3.25)
project(isohull_examples C CXX)

if(NOT TARGET isohull::io)
  find_package(isohull REQUIRED COMPONENTS io c)
endif()

find_package(box2d 3.1 QUIET)
if(NOT box2d_FOUND)
  find_package(box2d 2.4 REQUIRED)
endif()
message(STATUS "Using Box2D ${box2d_VERSION}")

add_executable(from_c from_c.c)
target_link_libraries(from_c PRIVATE isohull::c)
add_executable(c_game c_game/main.c c_game/toy_physics.c)
target_link_libraries(c_game PRIVATE isohull::c)

# Each C++ file here is a whole program.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE isohull::io box2d::box2d)
endforeach()

find_package(SDL2 REQUIRED)
add_executable(tutorial tutorial/main.cpp tutorial/game.cpp tutorial/draw.cpp)
target_include_directories(tutorial PRIVATE tutorial/box2d${box2d_VERSION_MAJOR})
target_link_libraries(tutorial PRIVATE isohull::io box2d::box2d SDL2::SDL2)

# The programs read their images from assets/, so run them in the build folder.
file(COPY ../assets DESTINATION .)
