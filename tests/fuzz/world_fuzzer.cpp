// Gives libFuzzer's input to everything that reads a world file. Any error is fine; a crash or a hang is not.
#include <unistd.h>

#include <fstream>

#include "isohull/world_file.hpp"
#include "reseal.hpp"

namespace {

using namespace isohull;

template <class... Results>
void ignore(const Results&...) {}

void read_everything(const std::filesystem::path& path) {
  static Engine engine({.threads = 1});
  Result<WorldFile> file = WorldFile::open(path);
  if (!file) return;
  const auto& [bounds, shapes] = file->plan().world;
  const TileCoord first{bounds.x / shapes.tile, bounds.y / shapes.tile};
  if (shapes.tile > 256) return;  // A valid file can ask for much work, which would only slow the search.
  ignore(file->read(first), file->game_data(first), file->debris(engine),
         file->stored_tiles({bounds.x, bounds.y, 1, 1}));
  const Rect corner{bounds.x, bounds.y, std::min(bounds.width, 3 * shapes.tile),
                    std::min(bounds.height, 3 * shapes.tile)};
  const Result<Geometry> geometry = file->shapes(engine, corner);
  const Result<Image> image = file->image(corner);
  if (geometry)
    ignore(to_json(*geometry), to_geojson(*geometry), to_tiled(*geometry),
           to_svg(*geometry, image ? &*image : nullptr));
  if (std::max(bounds.width, bounds.height) <= 200) ignore(file->verify(engine));
}

void salvage_and_back_up(const std::filesystem::path& path) {
  const Result<WorldFile> file = WorldFile::open(path);
  if (file && std::max(file->plan().world.bounds.width, file->plan().world.bounds.height) > 200) return;
  const auto copy = std::filesystem::path(path) += ".copy";
  ignore(salvage_world(copy, path));
  std::filesystem::remove(copy);
  ignore(backup_world(copy, path, 1));
  std::filesystem::remove(copy);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto path =
      std::filesystem::temp_directory_path() / ("isohull-fuzz-" + std::to_string(getpid()));
  std::ofstream(path, std::ios::binary) << test::resealed({data, data + size});
  read_everything(path);
  salvage_and_back_up(path);
  std::filesystem::remove(path);
  return 0;
}
