if(ISOHULL_C_STATIC)
  set(kind STATIC)
else()
  set(kind SHARED)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
if(TARGET isohull_io)
  file(GLOB io_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} io/*.cpp)
  add_library(isohull_c ${kind} ${sources} ${io_sources})
  target_link_libraries(isohull_c PRIVATE isohull_io)
  target_compile_definitions(isohull_c PRIVATE ISOHULL_HAS_IO=1)
else()
  include(WithoutIo.cmake)
  add_library(isohull_c ${kind} ${sources} ${CMAKE_CURRENT_BINARY_DIR}/without_io.cpp $<TARGET_OBJECTS:isohull_json>)
  target_link_libraries(isohull_c PRIVATE isohull_store)
  target_compile_definitions(isohull_c PRIVATE ISOHULL_HAS_IO=0)
endif()
isohull_library(isohull_c c)
isohull_large_unit(c_api ${sources} ${io_sources})

# Its users need no C++ compiler.
set_target_properties(isohull_c PROPERTIES INTERFACE_COMPILE_FEATURES "" CXX_VISIBILITY_PRESET hidden
                                           WINDOWS_EXPORT_ALL_SYMBOLS OFF)
target_compile_definitions(isohull_c PRIVATE ISOHULL_VERSION="${PROJECT_VERSION}")
if(NOT ISOHULL_TBB) # Its engines then have pools of their own.
  find_package(Threads REQUIRED)
  target_link_libraries(isohull_c PRIVATE ${CMAKE_THREAD_LIBS_INIT})
endif()
if(NOT ISOHULL_C_STATIC)
  target_compile_definitions(isohull_c PRIVATE ISOHULL_C_EXPORTS)
  # Keeps the static C++ libraries inside it to itself.
  target_link_options(isohull_c PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
  if(WIN32) # Other languages look for isohull_c.dll, whichever compiler made it.
    set_target_properties(isohull_c PROPERTIES PREFIX "")
  endif()
endif()
