find_package(PNG REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED)

add_library(isohull_io file.cpp image.cpp json.cpp pgm.cpp png.cpp svg.cpp text.cpp)
add_library(isohull::io ALIAS isohull_io)
isohull_compile_options(isohull_io)
target_link_libraries(isohull_io PUBLIC isohull PRIVATE PNG::PNG fmt::fmt $<BUILD_INTERFACE:Boost::headers>)
