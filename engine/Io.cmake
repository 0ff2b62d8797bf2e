# isohull::io: files, formats, and all of isohull::store.
if(ISOHULL_HOST_ZSTD)
  message(FATAL_ERROR "ISOHULL_HOST_ZSTD needs ISOHULL_IO and ISOHULL_TOOLS to be OFF.")
endif()
isohull_need(png.h libpng-dev PNG)
isohull_need(jpeglib.h libjpeg-dev JPEG)
isohull_need("tiffio.h of libtiff 4.5 or later" libtiff-dev TIFF 4.5)
isohull_need(zstd.h libzstd-dev zstd CONFIG)
isohull_need(fmt/format.h libfmt-dev fmt)
isohull_need(nlohmann/json.hpp nlohmann-json3-dev nlohmann_json)
isohull_need(zlib.h zlib1g-dev ZLIB)
isohull_need_header(libdeflate.h libdeflate-dev DEFLATE_INCLUDE_DIR)
isohull_need_header(stb_image.h libstb-dev STB_INCLUDE_DIR PATH_SUFFIXES stb)
isohull_stop_if_missing(isohull::io)

if(TARGET zstd::libzstd_shared)
  set(zstd_library zstd::libzstd_shared)
else()
  set(zstd_library zstd::libzstd_static)
endif()

# As in the core, the program calls only these two parts. The base has the loops over pixels, vertices and tiles.
set(vertex_writer text/text.cpp)
isohull_sources_in(base_sources codec formats/decode formats/read formats/write formats/tile_map store disk)
list(REMOVE_ITEM base_sources codec/host_compression.cpp)
isohull_sources_in(document_sources platform text formats/sprites formats/maps formats/lists)
list(REMOVE_ITEM document_sources ${vertex_writer})
add_library(isohull_io_base OBJECT ${base_sources} ${vertex_writer})
add_library(isohull_io_documents OBJECT ${document_sources})
set(io_parts isohull_io_base isohull_io_documents)
isohull_library_code(isohull_io_base)
isohull_library_code(isohull_io_documents)
isohull_optimise_lightly(isohull_io_documents)
if(ISOHULL_LARGE_UNITS) # GCC inlines in loops first. In this unit it would spend the rest on messages and containers.
  target_compile_options(isohull_io_base PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=5>)
endif()
isohull_sources_in(sources net ranges)
add_library(isohull_io ${sources} $<TARGET_OBJECTS:isohull_io_base> $<TARGET_OBJECTS:isohull_io_documents>)
isohull_library(isohull_io io)
isohull_large_unit(files ${base_sources} ${vertex_writer})
isohull_large_unit(documents ${document_sources})
isohull_large_unit(messages ${sources})
add_library(isohull::store ALIAS isohull_io)
target_link_libraries(isohull_io PUBLIC isohull)

function(isohull_io_links)
  foreach(target isohull_io ${io_parts})
    target_link_libraries(${target} PRIVATE ${ARGN})
  endforeach()
endfunction()

set_source_files_properties(platform/system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It brings many macros.
set_source_files_properties(formats/tile_map/polygon_union.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # It renames a library.
target_include_directories(isohull_io_base SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${DEFLATE_INCLUDE_DIR})
find_library(DEFLATE_LIBRARY deflate REQUIRED) # Before 1.15 it has no CMake package.
isohull_io_links(PNG::PNG JPEG::JPEG TIFF::TIFF ${zstd_library} fmt::fmt ZLIB::ZLIB
                 $<BUILD_INTERFACE:${DEFLATE_LIBRARY}> $<INSTALL_INTERFACE:deflate>
                 $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The other formats are optional. Without its library, a file of one is refused with that library's name.
# `module` is the pkg-config name and `deb` the Debian package, for those who link a static isohull::io.
function(isohull_optional_format format is_found module deb)
  option(ISOHULL_${format} "Use the library for ${format}, if it is found" ON)
  if(NOT ISOHULL_${format} OR NOT is_found)
    message(STATUS "isohull: this build is without ${format}, which needs ${deb}")
    return()
  endif()
  set_property(TARGET ${io_parts} APPEND PROPERTY COMPILE_DEFINITIONS ISOHULL_HAS_${format})
  isohull_io_links(${ARGN})
  if(module)
    set_property(GLOBAL APPEND_STRING PROPERTY ISOHULL_OPTIONAL_MODULES " ${module}")
    set_property(GLOBAL APPEND_STRING PROPERTY ISOHULL_OPTIONAL_DEBS ", ${deb}")
  endif()
endfunction()

find_package(pugixml QUIET)
isohull_optional_format(TMX "${pugixml_FOUND}" pugixml libpugixml-dev pugixml::pugixml)

# The same for a C library that has no CMake package.
function(isohull_optional_library format library header module deb)
  find_library(${format}_LIBRARY ${library})
  find_path(${format}_INCLUDE_DIR ${header})
  set(is_found OFF)
  if(${format}_LIBRARY AND ${format}_INCLUDE_DIR)
    set(is_found ON)
    target_include_directories(isohull_io_base SYSTEM PRIVATE ${${format}_INCLUDE_DIR})
  endif()
  isohull_optional_format(${format} ${is_found} ${module} ${deb} $<BUILD_INTERFACE:${${format}_LIBRARY}>
                          $<INSTALL_INTERFACE:${library}>)
endfunction()

isohull_optional_library(EXIF exif libexif/exif-data.h libexif libexif-dev)
isohull_optional_library(ISAL isal isa-l/igzip_lib.h libisal libisal-dev) # Without it, zlib streams large PNGs.
isohull_optional_library(WEBP webp webp/decode.h libwebp libwebp-dev)

find_package(GIF QUIET)
isohull_optional_format(GIF "${GIF_FOUND}" libgif libgif-dev GIF::GIF)
find_package(OpenEXR 3 CONFIG QUIET)
isohull_optional_format(OPENEXR "${OpenEXR_FOUND}" OpenEXR libopenexr-dev OpenEXR::OpenEXR)

find_path(QOI_INCLUDE_DIR qoi.h)
if(QOI_INCLUDE_DIR)
  target_include_directories(isohull_io_base SYSTEM PRIVATE ${QOI_INCLUDE_DIR})
endif()
isohull_optional_format(QOI "${QOI_INCLUDE_DIR}" "" libqoi-dev)
