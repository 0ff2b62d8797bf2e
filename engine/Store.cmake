# isohull::store, in a build without isohull::io: messages, and world files over any source of bytes.
isohull_sources_in(sources codec net store ranges)
if(ISOHULL_HOST_ZSTD OR ISOHULL_JAVASCRIPT)
  list(REMOVE_ITEM sources codec/compression.cpp)
else()
  list(REMOVE_ITEM sources codec/host_compression.cpp)
  isohull_need("zstd.h (unless ISOHULL_HOST_ZSTD is ON)" libzstd-dev zstd CONFIG)
  isohull_stop_if_missing(isohull::store)
  # The static one, so that a game has only one library to ship.
  if(TARGET zstd::libzstd_static AND NOT BUILD_SHARED_LIBS)
    set(zstd_library zstd::libzstd_static)
  else()
    set(zstd_library zstd::libzstd_shared)
  endif()
endif()

add_library(isohull_store ${sources})
isohull_library(isohull_store store)
target_link_libraries(isohull_store PUBLIC isohull PRIVATE ${zstd_library} $<BUILD_INTERFACE:Boost::headers>)
if(zstd_library STREQUAL "zstd::libzstd_static") # Debian's can go into a shared library only if that hides its symbols.
  target_link_options(isohull_store INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,libzstd.a>)
endif()
