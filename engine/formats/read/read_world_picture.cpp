#include "geometry/failure.hpp"
#include "isohull/io.hpp"
#include "world/world_picture.hpp"

namespace isohull {

using namespace detail;

Result<World> read_world_picture(const std::filesystem::path& path, const Options& options,
                                 const ImageOptions& reading) {
  return guarded([&] {
    return require(world_from_image(require(read_image(path, reading_for_world(reading, options))), options));
  });
}

}  // namespace isohull
