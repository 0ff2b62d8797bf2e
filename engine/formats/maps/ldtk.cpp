// Reads the layers of the chosen levels.
#include "formats/maps/ldtk.hpp"

#include <fmt/ranges.h>

#include <map>

#include "formats/maps/cells.hpp"
#include "formats/maps/document.hpp"
#include "formats/maps/map_notes.hpp"
#include "platform/file.hpp"

namespace isohull::detail {
namespace {

class LdtkReader {
 public:
  LdtkReader(const nlohmann::json& document, const TileMapOptions& options, TileMapData& map)
      : options_(options),
        map_(map),
        asked_values_(options.image.solid_indices.begin(), options.image.solid_indices.end()),
        shapes_(map.crop, map.allowance()) {
    const Members project(document, "the project");
    if (project.has("defs")) read_definitions(project.object("defs"));
    const std::vector<LdtkLevel> levels = choose_ldtk_levels(document, options.ldtk_levels, map.notes);
    for (const LdtkLevel& level : levels) read_level(level);
    check_choice();
    check_solid_names();
    map.solid_from = SolidFrom::cells;
    map.shapes = shapes_.edges();
    map.area =
        map.crop ? Rect{0, 0, map.crop->width, map.crop->height} : area_with_shapes(map.area, map.shapes);
    map.layer_names.assign(layer_names_.begin(), layer_names_.end());
    describe(levels.size());
  }

 private:
  void read_definitions(const Members& definitions) {
    for (const nlohmann::json& listed : definitions.list("layers")) {
      const Members layer(listed, "the definition of a layer");
      const std::string name = layer.text("identifier");
      if (layer.number("parallaxFactorX", 0) != 0 || layer.number("parallaxFactorY", 0) != 0)
        with_parallax_.insert(name);
      int position = 0;
      for (const nlohmann::json& listed_value : layer.list("intGridValues")) {
        const Members value(listed_value, fmt::format(R"(a value of layer "{}")", name));
        const bool is_named = value.has("identifier") && value.any("identifier").is_string();
        value_names_[name][value.whole("value", 0, INT32_MAX, ++position)] =
            is_named ? value.text("identifier") : "";
      }
    }
  }

  void read_level(const LdtkLevel& level) {
    const std::string what = fmt::format(R"(level "{}")", level.name);
    const Members listed(*level.listed, what);
    if (listed.has("layerInstances") && !listed.any("layerInstances").is_null())
      return read_layers(listed, level);
    if (!listed.has("externalRelPath") || listed.any("externalRelPath").is_null())
      listed.refuse("it has no layers, and names no file that has them");
    const std::filesystem::path file = path_beside(map_.file, listed.text("externalRelPath"));
    if (!level_files_.insert(one_name_for(file)).second) listed.refuse("another level has the same file");
    map_.files.push_back(file);
    const nlohmann::json external = read_tiled_document(file);
    naming_file(file, [&] {
      const Members own(external, what);
      static_cast<void>(own.any("layerInstances"));
      read_layers(own, level);
    });
  }

  void read_layers(const Members& members, const LdtkLevel& level) {
    const Rect crop = map_.crop.value_or(Rect{});
    const Point corner{level.corner.x - crop.x, level.corner.y - crop.y};
    const Rect area = checked_map_area(corner.x, corner.y, members.whole("pxWid", 0, INT32_MAX),
                                       members.whole("pxHei", 0, INT32_MAX));
    map_.area = area_with(map_.area, area);
    LevelGrids grids;
    for (const nlohmann::json& listed : members.list("layerInstances")) {
      const std::string name = Members(listed, "a layer").text("__identifier");
      const Members layer(listed, fmt::format(R"(layer "{}" of level "{}")", name, level.name));
      if (!takes_layer(name, layer.text("__type"))) continue;
      const int side = layer.whole("__gridSize", 1, max_field_side);
      const auto offset = [&](const char* key) {
        return layer.whole(key, -max_field_side, max_field_side, 0);
      };
      const Rect place = checked_map_area(
          corner.x + offset("__pxTotalOffsetX"), corner.y + offset("__pxTotalOffsetY"),
          1.0 * side * layer.whole("__cWid", 0, INT32_MAX), 1.0 * side * layer.whole("__cHei", 0, INT32_MAX));
      if (layer.text("__type") == "IntGrid") {
        grids.layers.push_back(read_grid(layer, name, place, side));
        grids.area = area_with(grids.area, place);
      } else {
        read_tiles(layer, place, side);
      }
    }
    if (!grids.layers.empty()) map_.levels.push_back(std::move(grids));
  }

  /// A hidden IntGrid counts too, because authors hide it under the tiles that it drives.
  bool takes_layer(const std::string& name, const std::string& type) {
    if (type != "IntGrid" && type != "Tiles" && type != "AutoLayer") return false;
    layer_names_.insert(name);
    const bool is_by_default = options_.layers.empty() && type == "IntGrid";
    const bool is_taken =
        std::ranges::count(options_.layers, name) > 0 || (is_by_default && !with_parallax_.contains(name));
    if (is_taken) taken_layers_.insert(name);
    if (!is_taken && is_by_default) left_for_parallax_.insert(name);
    return is_taken;
  }

  void add_cell(const DrawnShape& cell, double x, double y) {
    if (++map_.tile_count > max_map_tiles)
      fail(ErrorCode::too_large,
           fmt::format("it has over {} solid cells, which is the limit", max_map_tiles));
    shapes_.add(cell, {{x, y}});
  }

  CellGrid read_grid(const Members& layer, const std::string& name, Rect place, int side) {
    const auto columns = static_cast<std::uint64_t>(place.width / side);
    const std::uint64_t count = columns * static_cast<std::uint64_t>(place.height / side);
    count_cells(cell_count_, count);
    const bool lists_every_cell = layer.has("intGridCsv") || !layer.has("intGrid");
    if (lists_every_cell && layer.list("intGridCsv").size() != count) {
      layer.refuse(
          fmt::format("it has {} cells, and its size needs {}", layer.list("intGridCsv").size(), count));
    }
    CellGrid grid{place, side, std::vector<std::uint8_t>(count)};
    const DrawnShape cell = drawn_box(side, side);
    std::set<int>& solid_values = solid_values_[name];
    std::set<int>& left_out = left_out_values_[name];
    const std::set<int> asked = value_names_.contains(name) ? values_asked_of(name) : asked_values_;
    const auto take = [&](std::uint64_t index, int value) {
      if (takes_all_values() ? value == 0 : !asked.contains(value)) {
        if (value != 0) left_out.insert(value);
        return;
      }
      solid_values.insert(value);
      grid.materials[index] = static_cast<std::uint8_t>(std::min<int>(value, UINT8_MAX));
      add_cell(cell, place.x + side * static_cast<int>(index % columns),
               place.y + side * static_cast<int>(index / columns));
    };
    if (lists_every_cell) {
      std::uint64_t index = 0;
      for (const nlohmann::json& listed : layer.list("intGridCsv")) {
        const std::optional<std::uint32_t> value = listed.is_number() ? tile_id_of(listed) : std::nullopt;
        if (!value || *value > INT32_MAX)
          layer.refuse(fmt::format("cell {} is not a value of an IntGrid", index));
        take(index++, static_cast<int>(*value));
      }
      return grid;
    }
    // Before LDtk 0.8, only the used cells were listed, and their values began at 0.
    for (const nlohmann::json& listed : layer.list("intGrid")) {
      const Members old(listed, "a cell");
      take(static_cast<std::uint64_t>(old.whole("coordId", 0, static_cast<int>(count) - 1)),
           old.whole("v", -1, INT32_MAX - 1) + 1);
    }
    return grid;
  }

  void read_tiles(const Members& layer, Rect place, int side) {
    const DrawnShape cell = drawn_box(side, side);
    for (const char* key : {"gridTiles", "autoLayerTiles"}) {
      for (const nlohmann::json& tile : layer.list(key)) {
        const std::optional<Point> at = point_of(Members(tile, "a tile").any("px"));
        if (!at) layer.refuse("the place of a tile must be two numbers");
        add_cell(cell, place.x + at->x, place.y + at->y);
      }
    }
  }

  void check_choice() const {
    for (const std::string& name : options_.layers) {
      if (layer_names_.contains(name)) continue;
      fail(ErrorCode::invalid_argument, fmt::format(R"(it has no IntGrid or tile layer named "{}", only: {})",
                                                    name, fmt::join(layer_names_, ", ")));
    }
    if (taken_layers_.empty() && left_for_parallax_.empty()) {
      const std::string remedy =
          layer_names_.empty()
              ? "add one in LDtk, and paint the walls on it"
              : "--layer makes the tiles of one of these solid instead: " + few_names(layer_names_);
      fail(ErrorCode::invalid_argument,
           "it has no IntGrid layer, which is where LDtk keeps what is solid; " + remedy);
    }
    std::set<int> defined{0};
    for (const std::string& layer : taken_layers_) {
      if (!value_names_.contains(layer)) return;
      for (const auto& [value, name] : value_names_.at(layer)) defined.insert(value);
    }
    for (const int value : asked_values_) {
      if (defined.contains(value)) continue;
      fail(ErrorCode::invalid_argument, fmt::format("the layers that were read have no value {}, only: {}",
                                                    value, fmt::join(defined, ", ")));
    }
  }

  void check_solid_names() const {
    std::set<std::string> defined;
    for (const auto& [layer, names] : value_names_) {
      if (!taken_layers_.contains(layer)) continue;
      for (const auto& [value, name] : names) {
        if (!name.empty()) defined.insert(name);
      }
    }
    for (const std::string& name : options_.solid_names) {
      if (defined.contains(name)) continue;
      fail(ErrorCode::invalid_argument,
           fmt::format("the layers that were read have no value named {}{}", few_names({name}),
                       defined.empty() ? "; give its number" : ", only: " + few_names(defined)));
    }
  }

  bool takes_all_values() const { return asked_values_.empty() && options_.solid_names.empty(); }

  /// A name stands for a value only in the layers that give it that name.
  std::set<int> values_asked_of(const std::string& layer) {
    std::set<int> values = asked_values_;
    for (const auto& [value, name] : value_names_[layer]) {
      if (std::ranges::count(options_.solid_names, name) > 0) values.insert(value);
    }
    return values;
  }

  /// Such as "1 dirt, 2, 3 ladder".
  std::string list_values(const std::string& layer, const std::set<int>& values) {
    std::vector<std::string> words;
    for (const int value : values) {
      const std::string& name = value_names_[layer][value];
      words.push_back(fmt::format("{}{}{}", value, name.empty() ? "" : " ", name));
    }
    return fmt::to_string(fmt::join(words, ", "));
  }

  /// The example keeps every value that may be ground in any layer.
  void note_values() {
    std::set<int> all;
    std::set<int> ground;
    for (const auto& [layer, values] : solid_values_) {
      for (const int value : values) {
        all.insert(value);
        if (!sounds_passable(value_names_[layer][value])) ground.insert(value);
      }
    }
    if (!all.empty() && *all.rbegin() > UINT8_MAX)
      map_.warnings.emplace_back("materials go up to 255, so all greater values have that material");
    if (!takes_all_values() || all.size() < 2) return;
    if (ground.empty()) ground = all;
    map_.notes.push_back({"every value but 0 is solid", "solid", fmt::to_string(fmt::join(ground, ",")),
                          ground == all ? "lists them, so leave out any that is not ground"
                                        : "leaves out those whose names do not sound like ground"});
  }

  void describe(std::size_t level_count) {
    std::vector<std::string> layers;
    for (const std::string& layer : taken_layers_) {
      std::string values = list_values(layer, solid_values_[layer]);
      if (const std::string others = list_values(layer, left_out_values_[layer]); !others.empty())
        values.append(values.empty() ? "" : "; ").append("left out: ").append(others);
      layers.push_back(values.empty() ? layer : fmt::format("{} ({})", layer, values));
    }
    map_.description = fmt::format("cells: {} in {}{}{}", count_with_noun(map_.tile_count, "cell"),
                                   count_with_noun(level_count, "level"), layers.empty() ? "" : ", of ",
                                   fmt::join(layers, ", "));
    if (map_.tile_count == 0) map_.warnings.emplace_back("no cell is solid in the layers that were read");
    note_values();
    if (options_.layers.empty() && taken_layers_.size() > 1)
      note_layers("all these layers are solid", taken_layers_, map_.notes);
    note_layers("left out for their parallax", left_for_parallax_, map_.notes);
  }

  const TileMapOptions& options_;
  TileMapData& map_;
  std::set<int> asked_values_;
  ShapeHeap shapes_;
  /// These three are by the name of their layer.
  std::map<std::string, std::map<int, std::string>> value_names_;
  std::map<std::string, std::set<int>> solid_values_;
  std::map<std::string, std::set<int>> left_out_values_;
  std::set<std::string> with_parallax_;
  std::set<std::string> layer_names_;
  std::set<std::string> taken_layers_;
  std::set<std::string> left_for_parallax_;
  std::set<std::filesystem::path> level_files_;
  std::uint64_t cell_count_ = 0;
};

}  // namespace

bool is_ldtk_document(const Members& document) {
  return document.has("jsonVersion") || document.has("defs") || document.has("layerInstances");
}

void read_ldtk_map(const nlohmann::json& document, const TileMapOptions& options, TileMapData& map) {
  if (options.solid_from == SolidFrom::art || options.solid_from == SolidFrom::shapes ||
      !options.where.empty()) {
    fail(ErrorCode::invalid_argument,
         "an LDtk project is baked from its cells, which --solid and --layer choose; pictures, shapes and "
         "properties are for Tiled maps");
  }
  map.is_ldtk = true;
  const LdtkReader reader(document, options, map);
}

}  // namespace isohull::detail
