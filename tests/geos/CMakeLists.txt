find_path(GEOS_INCLUDE_DIR geos_c.h REQUIRED)
find_library(GEOS_LIBRARY geos_c REQUIRED)

add_library(isohull_geos STATIC geos.cpp)
isohull_compile_options(isohull_geos)
target_include_directories(isohull_geos PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(isohull_geos SYSTEM PRIVATE ${GEOS_INCLUDE_DIR})
target_link_libraries(isohull_geos PUBLIC isohull PRIVATE ${GEOS_LIBRARY})
