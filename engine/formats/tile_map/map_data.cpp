#include "formats/tile_map/map_data.hpp"

#include <fmt/format.h>

#include "bake/frames.hpp"
#include "pixels/image.hpp"

namespace isohull::detail {
namespace {

/// Lays every `stride`th of the alphas at `over` on those of `under`.
void lay_over(const std::uint8_t* over, std::ptrdiff_t stride, std::span<std::uint8_t> under) {
  const auto blend = [=](auto step) {
    for (std::size_t x = 0; x < under.size(); ++x) {
      const std::uint8_t alpha = over[static_cast<std::ptrdiff_t>(x) * step];
      const auto showing = static_cast<std::uint16_t>(under[x] * (UINT8_MAX - alpha) + UINT8_MAX / 2);
      under[x] = static_cast<std::uint8_t>(alpha + showing / UINT8_MAX);
    }
  };
  // A constant stride lets the compiler vectorise the usual case, a tile that is not mirrored or turned.
  constexpr std::integral_constant<std::ptrdiff_t, 1> adjacent;
  if (stride == adjacent) return blend(adjacent);
  blend(stride);
}

/// How to walk the samples of a picture that lies with its top left corner at (x, y) of the map.
struct PictureWalk {
  const std::uint8_t* start;
  std::ptrdiff_t right;
  std::ptrdiff_t down;
  int x;
  int y;
};

/// `visible` must be inside both the picture and the canvas.
void draw_picture(const PictureWalk& picture, Rect visible, const MapCanvas& canvas) {
  const int step = canvas.step;
  const auto steps_to = [step](int pixels) { return step == 1 ? pixels : (pixels + step - 1) / step; };
  const int left = visible.x - canvas.area.x;
  const int top = visible.y - canvas.area.y;
  const int first_column = steps_to(left);
  const auto columns = static_cast<std::size_t>(steps_to(left + visible.width) - first_column);
  const int end_row = steps_to(top + visible.height);
  const std::ptrdiff_t canvas_stride = steps_to(canvas.area.width);
  if (columns == 0) return;
  const std::uint8_t* const first =
      picture.start + (canvas.area.x + first_column * step - picture.x) * picture.right;
  for (int row = steps_to(top); row < end_row; ++row) {
    lay_over(first + (canvas.area.y + row * step - picture.y) * picture.down, step * picture.right,
             {canvas.samples + row * canvas_stride + first_column, columns});
  }
}

/// Draws the part of a tile that lies in `visible`, which must be inside both the tile and the canvas.
void draw_tile(const TilePicture& picture, const LaidTile& tile, Rect visible, const MapCanvas& canvas) {
  if (!picture.image) return;
  const ImageData& image = ImageData::of(*picture.image);
  const Rect part = picture.part;
  const bool is_transposed = (tile.picture_and_turns & LaidTile::transposed) != 0;
  std::ptrdiff_t start = std::ptrdiff_t{part.y} * image.width + part.x;
  std::ptrdiff_t right = is_transposed ? image.width : 1;
  std::ptrdiff_t down = is_transposed ? 1 : image.width;
  if ((tile.picture_and_turns & LaidTile::mirrored) != 0) {
    start += right * ((is_transposed ? part.height : part.width) - 1);
    right = -right;
  }
  if ((tile.picture_and_turns & LaidTile::flipped) != 0) {
    start += down * ((is_transposed ? part.width : part.height) - 1);
    down = -down;
  }
  draw_picture({image.samples.data() + start, right, down, tile.x, tile.y}, visible, canvas);
}

void draw_block(const TileMapData& map, const MapBlock& block, const MapCanvas& canvas) {
  const Rect wanted = overlap(canvas.area, block.used);
  if (wanted.width == 0) return;
  if (!block.samples.empty())
    draw_picture({block.samples.data(), 1, MapBlock::side, block.square.x, block.square.y}, wanted, canvas);
  for (const LaidTile& tile : block.tiles) {
    if (const Rect visible = overlap(wanted, map.area_of(tile)); visible.width > 0)
      draw_tile(map.pictures[tile.picture_and_turns & LaidTile::id_bits], tile, visible, canvas);
  }
}

/// Neighbouring values get different greys.
void draw_cells(const CellGrid& grid, const MapCanvas& canvas) {
  constexpr std::array<std::uint8_t, 4> greys{110, 255, 160, 205};
  const int step = canvas.step;
  const auto steps_to = [step](int pixels) { return (pixels + step - 1) / step; };
  const Rect visible = overlap(grid.area, canvas.area);
  if (visible.width == 0) return;
  const int left = visible.x - canvas.area.x;
  const int top = visible.y - canvas.area.y;
  for (int row = steps_to(top); row < steps_to(top + visible.height); ++row) {
    std::uint8_t* const samples = canvas.samples + std::ptrdiff_t{row} * canvas.columns();
    for (int column = steps_to(left); column < steps_to(left + visible.width); ++column) {
      const std::uint8_t material = grid.at(canvas.area.x + column * step, canvas.area.y + row * step);
      if (material != 0 && samples[column] == 0) samples[column] = greys[material % greys.size()];
    }
  }
}

/// The columns and rows of the blocks that an area has pixels in.
Rect blocks_under(Rect area) {
  if (area.width == 0 || area.height == 0) return {};
  const auto block_of = [](int pixel) { return floor_divide(pixel, MapBlock::side); };
  const int column = block_of(area.x);
  const int row = block_of(area.y);
  return {column, row, block_of(area.x + area.width - 1) - column + 1,
          block_of(area.y + area.height - 1) - row + 1};
}

std::uint64_t key_of_block(int column, int row) {
  constexpr int bits_of_column = 32;
  return std::uint64_t{static_cast<std::uint32_t>(row)} << bits_of_column |
         static_cast<std::uint32_t>(column);
}

MapBlock& find_or_add_block(TileMapData& map, int column, int row) {
  const auto [found, is_new] = map.block_at.try_emplace(key_of_block(column, row), map.blocks.size());
  if (!is_new) return map.blocks[found->second];
  if (map.blocks.size() == map.raised(max_map_squares)) {
    fail(ErrorCode::too_large,
         fmt::format("its tiles are spread over more than {} squares of {} px (--max-pixels raises that)",
                     map.blocks.size(), MapBlock::side));
  }
  map.blocks.push_back({{column * MapBlock::side, row * MapBlock::side, MapBlock::side, MapBlock::side}});
  return map.blocks.back();
}

template <class Visit>
void for_each_block(const TileMapData& map, Rect part, const Visit& visit) {
  const Rect wanted = blocks_under(overlap(part, map.area));
  if (pixels_in(wanted) > map.blocks.size()) {
    for (const MapBlock& block : map.blocks) {
      if (overlap(block.square, part).width > 0) visit(block);
    }
    return;
  }
  for (int row = wanted.y; row < wanted.y + wanted.height; ++row) {
    for (int column = wanted.x; column < wanted.x + wanted.width; ++column) {
      if (const auto found = map.block_at.find(key_of_block(column, row)); found != map.block_at.end())
        visit(map.blocks[found->second]);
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

Rect area_with(Rect area, Rect more) {
  if (pixels_in(more) == 0) return area;
  const Rect box = pixels_in(area) == 0 ? more : box_round(area, more);
  return checked_map_area(box.x, box.y, box.width, box.height);
}

Rect area_with_shapes(Rect area, const SolidEdges& shapes) {
  if (shapes.empty()) return area;
  const auto [low, high] = box_round_edges(shapes);
  const Point corner{std::floor(low.pixels().x), std::floor(low.pixels().y)};
  return area_with(area, checked_map_area(corner.x, corner.y, std::ceil(high.pixels().x) - corner.x,
                                          std::ceil(high.pixels().y) - corner.y));
}

Rect from_first_tile(Rect area, int tile) {
  const Rect box =
      box_round({floor_divide(area.x, tile) * tile, floor_divide(area.y, tile) * tile, 0, 0}, area);
  if (std::min(box.x, box.y) >= -max_field_side && std::max(box.width, box.height) <= max_field_side)
    return box;
  fail(ErrorCode::too_large,
       fmt::format("from the corner of its first tile, the map's sides and coordinates may be at most {} px",
                   max_field_side));
}

Rect TileMapData::area_of(const LaidTile& tile) const {
  const Rect part = pictures[tile.picture_and_turns & LaidTile::id_bits].part;
  if ((tile.picture_and_turns & LaidTile::transposed) != 0) return {tile.x, tile.y, part.height, part.width};
  return {tile.x, tile.y, part.width, part.height};
}

void TileMapData::place(std::span<const LaidTile> tiles) {
  for (const LaidTile& tile : tiles) {
    const Rect covered = overlap(area_of(tile), area);
    const Rect under = blocks_under(covered);
    for (int row = under.y; row < under.y + under.height; ++row) {
      for (int column = under.x; column < under.x + under.width; ++column) {
        MapBlock& block = find_or_add_block(*this, column, row);
        const Rect used = overlap(covered, block.square);
        block.used = block.tiles.empty() ? used : box_round(block.used, used);
        block.tiles.push_back(tile);
      }
    }
  }
  tile_count = tiles.size();

  // Sharp corners are found by drawing single pixels, each of which visits all the tiles of its block.
  constexpr std::size_t crowd = 128;
  for (MapBlock& block : blocks) {
    if (block.tiles.size() <= crowd) continue;
    std::vector<std::uint8_t> samples(pixels_in(block.square));
    draw_block(*this, block, {samples.data(), block.square});
    block = {block.square, block.used, {}, std::move(samples)};
  }
}

void TileMapData::draw(const MapCanvas& canvas) const {
  for_each_block(*this, canvas.area, [&](const MapBlock& block) { draw_block(*this, block, canvas); });
}

std::vector<const MapBlock*> TileMapData::blocks_in(Rect part) const {
  std::vector<const MapBlock*> found;
  for_each_block(*this, part, [&](const MapBlock& block) { found.push_back(&block); });
  return found;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Rect TileMap::area() const { return data_->area; }
SolidFrom TileMap::solid_from() const { return data_->solid_from; }
const std::string& TileMap::description() const { return data_->description; }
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
    for (const LevelGrids& level : data_->levels) {
      for (const CellGrid& grid : level.layers) draw_cells(grid, canvas);
    }
    return ImageData::wrap(std::move(image));
  });
}

}  // namespace isohull
