#pragma once

#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// Copies `area` row by row, and leaves alone what lies outside the world or is not loaded. `materials` may
/// be empty.
void copy_ground(const Layout& layout, const SampleStore& store, Range area, std::span<std::uint8_t> samples,
                 std::span<std::uint8_t> materials);

/// Reads single samples, quickly while they stay in one tile. The store must not change meanwhile.
class SampleReader {
 public:
  SampleReader(const Layout& layout, const SampleStore& samples) : layout_(layout), samples_(samples) {}

  /// The sample and its material, or nothing if the tile is not loaded. Outside the world is empty.
  std::optional<std::pair<std::uint8_t, std::uint8_t>> at(std::int64_t x, std::int64_t y) {
    if (!layout_.samples().contains(Range::at(x, y))) return std::pair(layout_.emptiest(), std::uint8_t{0});
    if (!square_.contains(Range::at(x, y))) {
      const TileCoord tile = layout_.tile_at(x, y);
      square_ = layout_.square_of(tile);
      tile_ = samples_.find(tile);
    }
    if (tile_ == nullptr) return std::nullopt;
    const auto column = static_cast<int>(x - square_.left);
    const auto row = static_cast<int>(y - square_.top);
    return std::pair(tile_->sample(column, row), tile_->material(column, row));
  }

 private:
  const Layout& layout_;
  const SampleStore& samples_;
  Range square_;
  const Tile* tile_ = nullptr;
};

}  // namespace isohull::detail
