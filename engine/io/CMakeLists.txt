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

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp */*.cpp ../store/*.cpp)
add_library(isohull_io ${sources})
isohull_library(isohull_io io)
target_include_directories(isohull_io SYSTEM PRIVATE ${STB_INCLUDE_DIR} ${EXIF_INCLUDE_DIR} ${SDL2_INCLUDE_DIRS})
# SDL is loaded at run time, by this name.
target_compile_definitions(isohull_io PRIVATE
  ISOHULL_SDL_LIBRARY="$<IF:$<PLATFORM_ID:Linux>,libSDL2-2.0.so.0,$<TARGET_FILE_NAME:SDL2::SDL2>>")
target_link_libraries(isohull_io PUBLIC isohull
                      PRIVATE PNG::PNG JPEG::JPEG TIFF::TIFF ${zstd_library} fmt::fmt $<BUILD_INTERFACE:Boost::headers>
                              $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:${EXIF_LIBRARY}>
                              $<INSTALL_INTERFACE:exif> ${CMAKE_DL_LIBS})
