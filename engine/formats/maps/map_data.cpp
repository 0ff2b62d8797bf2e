#include "formats/maps/map_data.hpp"

#include "formats/read/image.hpp"

namespace isohull::detail {
namespace {

/// Draws the part of a tile that lies in `visible`, which must be inside both the tile and the canvas.
void draw_tile(const TilePicture& picture, const PlacedTile& tile, Rect visible, const MapCanvas& canvas) {
  const ImageData& image = ImageData::of(picture.image);
  const Rect part = picture.part;
  const bool is_transposed = (tile.picture_and_turns & PlacedTile::transposed) != 0;
  std::ptrdiff_t start = std::ptrdiff_t{part.y} * image.width + part.x;
  std::ptrdiff_t right = is_transposed ? image.width : 1;
  std::ptrdiff_t down = is_transposed ? 1 : image.width;
  if ((tile.picture_and_turns & PlacedTile::mirrored) != 0) {
    start += right * ((is_transposed ? part.height : part.width) - 1);
    right = -right;
  }
  if ((tile.picture_and_turns & PlacedTile::flipped) != 0) {
    start += down * ((is_transposed ? part.width : part.height) - 1);
    down = -down;
  }

  const int step = canvas.step;
  const auto steps_to = [step](int pixels) { return (pixels + step - 1) / step; };
  const int left = visible.x - canvas.area.x;
  const int top = visible.y - canvas.area.y;
  const int end_column = steps_to(left + visible.width);
  for (int row = steps_to(top); row < steps_to(top + visible.height); ++row) {
    std::uint8_t* out = canvas.samples + std::ptrdiff_t{row} * canvas.columns();
    const std::ptrdiff_t row_start =
        start + (canvas.area.y + row * step - tile.y) * down + (canvas.area.x - tile.x) * right;
    for (int column = steps_to(left); column < end_column; ++column) {
      const int over = image.samples.data()[row_start + column * step * right];
      out[column] =
          static_cast<std::uint8_t>(over + (out[column] * (UINT8_MAX - over) + UINT8_MAX / 2) / UINT8_MAX);
    }
  }
}

}  // namespace

Rect overlap(Rect a, Rect b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const Rect both{x, y, std::min(a.x + a.width, b.x + b.width) - x,
                  std::min(a.y + a.height, b.y + b.height) - y};
  return both.width > 0 && both.height > 0 ? both : Rect{};
}

Rect box_round(Rect a, Rect b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

Rect TileMapData::area_of(const PlacedTile& tile) const {
  const Rect part = pictures[tile.picture_and_turns & PlacedTile::id_bits].part;
  if ((tile.picture_and_turns & PlacedTile::transposed) != 0)
    return {tile.x, tile.y, part.height, part.width};
  return {tile.x, tile.y, part.width, part.height};
}

void TileMapData::place(PlacedTile tile) {
  const Rect covered = area_of(tile);
  const auto block_of = [](int pixel) { return floor_divide(pixel, block_side); };
  for (int row = block_of(covered.y - margin); row <= block_of(covered.y + covered.height + margin); ++row) {
    for (int column = block_of(covered.x - margin); column <= block_of(covered.x + covered.width + margin);
         ++column)
      blocks[{row, column}].push_back(tile);
  }
  ++tile_count;
}

bool TileMapData::draw(const MapCanvas& canvas) const {
  const Rect wanted = overlap(canvas.area, area);
  if (wanted.width == 0) return false;
  bool has_drawn = false;
  const int first_column = floor_divide(wanted.x, block_side);
  const int last_column = floor_divide(wanted.x + wanted.width - 1, block_side);
  for (int row = floor_divide(wanted.y, block_side); row * block_side < wanted.y + wanted.height; ++row) {
    const auto end = blocks.upper_bound({row, last_column});
    for (auto block = blocks.lower_bound({row, first_column}); block != end; ++block) {
      const Rect in_block = overlap(wanted, area_of(block->first));
      for (const PlacedTile& tile : block->second) {
        const Rect visible = overlap(in_block, area_of(tile));
        if (visible.width == 0) continue;
        draw_tile(pictures[tile.picture_and_turns & PlacedTile::id_bits], tile, visible, canvas);
        has_drawn = true;
      }
    }
  }
  return has_drawn;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Rect TileMap::area() const { return data_->area; }
std::size_t TileMap::tile_count() const { return data_->tile_count; }
std::span<const std::string> TileMap::layer_names() const { return data_->layer_names; }
std::span<const std::string> TileMap::warnings() const { return data_->warnings; }

std::span<const std::filesystem::path> TileMap::files() const { return data_->files; }

Result<Image> TileMap::preview(Rect part) const {
  return guarded([&] {
    if (std::min(part.width, part.height) < 0 || std::min(part.x, part.y) < -max_field_side ||
        std::max({part.x, part.y, part.width, part.height}) > max_field_side)
      fail(ErrorCode::invalid_argument, "the area of a preview must be one that a map can have");
    MapCanvas canvas{nullptr, part, (std::max({part.width, part.height, 1}) - 1) / largest_preview + 1};
    ImageData image;
    image.width = canvas.columns();
    image.height = canvas.rows();
    image.channel = Channel::alpha;
    image.samples.assign(image.pixels(), 0);
    canvas.samples = image.samples.data();
    data_->draw(canvas);
    return ImageData::wrap(std::move(image));
  });
}

}  // namespace isohull
