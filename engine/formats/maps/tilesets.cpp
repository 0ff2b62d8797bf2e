#include "formats/maps/tilesets.hpp"

#include <charconv>

#include "formats/maps/document.hpp"
#include "formats/sprites/frames.hpp"
#include "pixels/image.hpp"
#include "platform/file.hpp"

namespace isohull::detail {

Tilesets::Tilesets(const Members& document, const ImageOptions& options, TileMapData& map)
    : map_document_(document), options_(options), map_(map) {
  options_.crop.reset();
  for (const nlohmann::json& tileset : document.list("tilesets")) {
    const int first = Members(tileset, "a tileset").whole("firstgid", 1, PlacedTile::id_bits);
    listed_.insert_or_assign(static_cast<std::uint32_t>(first), Listed{&tileset});
  }
}

const Tilesets::Tileset& Tilesets::open(const nlohmann::json& entry) {
  Tileset& tileset = opened_.emplace_back(Tileset{&entry, map_.file});
  if (const std::string source = Members(entry, "a tileset").text("source"); !source.empty()) {
    tileset.file = path_beside(map_.file, source);
    // Its pictures are found from its folder, so a link in another folder is another tileset.
    const auto [known, is_new] = opened_files_.try_emplace(
        one_name_for(tileset.file.parent_path()) / tileset.file.filename(), &tileset);
    if (!is_new) return *known->second;
    map_.files.push_back(tileset.file);
    const std::string content = require(read_whole_file(tileset.file));
    naming_file(tileset.file,
                [&] { tileset.document = &external_documents_.emplace_back(parse_tiled_document(content)); });
  }
  const Members members(*tileset.document, "a tileset");
  if (!members.has("image")) {
    for (const nlohmann::json& tile : members.list("tiles"))
      tileset.separate_tiles[static_cast<std::uint32_t>(
          Members(tile, "a tile").whole("id", 0, PlacedTile::id_bits))] = &tile;
  }
  return tileset;
}

/// `holder` is a tileset or a tile.
Image Tilesets::image_of(const Tileset& tileset, const Members& holder) {
  constexpr int hexadecimal = 16;
  constexpr std::size_t rgb_digits = 6;
  if (holder.text("image").empty()) holder.refuse("its picture must be a file of its own");
  const std::filesystem::path file = path_beside(tileset.file, holder.text("image"));
  const std::string colour = holder.text("transparentcolor");
  std::map<std::string, Image>& by_colour = images_[one_name_for(file)];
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
  const Image image = require(read_image(file, options));
  map_.files.push_back(file);
  for (const std::string& warning : image.warnings()) map_.warnings.push_back(name_of(file) + ": " + warning);
  return by_colour.emplace(colour, image.to_bytes()).first->second;
}

std::optional<TilePicture> Tilesets::picture_of(const Tileset& tileset, const Members& members,
                                                std::uint32_t tile) {
  if (members.has("image")) {
    const Image image = image_of(tileset, members);
    const SpriteGrid grid{
        members.whole("tilewidth", 1, max_field_side), members.whole("tileheight", 1, max_field_side),
        members.whole("margin", 0, max_field_side, 0), members.whole("spacing", 0, max_field_side, 0)};
    const int columns = frames_along(image.field().width(), grid.width, grid);
    const auto number = static_cast<int>(tile);
    if (columns == 0 || number / columns >= frames_along(image.field().height(), grid.height, grid))
      return std::nullopt;
    return TilePicture{image, frame_at(number % columns, number / columns, grid)};
  }
  const auto separate = tileset.separate_tiles.find(tile);
  if (separate == tileset.separate_tiles.end()) return std::nullopt;
  const Members own(*separate->second, fmt::format("tile {} of {}", tile, name_of(tileset.file)));
  const Image image = image_of(tileset, own);
  const int width = image.field().width();
  const int height = image.field().height();
  const int x = own.whole("x", 0, width, 0);
  const int y = own.whole("y", 0, height, 0);
  return TilePicture{
      image,
      {x, y, own.whole("width", 0, width - x, width - x), own.whole("height", 0, height - y, height - y)}};
}

std::optional<Tilesets::Found> Tilesets::find(std::uint32_t id) {
  if (const auto known = found_.find(id); known != found_.end()) return known->second;
  const auto after = listed_.upper_bound(id);
  if (after == listed_.begin()) return std::nullopt;
  auto& [first_id, listed] = *std::prev(after);
  if (listed.opened == nullptr) listed.opened = &open(*listed.entry);
  const Tileset& tileset = *listed.opened;
  const Members members(*tileset.document,
                        fmt::format(R"(tileset "{}")", Members(*tileset.document, "a tileset").text("name")));
  const std::optional<TilePicture> picture = picture_of(tileset, members, id - first_id);
  if (!picture) return std::nullopt;
  const bool fits_grid = picture->part.width == map_document_.number("tilewidth", 0) &&
                         picture->part.height == map_document_.number("tileheight", 0);
  if (members.text("tilerendersize") == "grid" && !fits_grid)
    members.refuse(
        "its tiles are stretched to the map's grid, which isohull does not do; scale its pictures instead");

  const auto offset = [&](const char* axis) {
    return members.has("tileoffset")
               ? members.object("tileoffset").whole(axis, -max_field_side, max_field_side, 0)
               : 0;
  };
  map_.pictures.push_back(*picture);
  return found_[id] = {static_cast<std::uint32_t>(map_.pictures.size() - 1), offset("x"), offset("y")};
}

}  // namespace isohull::detail
