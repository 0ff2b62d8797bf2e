#include "formats/maps/tilesets.hpp"

#include <charconv>
#include <set>

#include "formats/maps/document.hpp"
#include "formats/sprites/frames.hpp"
#include "pixels/image.hpp"
#include "platform/file.hpp"

namespace isohull::detail {

namespace {

/// A file's pictures are found from its folder, so a link in another folder is another tileset.
std::filesystem::path name_of_tileset(const std::filesystem::path& file) {
  return one_name_for(file.parent_path()) / file.filename();
}

Point anchor_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  Point anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

std::uint32_t tile_number(const Members& members, const std::string& key) {
  return static_cast<std::uint32_t>(members.whole(key, 0, LaidTile::id_bits));
}

}  // namespace

Tilesets::Tilesets(const Members& document, const ImageOptions& options, ObjectTemplates& templates,
                   TileMapData& map)
    : map_document_(document), options_(options), templates_(templates), map_(map) {
  options_.crop.reset();
  for (const nlohmann::json& tileset : document.list("tilesets")) {
    const int first = Members(tileset, "a tileset").whole("firstgid", 1, LaidTile::id_bits);
    listed_.insert_or_assign(static_cast<std::uint32_t>(first), &tileset);
  }
}

void Tilesets::follow_sources(Tileset& tileset) {
  std::set<std::filesystem::path> passed{one_name_for(tileset.file)};
  while (true) {
    const std::string source = Members(*tileset.document, "a tileset").text("source");
    if (source.empty()) return;
    tileset.file = path_beside(tileset.file, source);
    if (!passed.insert(one_name_for(tileset.file)).second) {
      fail(ErrorCode::corrupt,
           fmt::format("the tileset {} refers to itself as its source, so it has no tiles",
                       name_of(tileset.file)));
    }
    map_.files.push_back(tileset.file);
    tileset.document = &external_documents_.emplace_back(read_tiled_document(tileset.file));
  }
}

Tilesets::Tileset& Tilesets::open(const nlohmann::json& entry, const std::filesystem::path& file) {
  Tileset*& opened = opened_entries_[&entry];
  if (opened != nullptr) return *opened;
  opened = &opened_.emplace_back(Tileset{&entry, file});
  if (const std::string source = Members(entry, "a tileset").text("source"); !source.empty()) {
    const auto [known, is_new] =
        opened_files_.try_emplace(name_of_tileset(path_beside(file, source)), opened);
    opened = known->second;
    if (!is_new) return *opened;
    follow_sources(*opened);
  }
  const Members members(*opened->document, "a tileset");
  if (members.has("tiles") && members.any("tiles").is_object()) {  // Before Tiled 1.2, their ids were keys.
    for (const auto& item : members.any("tiles").items())
      opened->tiles[tile_number(Members({{"id", item.key()}}, "a tile"), "id")] = &item.value();
  } else {
    for (const nlohmann::json& tile : members.list("tiles"))
      opened->tiles[tile_number(Members(tile, "a tile"), "id")] = &tile;
  }
  return *opened;
}

/// `holder` is a tileset or a tile. Shapes and cells need no picture, so a failure to read it is not thrown.
Result<Image> Tilesets::image_of(const Tileset& tileset, const Members& holder) {
  constexpr int hexadecimal = 16;
  constexpr std::size_t rgb_digits = 6;
  if (holder.text("image").empty()) holder.refuse("its picture must be a file of its own");
  const std::filesystem::path file = path_beside(tileset.file, holder.text("image"));
  if (one_name_for(file) == one_name_for(tileset.file))
    holder.refuse(name_of(file) + " refers to itself as its picture");
  const std::string colour = holder.text("transparentcolor");
  std::map<std::string, Result<Image>>& by_colour = images_[one_name_for(file)];
  if (const auto known = by_colour.find(colour); known != by_colour.end()) return known->second;
  if (by_colour.size() == max_colour_keys) {
    fail(ErrorCode::too_large, fmt::format("it gives {} over {} transparent colours, which is the limit",
                                           name_of(file), max_colour_keys));
  }

  ImageOptions options = alpha_by_default(options_);
  if (!colour.empty() && options.channel == Channel::alpha) {
    std::uint32_t rgb = 0;
    const char* const end = colour.data() + colour.size();
    if (colour.size() < rgb_digits || std::from_chars(end - rgb_digits, end, rgb, hexadecimal).ptr != end)
      holder.refuse("its transparent colour must be six hex digits");
    options.channel = Channel::key;
    options.key = ColourKey{rgb};
  }
  const Result<Image> image = read_image(file, options);
  map_.files.push_back(file);
  if (!image) {
    map_.warnings.push_back(image.status().message() + "; its tiles are left out of previews");
    return by_colour.emplace(colour, image).first->second;
  }
  for (const std::string& warning : image->warnings())
    map_.warnings.push_back(name_of(file) + ": " + warning);
  return by_colour.emplace(colour, image->to_bytes()).first->second;
}

std::optional<TilePicture> Tilesets::picture_of(const Tileset& tileset, const Members& members,
                                                std::uint32_t tile) {
  if (members.has("image")) {
    const Result<Image> image = image_of(tileset, members);
    const SpriteGrid grid{
        members.whole("tilewidth", 1, max_field_side), members.whole("tileheight", 1, max_field_side),
        members.whole("margin", 0, max_field_side, 0), members.whole("spacing", 0, max_field_side, 0)};
    const auto number = static_cast<int>(tile);
    if (!image) {
      if (number >= members.whole("tilecount", 0, INT32_MAX, INT32_MAX)) return std::nullopt;
      return TilePicture{image, {0, 0, grid.width, grid.height}};
    }
    const int columns = frames_along(image->field().width(), grid.width, grid);
    if (columns == 0 || number / columns >= frames_along(image->field().height(), grid.height, grid))
      return std::nullopt;
    return TilePicture{image, frame_at(number % columns, number / columns, grid)};
  }
  const auto separate = tileset.tiles.find(tile);
  if (separate == tileset.tiles.end()) return std::nullopt;
  const Members own(*separate->second, fmt::format("tile {} of {}", tile, name_of(tileset.file)));
  const Result<Image> image = image_of(tileset, own);
  if (!own.has("imagewidth") || !own.has("imageheight")) require(image.status());
  const int width = image ? image->field().width() : own.whole("imagewidth", 0, max_field_side);
  const int height = image ? image->field().height() : own.whole("imageheight", 0, max_field_side);
  const int x = own.whole("x", 0, width, 0);
  const int y = own.whole("y", 0, height, 0);
  return TilePicture{
      image,
      {x, y, own.whole("width", 0, width - x, width - x), own.whole("height", 0, height - y, height - y)}};
}

/// What the tile has takes the place of what `kind` had.
void Tilesets::add_details(const Tileset& tileset, std::uint32_t tile, TileKind& kind) {
  const nlohmann::json& document = *tileset.document;
  if (const std::string key = std::to_string(tile);
      document.contains("tileproperties") && document["tileproperties"].contains(key))
    read_property_list(document["tileproperties"][key], kind.properties);
  const auto listed = tileset.tiles.find(tile);
  if (listed == tileset.tiles.end()) return;
  const std::string what = fmt::format("tile {} of {}", tile, name_of(tileset.file));
  const Members own(*listed->second, what);
  read_properties(own, kind.properties);
  if (!own.has("objectgroup")) return;
  const Members group = own.object("objectgroup");
  const Point offset{group.number("offsetx", 0), group.number("offsety", 0)};
  const Rect picture = map_.pictures[kind.picture].part;
  DrawnShape shapes;
  for (const nlohmann::json& entry : group.list("objects")) {
    const MapObject object = templates_.resolve(entry, tileset.file);
    const Members members(object.members, "a collision shape of " + what);
    if (!members.flag("visible", true)) continue;
    line_count_ += members.has("polyline") && !may_have_area(members) ? 1U : 0U;
    const DrawnShape shape =
        shape_of_object(members, offset, Point{1.0 * picture.width, 1.0 * picture.height});
    shapes.insert(shapes.end(), shape.begin(), shape.end());
  }
  if (!shapes.empty()) kind.shape = std::move(shapes);
}

std::optional<TileKind> Tilesets::kind_of(const Tileset& tileset, std::uint32_t tile) {
  const Members members(*tileset.document,
                        fmt::format(R"(tileset "{}")", Members(*tileset.document, "a tileset").text("name")));
  std::uint32_t shown = tile;
  if (const auto listed = tileset.tiles.find(tile); listed != tileset.tiles.end()) {
    const nlohmann::json& frames = Members(*listed->second, "a tile").list("animation");
    if (!frames.empty()) shown = tile_number(Members(frames[0], "a frame of an animation"), "tileid");
  }
  std::optional<TilePicture> picture = picture_of(tileset, members, shown);
  if (!picture) picture = picture_of(tileset, members, tile);
  if (!picture) return std::nullopt;
  const bool fits_grid = picture->part.width == map_document_.number("tilewidth", 0) &&
                         picture->part.height == map_document_.number("tileheight", 0);
  if (members.text("tilerendersize") == "grid" && !fits_grid)
    members.refuse(
        "its tiles are stretched to the map's grid, which isohull does not do; scale its pictures instead");

  const auto offset = [&](const char* axis) -> double {
    return members.has("tileoffset")
               ? members.object("tileoffset").whole(axis, -max_field_side, max_field_side, 0)
               : 0;
  };
  map_.pictures.push_back(*picture);
  TileKind kind{static_cast<std::uint32_t>(map_.pictures.size() - 1),
                {offset("x"), offset("y")},
                anchor_of(members.text("objectalignment"))};
  if (shown != tile) add_details(tileset, shown, kind);
  add_details(tileset, tile, kind);
  return kind;
}

const TileKind* Tilesets::find_in(const nlohmann::json& entry, const std::filesystem::path& file,
                                  std::uint32_t id) {
  const std::uint32_t first = tile_number(Members(entry, "a tileset"), "firstgid");
  if (id < first) return nullptr;
  return find_tile(open(entry, file), id - first);
}

const TileKind* Tilesets::find(std::uint32_t id) {
  const auto after = listed_.upper_bound(id);
  if (after == listed_.begin()) return nullptr;
  const auto& [first, entry] = *std::prev(after);
  return find_tile(open(*entry, map_.file), id - first);
}

const TileKind* Tilesets::find_tile(Tileset& tileset, std::uint32_t tile) {
  if (const auto known = tileset.found.find(tile); known != tileset.found.end()) return &known->second;
  std::optional<TileKind> kind = kind_of(tileset, tile);
  return kind ? &tileset.found.emplace(tile, std::move(*kind)).first->second : nullptr;
}

}  // namespace isohull::detail
