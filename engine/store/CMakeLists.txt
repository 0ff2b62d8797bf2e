# isohull::store is the part of isohull::io that needs no image library, for bindings that must stand alone: world files
# but for bake_world, joins and repairs, Image, to_json and to_geojson. It links only zstd, and that statically if it can.
# A program links one of the two libraries, never both. This one is not installed.
find_package(zstd CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)

set(from_io file geojson image json quoting svg system* text unfinished_files)
list(TRANSFORM from_io REPLACE "(.+)" "../io/\\1.cpp")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp ${from_io})
list(REMOVE_ITEM sources bake_world.cpp)
add_library(isohull_store STATIC ${sources})
isohull_library(isohull_store store)
set_source_files_properties(../io/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(isohull_store PUBLIC isohull
                      PRIVATE $<IF:$<TARGET_EXISTS:zstd::libzstd_static>,zstd::libzstd_static,zstd::libzstd_shared>
                              fmt::fmt-header-only Boost::headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
