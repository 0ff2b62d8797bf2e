if(ISOHULL_C_STATIC)
  set(kind STATIC)
else()
  set(kind SHARED)
endif()

add_library(isohull_c ${kind} bake.cpp boundary.cpp file.cpp shapes.cpp world.cpp)
isohull_library(isohull_c c)
# Its users need no C++ compiler.
set_target_properties(isohull_c PROPERTIES INTERFACE_COMPILE_FEATURES "" CXX_VISIBILITY_PRESET hidden
                                           WINDOWS_EXPORT_ALL_SYMBOLS OFF)
target_compile_definitions(isohull_c PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
target_link_libraries(isohull_c PRIVATE isohull_io)
if(NOT ISOHULL_C_STATIC)
  target_compile_definitions(isohull_c PRIVATE ISOHULL_C_EXPORTS)
  # Keeps the static C++ libraries inside it to itself.
  target_link_options(isohull_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
endif()
