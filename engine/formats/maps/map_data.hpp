// The inside of a TileMap: which picture lies where, in square blocks of which only the used ones exist.
#pragma once

#include <map>

#include "isohull/tile_map.hpp"

namespace isohull::detail {

/// Rounds towards minus infinity.
constexpr int floor_divide(int value, int divisor) { return value / divisor - (value % divisor < 0 ? 1 : 0); }

/// Its size is 0 if they do not overlap.
Rect overlap(Rect a, Rect b);
Rect box_round(Rect a, Rect b);

/// A part of an image of bytes.
struct TilePicture {
  Image image;
  Rect part;
};

struct PlacedTile {
  /// The bits above a tile's id. The swap of x and y comes first.
  static constexpr std::uint32_t mirrored = 1U << 31;
  static constexpr std::uint32_t flipped = 1U << 30;
  static constexpr std::uint32_t transposed = 1U << 29;
  static constexpr std::uint32_t id_bits = (1U << 28) - 1;

  /// The top left corner, in px.
  int x;
  int y;
  /// An index of `TileMapData::pictures`, under those bits.
  std::uint32_t picture_and_turns;
};

/// Zeroed bytes that stand for every `step`th pixel of an area.
struct MapCanvas {
  std::uint8_t* samples;
  Rect area;
  int step = 1;

  int columns() const { return (area.width + step - 1) / step; }
  int rows() const { return (area.height + step - 1) / step; }
};

struct TileMapData {
  static constexpr int block_side = 256;
  /// A block is also in use if a tile comes this close, since shapes depend on the empty pixels beside them.
  static constexpr int margin = 4;

  /// Row and column.
  using Block = std::pair<int, int>;
  static Rect area_of(Block block) {
    return {block.second * block_side, block.first * block_side, block_side, block_side};
  }

  void place(PlacedTile tile);
  Rect area_of(const PlacedTile& tile) const;
  /// Lays the tiles' alpha over one another. It touches no memory where there is no tile. Returns whether
  /// there was any.
  bool draw(const MapCanvas& canvas) const;

  static const TileMapData& of(const TileMap& map) { return *map.data_; }
  static TileMap wrap(TileMapData data) { return TileMap(std::make_shared<TileMapData>(std::move(data))); }

  Rect area;
  std::vector<TilePicture> pictures;
  /// In the order of their layers.
  std::map<Block, std::vector<PlacedTile>> blocks;
  std::size_t tile_count = 0;
  std::uint64_t max_pixels = 0;
  std::vector<std::string> layer_names;
  std::vector<std::string> warnings;
  std::vector<std::filesystem::path> files;

  std::filesystem::path file;
  std::string content;
  /// Where (0, 0) is in the file's map, after a crop.
  Rect crop;
};

}  // namespace isohull::detail
