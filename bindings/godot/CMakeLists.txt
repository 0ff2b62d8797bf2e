# The library of the Godot add-on. tools/godot.sh has Godot write the header that it needs.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} native/*.cpp)
add_library(isohull_godot SHARED ${sources})
isohull_compile_options(isohull_godot)
isohull_compile_by_folder(isohull_godot)
target_include_directories(isohull_godot SYSTEM PRIVATE ${ISOHULL_GODOT_HEADERS})
set_target_properties(isohull_godot PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY bin
                                               RUNTIME_OUTPUT_DIRECTORY bin)
if(TARGET isohull_io) # Only to be linted.
  target_link_libraries(isohull_godot PRIVATE isohull::io)
else()
  target_link_libraries(isohull_godot PRIVATE isohull::store isohull_json)
endif()
target_link_options(isohull_godot PRIVATE -s)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # It carries its own C++ library, and shares no symbol with Godot's.
  target_link_options(isohull_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--no-undefined
                                            LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()
