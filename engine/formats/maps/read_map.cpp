// Walks a map's layers, and places their tiles as Tiled draws them.
#include <fmt/ranges.h>

#include <cmath>
#include <set>

#include "bake/frames.hpp"
#include "formats/maps/cells.hpp"
#include "formats/maps/document.hpp"
#include "formats/maps/tilesets.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

void check_is_orthogonal_map(const Members& document) {
  if (!document.has("orientation") || (document.has("type") && document.text("type") != "map"))
    fail(ErrorCode::corrupt,
         "it is not a Tiled map; for a sheet of sprites or its atlas, see isohull sprites");
  if (const std::string orientation = document.text("orientation"); orientation != "orthogonal") {
    fail(ErrorCode::unsupported,
         fmt::format("the map is {}, and only orthogonal maps can be baked: the tiles of isometric, "
                     "staggered and hexagonal ones do not show the ground as it lies",
                     orientation));
  }
}

class MapReader {
 public:
  MapReader(const Members& document, const TileMapOptions& options, TileMapData& map)
      : options_(options),
        map_(map),
        tilesets_(document, options.image, map),
        cell_width_(document.whole("tilewidth", 1, max_field_side)),
        cell_height_(document.whole("tileheight", 1, max_field_side)),
        is_infinite_(document.flag("infinite", false)) {
    if (!is_infinite_) {
      limits_ = checked_area(0, 0, 1.0 * cell_width_ * document.whole("width", 0, INT32_MAX),
                             1.0 * cell_height_ * document.whole("height", 0, INT32_MAX));
    }
    if (options.image.crop) crop(*options.image.crop);
    read_layers(document, {}, options.layers.empty());
    for (const std::string& name : options.layers) {
      if (layer_names_.contains(name)) continue;
      fail(ErrorCode::invalid_argument, fmt::format(R"(it has no tile layer or group named "{}", only: {})",
                                                    name, fmt::join(layer_names_, ", ")));
    }
    map.layer_names.assign(layer_names_.begin(), layer_names_.end());
    map.area = limits_.value_or(covered_);
    map.place(tiles_);
    if (map.tile_count == 0)
      map.warnings.emplace_back(
          "no tile is placed in the layers that were read; objects and image layers do not count");
  }

 private:
  static Rect checked_area(double x, double y, double width, double height) {
    if (std::max({-x, -y, width, height, x + width, y + height}) > max_field_side)
      fail(ErrorCode::too_large,
           fmt::format("the map is too large: its sides and coordinates may be at most {} px",
                       max_field_side));
    return {static_cast<int>(x), static_cast<int>(y), static_cast<int>(width), static_cast<int>(height)};
  }

  void crop(Rect part) {
    map_.crop = checked_area(part.x, part.y, part.width, part.height);
    if (std::min(part.width, part.height) < 1 || overlap(part, limits_.value_or(part)) != part)
      fail(ErrorCode::invalid_argument, "the crop does not lie within the map");
    limits_ = Rect{0, 0, part.width, part.height};
  }

  /// `offset` is the sum of those of the groups that lie round the layers.
  void read_layers(const Members& group, Point offset, bool is_group_wanted) {
    for (const nlohmann::json& listed : group.list("layers")) {
      const std::string name = Members(listed, "a layer").text("name");
      const Members layer(listed, fmt::format(R"(layer "{}")", name));
      const std::string type = layer.text("type");
      if (type != "tilelayer" && type != "group") continue;
      layer_names_.insert(name);
      const bool is_wanted =
          (is_group_wanted && layer.flag("visible", true)) || std::ranges::count(options_.layers, name) > 0;
      const Point moved{offset.x + layer.number("offsetx", 0), offset.y + layer.number("offsety", 0)};
      if (type == "group") {
        read_layers(layer, moved, is_wanted);
      } else if (is_wanted) {
        read_tile_layer(layer, moved);
      }
    }
  }

  void read_tile_layer(const Members& layer, Point offset) {
    for (const nlohmann::json& chunk : layer.list("chunks"))
      read_chunk(layer, Members(chunk, "a chunk"), offset);
    const bool is_blank =
        is_infinite_ && (!layer.has("data") || layer.any("data").empty() ||
                         (layer.any("data").is_string() &&
                          layer.text("data").find_first_not_of(" \t\r\n") == std::string::npos));
    if (!layer.has("chunks") && !is_blank) read_chunk(layer, layer, offset);
  }

  /// A finite layer is its own one chunk.
  void read_chunk(const Members& layer, const Members& chunk, Point offset) {
    const auto columns = static_cast<std::uint64_t>(chunk.whole("width", 0, INT32_MAX));
    const std::uint64_t count = columns * static_cast<std::uint64_t>(chunk.whole("height", 0, INT32_MAX));
    cell_count_ += count;
    if (cell_count_ > max_map_cells)
      fail(ErrorCode::too_large,
           fmt::format("its layers have over {} cells, which is the limit", max_map_cells));
    const std::int64_t first_column = chunk.whole("x", INT32_MIN, INT32_MAX, 0);
    const std::int64_t first_row = chunk.whole("y", INT32_MIN, INT32_MAX, 0);
    const Point origin{std::floor(offset.x + 0.5) - map_.crop.x, std::floor(offset.y + 0.5) - map_.crop.y};
    std::uint32_t latest_id = 0;
    std::optional<Tilesets::Found> found;
    read_cells(layer, chunk.any("data"), count, [&](std::uint64_t index, std::uint32_t cell) {
      const std::uint32_t id = cell & PlacedTile::id_bits;
      if (id == 0) return;
      if (++tile_count_ > max_map_tiles)
        fail(ErrorCode::too_large, fmt::format("it places over {} tiles, which is the limit", max_map_tiles));
      const std::int64_t column = first_column + static_cast<std::int64_t>(index % columns);
      const std::int64_t row = first_row + static_cast<std::int64_t>(index / columns);
      if (std::exchange(latest_id, id) != id) found = tilesets_.find(id);
      if (!found)
        layer.refuse(fmt::format("no tileset has the tile {} at column {}, row {}", id, column, row));
      place({origin.x + static_cast<double>(column * cell_width_ + found->right),
             origin.y + static_cast<double>((row + 1) * cell_height_ + found->down)},
            found->picture | (cell & ~PlacedTile::id_bits));
    });
  }

  /// A tile of any size stands on the bottom left corner of its cell.
  void place(Point bottom_left, std::uint32_t picture_and_turns) {
    const Rect size = map_.area_of(PlacedTile{0, 0, picture_and_turns});
    const double left = bottom_left.x;
    const double top = bottom_left.y - size.height;
    if (limits_ && (left >= limits_->width || top >= limits_->height || left + size.width <= 0 ||
                    top + size.height <= 0))
      return;
    const Rect area = checked_area(left, top, size.width, size.height);
    constexpr int least_costly_side = 8;  // A thinner tile reaches into as many blocks.
    pixel_count_ +=
        pixels_in({0, 0, std::max(area.width, least_costly_side), std::max(area.height, least_costly_side)});
    if (pixel_count_ > map_.max_pixels)
      fail(ErrorCode::too_large,
           fmt::format("its tiles have over {} pixels together (--max-pixels raises that)", map_.max_pixels));
    if (!limits_) {
      const Rect box = tiles_.empty() ? area : box_round(covered_, area);
      covered_ = checked_area(box.x, box.y, box.width, box.height);
    }
    tiles_.push_back({area.x, area.y, picture_and_turns});
  }

  const TileMapOptions& options_;
  TileMapData& map_;
  Tilesets tilesets_;
  int cell_width_;
  int cell_height_;
  bool is_infinite_;
  /// They start at (0, 0). An infinite map has none unless it is cropped.
  std::optional<Rect> limits_;
  Rect covered_;
  std::vector<PlacedTile> tiles_;
  std::set<std::string> layer_names_;
  std::uint64_t cell_count_ = 0;
  std::uint64_t tile_count_ = 0;
  std::uint64_t pixel_count_ = 0;
};

}  // namespace
}  // namespace isohull::detail

namespace isohull {

using namespace detail;

bool is_tile_map(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".tmx" || extension == ".tmj" || extension == ".json";
}

Result<TileMap> read_tile_map(const std::filesystem::path& path, const TileMapOptions& options) {
  return guarded([&] {
    TileMapData map;
    map.file = path;
    map.content = require(read_whole_file(path));
    map.max_pixels = options.image.max_pixels;
    naming_file(path, [&] {
      if (!options.image.materials.empty())
        fail(ErrorCode::unsupported, "a Tiled map cannot have a picture of materials");
      const nlohmann::json parsed = parse_tiled_document(map.content);
      const Members document(parsed, "the map");
      check_is_orthogonal_map(document);
      const MapReader reader(document, options, map);
    });
    return TileMapData::wrap(std::move(map));
  });
}

}  // namespace isohull
