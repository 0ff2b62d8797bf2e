find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(zstd CONFIG REQUIRED)
find_package(fmt REQUIRED)
find_package(Boost REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SDL2 REQUIRED)
find_library(EXIF_LIBRARY exif REQUIRED)
find_path(EXIF_INCLUDE_DIR libexif/exif-data.h REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

if(TARGET zstd::libzstd_shared)
  set(zstd_library zstd::libzstd_shared)
else()
  set(zstd_library zstd::libzstd_static)
endif()

add_library(isohull_io
  decode/bmp.cpp
  decode/channels.cpp
  decode/geotiff.cpp
  decode/image_file.cpp
  decode/jpeg.cpp
  decode/netpbm.cpp
  decode/png.cpp
  decode/raw.cpp
  decode/tga.cpp
  decode/tiff.cpp
  decode/tiff_file.cpp
  decode/tiff_samples.cpp
  byte_rows.cpp
  file.cpp
  geojson.cpp
  image.cpp
  json.cpp
  png_preview.cpp
  quoting.cpp
  samples_out.cpp
  svg.cpp
  system.cpp
  text.cpp
  tiled.cpp
  unfinished_files.cpp
  ../store/block.cpp
  ../store/container.cpp
  ../store/copy_world.cpp
  ../store/disk_file.cpp
  ../store/header.cpp
  ../store/index.cpp
  ../store/make_world.cpp
  ../store/shape_codec.cpp
  ../store/shards.cpp
  ../store/stored_world.cpp
  ../store/survey.cpp
  ../store/tile_record.cpp
  ../store/world_file.cpp
  ../store/world_writer.cpp)
isohull_library(isohull_io io)
target_include_directories(isohull_io SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${EXIF_INCLUDE_DIR} ${SDL2_INCLUDE_DIRS})
# SDL is loaded at run time, by this name.
target_compile_definitions(isohull_io PRIVATE
  ISOHULL_SDL_LIBRARY="$<IF:$<PLATFORM_ID:Linux>,libSDL2-2.0.so.0,$<TARGET_FILE_NAME:SDL2::SDL2>>")
target_link_libraries(isohull_io PUBLIC isohull
                      PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF ${zstd_library} fmt::fmt $<BUILD_INTERFACE:Boost::headers>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:${EXIF_LIBRARY}>
                              $<INSTALL_INTERFACE:exif> ${CMAKE_DL_LIBS})
