#include "formats/maps/tile_placer.hpp"

#include <fmt/format.h>

#include "bake/frames.hpp"
#include "formats/maps/map_notes.hpp"
#include "geometry/failure.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {
namespace {

bool is_true_property(const std::string& value) {
  return value == "true" || value == "True" || number_in_text(value) == 1.0;
}

/// Turns a tile within its box, whose top left corner stays at (0, 0).
Placing turning_of(Rect picture, std::uint32_t turns) {
  Placing turning;
  if ((turns & LaidTile::transposed) != 0) {
    std::swap(turning.right, turning.down);
    std::swap(picture.width, picture.height);
  }
  if ((turns & LaidTile::mirrored) != 0)
    turning = Placing{{1.0 * picture.width, 0}, {-1, 0}, {0, 1}}.after(turning);
  if ((turns & LaidTile::flipped) != 0)
    turning = Placing{{0, 1.0 * picture.height}, {1, 0}, {0, -1}}.after(turning);
  return turning;
}

}  // namespace

TilePlacer::TilePlacer(const TileMapOptions& options, Rect cell, TileMapData& map)
    : options_(options),
      cell_(cell),
      cell_shape_(drawn_box(cell.width, cell.height)),
      map_(map),
      property_(options.where.substr(0, options.where.find('='))),
      shapes_(map.crop, map.allowance()) {
  if (property_ != options.where) value_ = options.where.substr(property_.size() + 1);
}

bool TilePlacer::is_asked_for(const MapProperties& properties) {
  for (const auto& [name, value] : properties) {
    property_names_.insert(name);
    if (value == "true" || (sounds_like_collision(name) && is_true_property(value))) {
      likely_conditions_.insert(name);
    } else if (value != "false" && sounds_like_collision(name == "class" ? value : name)) {
      likely_conditions_.insert(fmt::format("{}={}", name, value));
    }
  }
  if (options_.where.empty()) return true;
  const auto found = properties.find(property_);
  if (found == properties.end()) return false;
  if (!value_) return is_true_property(found->second);
  const std::optional<double> number = number_in_text(*value_);
  return found->second == *value_ || (number && number == number_in_text(found->second));
}

bool TilePlacer::is_asked_for(const TileKind& kind) {
  verdicts_.resize(map_.pictures.size());
  std::optional<bool>& verdict = verdicts_[kind.picture];
  if (!verdict) verdict = is_asked_for(kind.properties);
  return *verdict;
}

void TilePlacer::count(const TileKind& kind) {
  if (const Result<Image>& image = map_.pictures[kind.picture].image; !image && art_status_)
    art_status_ = image.status();
  shaped_count_ += kind.shape.empty() ? 0U : 1U;
  shapeless_count_ += kind.shape.empty() ? 1U : 0U;
}

/// A tile of any size stands on the bottom left corner of its cell.
void TilePlacer::place_tile(const TileKind& kind, Point corner, std::uint32_t turns) {
  if (!is_asked_for(kind)) return;
  count(kind);
  const int height = map_.area_of(LaidTile{0, 0, kind.picture | turns}).height;
  const Point top_left{corner.x + kind.offset.x, corner.y + cell_.height + kind.offset.y - height};
  place_picture(top_left, kind.picture | turns);
  if (options_.solid_from == SolidFrom::cells) shapes_.add(cell_shape_, {corner});
  if (takes_shapes() && !kind.shape.empty())
    shapes_.add(kind.shape, Placing{top_left}.after(turning_of(map_.pictures[kind.picture].part, turns)));
}

void TilePlacer::place_picture(Point top_left, std::uint32_t picture_and_turns) {
  const Rect size = map_.area_of(LaidTile{0, 0, picture_and_turns});
  const auto [left, top] = top_left;
  if (map_.crop && (left >= map_.crop->width || top >= map_.crop->height || left + size.width <= 0 ||
                    top + size.height <= 0))
    return;
  const Rect area = checked_map_area(left, top, size.width, size.height);
  constexpr int least_costly_side = 8;  // A thinner tile reaches into as many blocks.
  pixel_count_ +=
      pixels_in({0, 0, std::max(area.width, least_costly_side), std::max(area.height, least_costly_side)});
  if (pixel_count_ > map_.max_pixels)
    fail(ErrorCode::too_large,
         fmt::format("its tiles have over {} pixels together (--max-pixels raises that)", map_.max_pixels));
  if (!map_.crop) covered_ = area_with(covered_, area);
  tiles_.push_back({area.x, area.y, picture_and_turns});
}

/// It is stretched to the object's size, and its tileset says which point of it lies at the object's
/// position.
void TilePlacer::place_tile_object(const TileKind& kind, const MapObject& object, Point offset,
                                   std::uint32_t turns) {
  MapProperties properties = object.properties;
  properties.insert(kind.properties.begin(), kind.properties.end());
  const Rect picture = map_.pictures[kind.picture].part;
  if (!is_asked_for(properties) || pixels_in(picture) == 0) return;
  count(kind);
  const Members members(object.members, "an object");
  const auto side = [&](const char* key, int own) {
    const double given = members.number(key, 0);
    return given != 0 ? given : own;
  };
  const Point size{side("width", picture.width), side("height", picture.height)};
  const Point scale{size.x / picture.width, size.y / picture.height};
  const Placing stretching{
      {kind.offset.x * scale.x - kind.anchor.x * size.x, kind.offset.y * scale.y - kind.anchor.y * size.y},
      {scale.x, 0},
      {0, scale.y}};
  const Placing turning = turning_of(picture, turns & ~LaidTile::transposed);
  tile_objects_.push_back(
      {&kind, Placing{offset}.after(placing_of(members)).after(stretching).after(turning)});
}

void TilePlacer::place_shape(const DrawnShape& shape) {
  object_count_ += shape.empty() ? 0U : 1U;
  shapes_.add(shape, {});
}

void TilePlacer::finish(std::optional<Rect> declared) {
  check_property_exists();
  map_.solid_from = options_.solid_from;
  if (map_.solid_from == SolidFrom::automatic) {
    const bool has_only_shapes = object_count_ > 0 && shapeless_count_ == 0;
    map_.solid_from = shaped_count_ > 0 || has_only_shapes ? SolidFrom::shapes : SolidFrom::art;
  }
  if (map_.solid_from == SolidFrom::art) require(art_status_);
  for (const auto& [kind, placing] : tile_objects_) {
    const Rect picture = map_.pictures[kind->picture].part;
    if (map_.solid_from == SolidFrom::art) map_.placed_pictures.push_back({kind->picture, placing});
    if (map_.solid_from == SolidFrom::shapes) shapes_.add(kind->shape, placing);
    if (map_.solid_from == SolidFrom::cells) shapes_.add(drawn_box(picture.width, picture.height), placing);
  }
  map_.shapes = shapes_.edges();
  map_.area = map_.crop ? Rect{0, 0, map_.crop->width, map_.crop->height}
                        : area_with_shapes(area_with(declared.value_or(Rect{}), covered_), map_.shapes);
  map_.place(tiles_);
  map_.tile_count += tile_objects_.size();
  describe();
  add_notes();
}

void TilePlacer::check_property_exists() const {
  if (options_.where.empty() || property_names_.contains(property_)) return;
  fail(ErrorCode::invalid_argument,
       fmt::format("nothing in the layers that were read has a property named {}{}{}", json_text(property_),
                   property_names_.empty() ? "" : ", only: ", few_names(property_names_)));
}

void TilePlacer::describe() const {
  const std::string tiles = count_with_noun(shaped_count_ + shapeless_count_, "tile");
  std::string& text = map_.description;
  if (map_.solid_from == SolidFrom::art) text = "art: the pictures of " + tiles;
  if (map_.solid_from == SolidFrom::cells) text = "cells: those of " + tiles;
  if (map_.solid_from == SolidFrom::shapes)
    text = "shapes: the collision shapes of " + count_with_noun(shaped_count_, "tile");
  if (object_count_ > 0) {
    const bool has_tiles = shaped_count_ + shapeless_count_ > 0;
    text = (has_tiles ? text + ", and " : "shapes: ") + count_with_noun(object_count_, "object");
  }
  if (!options_.where.empty()) text += ", where " + options_.where;
}

void TilePlacer::add_notes() const {
  if (shaped_count_ + shapeless_count_ + object_count_ == 0) {
    map_.warnings.emplace_back(options_.where.empty()
                                   ? "no tile is placed in the layers that were read, and no shape"
                                   : "nothing in the layers that were read has that value of the property");
  }
  if (map_.solid_from != SolidFrom::shapes && shaped_count_ > 0) {
    map_.notes.push_back({"not used: the collision shapes of " + count_with_noun(shaped_count_, "tile"),
                          "solid_from", "shapes", "uses them"});
  }
  if (map_.solid_from == SolidFrom::shapes && shapeless_count_ > 0) {
    map_.notes.push_back(
        {"empty, for want of a collision shape: " + count_with_noun(shapeless_count_, "tile"), "solid_from",
         "art", "traces the pictures of all tiles instead"});
  }
  if (options_.where.empty()) {
    note_names("properties that were not used", likely_conditions_, "where", "takes only what has that one",
               map_.notes);
  }
}

}  // namespace isohull::detail
