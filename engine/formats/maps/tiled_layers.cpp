// Walks a Tiled map's layers, and hands on the tiles and objects of those that count.
#include "formats/maps/tiled_layers.hpp"

#include <fmt/ranges.h>

#include "formats/maps/cells.hpp"
#include "formats/maps/map_notes.hpp"
#include "formats/maps/tile_placer.hpp"
#include "geometry/failure.hpp"

namespace isohull::detail {
namespace {

void check_is_orthogonal_map(const Members& document) {
  if (!document.has("orientation") || (document.has("type") && document.text("type") != "map"))
    fail(
        ErrorCode::corrupt,
        "it is not a Tiled map or an LDtk project; for a sheet of sprites or its atlas, see isohull sprites");
  if (const std::string orientation = document.text("orientation"); orientation != "orthogonal") {
    fail(ErrorCode::unsupported,
         fmt::format("the map is {}, and only orthogonal maps can be baked: the tiles of isometric, "
                     "staggered and hexagonal ones do not show the ground as it lies",
                     orientation));
  }
}

bool has_tile_layer(const Members& group) {
  return std::ranges::any_of(group.list("layers"), [](const nlohmann::json& listed) {
    const Members layer(listed, "a layer");
    return layer.text("type") == "tilelayer" || has_tile_layer(layer);
  });
}

/// Judged without reading its template, since its layer is not wanted.
bool may_be_a_shape(const nlohmann::json& object) {
  const auto has = [&](const char* key) { return object.contains(key); };
  if (has("point") || has("text") || has("polyline")) return false;
  return has("template") || has("polygon") || has("gid") || (has("width") && object["width"] != 0);
}

class LayerReader {
 public:
  LayerReader(const Members& document, const TileMapOptions& options, TileMapData& map)
      : options_(options),
        map_(map),
        templates_(map.files),
        tilesets_(document, options.image, templates_, map),
        cell_{0, 0, document.whole("tilewidth", 1, max_field_side),
              document.whole("tileheight", 1, max_field_side)},
        is_infinite_(document.flag("infinite", false)),
        placer_(options, cell_, map) {
    std::optional<Rect> declared;
    if (!is_infinite_) {
      declared = checked_map_area(0, 0, 1.0 * cell_.width * document.whole("width", 0, INT32_MAX),
                                  1.0 * cell_.height * document.whole("height", 0, INT32_MAX));
    }
    if (map.crop && declared && overlap(*map.crop, *declared) != *map.crop)
      fail(ErrorCode::invalid_argument, "the crop does not lie within the map");
    read_layers(document, {.takes_tiles = options.layers.empty()});
    for (const std::string& name : options.layers) {
      if (layer_names_.contains(name)) continue;
      fail(ErrorCode::invalid_argument, fmt::format(R"(it has no layer or group named "{}", only: {})", name,
                                                    fmt::join(layer_names_, ", ")));
    }
    map.layer_names.assign(layer_names_.begin(), layer_names_.end());
    placer_.finish(declared);
    add_notes();
  }

 private:
  /// What the groups round a layer hand down to it.
  struct Inherited {
    Point offset{};
    bool takes_tiles = false;
    bool takes_objects = false;
    bool has_parallax = false;
  };

  void read_layers(const Members& group, const Inherited& from_group) {
    for (const nlohmann::json& listed : group.list("layers")) {
      const std::string name = Members(listed, "a layer").text("name");
      const Members layer(listed, fmt::format(R"(layer "{}")", name));
      const std::string type = layer.text("type");
      if (type != "tilelayer" && type != "objectgroup" && type != "group") continue;
      layer_names_.insert(name);
      const Inherited own = inherit(layer, name, from_group);
      if (type == "group") read_layers(layer, own);
      if (type == "tilelayer" && own.takes_tiles) {
        read_tile_layer(layer, own.offset);
        read_tile_layers_.insert(name);
      }
      if (type != "objectgroup") continue;
      if (own.takes_objects) {
        read_object_layer(layer, own.offset);
      } else if (std::ranges::any_of(layer.list("objects"), may_be_a_shape)) {
        (own.has_parallax ? parallax_layers_ : unused_object_layers_).insert(name);
      }
    }
  }

  /// Objects beside tiles in a group are seldom ground, so they count only in a group that has no tiles.
  Inherited inherit(const Members& layer, const std::string& name, Inherited from_group) {
    const Point offset{from_group.offset.x + layer.number("offsetx", 0),
                       from_group.offset.y + layer.number("offsety", 0)};
    const bool has_tiles = layer.text("type") == "tilelayer" || has_tile_layer(layer);
    if (std::ranges::count(options_.layers, name) > 0) return {offset, true, !has_tiles};
    const bool has_parallax = layer.number("parallaxx", 1) != 1 || layer.number("parallaxy", 1) != 1;
    if (!has_parallax && layer.flag("visible", true))
      return {offset, from_group.takes_tiles, from_group.takes_objects, from_group.has_parallax};
    if (from_group.takes_tiles && has_tiles) (has_parallax ? parallax_layers_ : hidden_layers_).insert(name);
    return {offset, false, false, has_parallax || from_group.has_parallax};
  }

  Point cropped(Point point) const {
    const Rect crop = map_.crop.value_or(Rect{});
    return {point.x - crop.x, point.y - crop.y};
  }

  void count_tile() {
    if (++tile_count_ > max_map_tiles)
      fail(ErrorCode::too_large, fmt::format("it places over {} tiles, which is the limit", max_map_tiles));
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
    count_cells(cell_count_, count);
    const std::int64_t first_column = chunk.whole("x", INT32_MIN, INT32_MAX, 0);
    const std::int64_t first_row = chunk.whole("y", INT32_MIN, INT32_MAX, 0);
    const Point origin = cropped({std::floor(offset.x + 0.5), std::floor(offset.y + 0.5)});
    std::uint32_t latest_id = 0;
    const TileKind* kind = nullptr;
    read_cells(layer, chunk.any("data"), count, [&](std::uint64_t index, std::uint32_t cell) {
      const std::uint32_t id = cell & LaidTile::id_bits;
      if (id == 0) return;
      count_tile();
      const std::int64_t column = first_column + static_cast<std::int64_t>(index % columns);
      const std::int64_t row = first_row + static_cast<std::int64_t>(index / columns);
      if (std::exchange(latest_id, id) != id) kind = tilesets_.find(id);
      if (kind == nullptr)
        layer.refuse(fmt::format("no tileset has the tile {} at column {}, row {}", id, column, row));
      placer_.place_tile(*kind,
                         {origin.x + static_cast<double>(column * cell_.width),
                          origin.y + static_cast<double>(row * cell_.height)},
                         cell & ~LaidTile::id_bits);
    });
  }

  /// A property chooses among a layer's shapes only if one of them has it.
  void read_object_layer(const Members& layer, Point offset) {
    std::vector<MapObject> objects;
    for (const nlohmann::json& listed : layer.list("objects"))
      objects.push_back(templates_.resolve(listed, map_.file));
    const bool is_chosen_among = std::ranges::any_of(
        objects, [&](const MapObject& object) { return placer_.has_asked_property(object.properties); });
    for (const MapObject& object : objects) {
      const Members members(object.members, fmt::format(R"(an object of layer "{}")", layer.text("name")));
      if (!members.flag("visible", true)) continue;
      if (members.number("gid", 0) != 0) {
        read_tile_object(object, members, cropped(offset));
      } else if (placer_.is_asked_for(object.properties) || !is_chosen_among) {
        line_count_ += members.has("polyline") && !may_have_area(members) ? 1U : 0U;
        placer_.place_shape(shape_of_object(members, cropped(offset)));
      }
    }
  }

  void read_tile_object(const MapObject& object, const Members& members, Point offset) {
    const std::optional<std::uint32_t> cell = tile_id_of(members.number("gid", 0));
    if (!cell) members.refuse(R"("gid" is not the id of a tile)");
    count_tile();
    const std::uint32_t id = *cell & LaidTile::id_bits;
    const TileKind* kind = object.template_tileset != nullptr
                               ? tilesets_.find_in(*object.template_tileset, object.template_file, id)
                               : tilesets_.find(id);
    if (kind == nullptr) members.refuse(fmt::format("no tileset has its tile, {}", id));
    placer_.place_tile_object(*kind, object, offset, *cell & ~LaidTile::id_bits);
  }

  void add_notes() {
    if (const std::uint64_t lines = line_count_ + tilesets_.line_count(); lines > 0)
      map_.warnings.push_back("left out, because only closed shapes are solid: " +
                              count_with_noun(lines, "polyline"));
    note_layers("object layers that were not used", unused_object_layers_, map_.notes);
    note_layers("left out for their parallax", parallax_layers_, map_.notes);
    note_layers("left out because they are hidden", hidden_layers_, map_.notes);
    if (!options_.layers.empty() || read_tile_layers_.size() < 2) return;
    if (std::ranges::any_of(read_tile_layers_, sounds_like_collision))
      note_layers("all these layers are solid", read_tile_layers_, map_.notes);
  }

  const TileMapOptions& options_;
  TileMapData& map_;
  ObjectTemplates templates_;
  Tilesets tilesets_;
  Rect cell_;
  bool is_infinite_;
  TilePlacer placer_;
  std::set<std::string> layer_names_;
  std::set<std::string> read_tile_layers_;
  std::set<std::string> unused_object_layers_;
  std::set<std::string> parallax_layers_;
  std::set<std::string> hidden_layers_;
  std::uint64_t cell_count_ = 0;
  std::uint64_t tile_count_ = 0;
  std::uint64_t line_count_ = 0;
};

}  // namespace

void read_tiled_map(const Members& document, const TileMapOptions& options, TileMapData& map) {
  check_is_orthogonal_map(document);
  if (!options.ldtk_levels.empty())
    fail(ErrorCode::invalid_argument,
         "it is a Tiled map, and only an LDtk project has levels to choose from");
  if (!options.solid_names.empty())
    fail(ErrorCode::invalid_argument,
         "it is a Tiled map, and only an LDtk project has values with names; --where chooses tiles");
  const LayerReader reader(document, options, map);
}

}  // namespace isohull::detail
