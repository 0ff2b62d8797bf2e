#include "tiles/sample_reader.hpp"

namespace isohull::detail {

void copy_ground(const Layout& layout, const SampleStore& store, Range area, std::span<std::uint8_t> samples,
                 std::span<std::uint8_t> materials) {
  assert(std::ssize(samples) == area.count() && (materials.empty() || materials.size() == samples.size()));
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    const Tile* content = store.find(tile);
    if (content == nullptr) return;
    const Range square = layout.square_of(tile);
    const Range part = square & area & layout.samples();
    const auto width = static_cast<std::size_t>(part.width());
    for (std::int64_t y = part.top; y < part.bottom; ++y) {
      const auto start = static_cast<std::size_t>((y - area.top) * area.width() + (part.left - area.left));
      TileData::copy_samples(*content, part.left - square.left, y - square.top,
                             samples.subspan(start, width));
      if (materials.empty()) continue;
      TileData::copy_materials(*content, part.left - square.left, y - square.top,
                               materials.subspan(start, width));
    }
  });
}

}  // namespace isohull::detail
