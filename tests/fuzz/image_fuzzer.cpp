// Gives libFuzzer's input to the reader of PBM, PGM and PPM, or with ISOHULL_FUZZ_RAW or ISOHULL_FUZZ_BMP, to
// that of raw samples or of BMP.
#include <unistd.h>

#include <cstdlib>
#include <fstream>

#include "isohull/io.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace isohull;
  static const auto path =
      std::filesystem::temp_directory_path() / ("isohull-fuzz-" + std::to_string(getpid()) + ".raw");
  if (size < 2) return 0;
  ImageOptions options{.max_pixels = 1 << 24};
  std::string content(data, data + size);
#ifdef ISOHULL_FUZZ_RAW  // The first two bytes give the size.
  options.raw_width = data[0] % 16;
  options.raw_height = data[1] % 16;
  content.erase(0, 2);
#elif defined(ISOHULL_FUZZ_BMP)
  content.replace(0, 2, "BM");
  options.max_pixels = 1 << 16;  // A few bytes of runs can fill any size.
#else
  content[0] = 'P';
#endif
  std::ofstream(path, std::ios::binary) << content;
  const Result<Image> image = read_image(path, options);
  std::filesystem::remove(path);
  if (!image) return 0;
  static Engine engine({.threads = 1});
  Geometry geometry;
  for (const Image& each : {*image, image->to_bytes()}) {
    const Options shapes{
        .level = each.level(), .emit = Emit::chains | Emit::polygons, .pixels_per_meter = 32};
    if (!engine.bake(each.field(), shapes, geometry)) std::abort();
  }
  return 0;
}
