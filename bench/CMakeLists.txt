set(ISOHULL_OPENCV5_PREFIX "" CACHE PATH "Where OpenCV 5 is installed, to time it beside OpenCV 4")

find_package(benchmark REQUIRED)
find_package(fmt REQUIRED)

add_library(isohull_harness STATIC harness.cpp workloads.cpp)
isohull_compile_options(isohull_harness)
target_link_libraries(isohull_harness PUBLIC isohull::io isohull_scenes benchmark::benchmark PRIVATE fmt::fmt)

find_library(BOX2D2_LIBRARY box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
add_executable(isohull_bench bakes.cpp debris.cpp extras.cpp generators.cpp growth.cpp main.cpp messages.cpp peers.cpp pieces.cpp
                             queries.cpp scene.cpp stages.cpp terrain.cpp worlds.cpp)
isohull_compile_options(isohull_bench)
isohull_compile_by_folder(isohull_bench)
target_compile_definitions(isohull_bench PRIVATE ISOHULL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(isohull_bench PRIVATE isohull_harness isohull_geos ${CHIPMUNK_LIBRARY} ${BOX2D2_LIBRARY}
                                            ${CMAKE_DL_LIBS})

# Debian's OpenCV components come without a CMake package, so the parts are found one by one.
function(isohull_add_opencv major components)
  set(module opencv${major}_route)
  add_library(${module} MODULE opencv_route.cpp)
  isohull_compile_options(${module})
  find_path(OPENCV${major}_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES include/opencv${major} opencv${major}
            REQUIRED ${ARGN})
  target_include_directories(${module} SYSTEM PRIVATE ${OPENCV${major}_INCLUDE_DIR})
  foreach(component IN LISTS components)
    find_library(OPENCV${major}_${component} opencv_${component} PATH_SUFFIXES lib REQUIRED ${ARGN})
    target_link_libraries(${module} PRIVATE ${OPENCV${major}_${component}})
  endforeach()
  target_compile_definitions(isohull_bench PRIVATE ISOHULL_OPENCV${major}_MODULE="$<TARGET_FILE:${module}>")
  add_dependencies(isohull_bench ${module})
endfunction()

isohull_add_opencv(4 "core;imgproc")
if(ISOHULL_OPENCV5_PREFIX)
  isohull_add_opencv(5 "core;imgproc;geometry" PATHS ${ISOHULL_OPENCV5_PREFIX} NO_DEFAULT_PATH)
  find_library(OPENCV5_imgcodecs opencv_imgcodecs PATHS ${ISOHULL_OPENCV5_PREFIX}/lib REQUIRED NO_DEFAULT_PATH)
  add_executable(opencv5_job opencv_job.cpp opencv_route.cpp)
  isohull_compile_options(opencv5_job)
  target_include_directories(opencv5_job SYSTEM PRIVATE ${OPENCV5_INCLUDE_DIR})
  target_link_directories(opencv5_job PRIVATE ${ISOHULL_OPENCV5_PREFIX}/lib) # It may bring a newer C++ library.
  target_link_libraries(opencv5_job PRIVATE ${OPENCV5_core} ${OPENCV5_imgproc} ${OPENCV5_geometry} ${OPENCV5_imgcodecs})
endif()
