add_library(isohull_scenes STATIC scenes.cpp)
isohull_compile_options(isohull_scenes)
target_include_directories(isohull_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(isohull_scenes PUBLIC isohull)
