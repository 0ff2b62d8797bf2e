// Tiled's objects, in a map's layers and in its tiles' collision shapes. All of this throws a Failure.
#pragma once

#include <filesystem>
#include <map>

#include "formats/tile_map/shape_heap.hpp"
#include "text/json_file.hpp"

namespace isohull::detail {

/// By name, as text. A class is among them as "class".
using MapProperties = std::map<std::string, std::string>;

/// Adds those of a tile or an object, in place of any of the same names.
void read_properties(const Members& holder, MapProperties& out);
/// The same for a list of them, or an object as in files from before Tiled 1.2.
void read_property_list(const nlohmann::json& list, MapProperties& out);

/// An object with all that it takes from its template.
struct MapObject {
  nlohmann::json members;
  MapProperties properties{};
  /// If its tile is its template's: that file, and the tileset as the file lists it.
  std::filesystem::path template_file{};
  const nlohmann::json* template_tileset = nullptr;
};

/// Reads each file once.
class ObjectTemplates {
 public:
  /// The files that it reads are added to `files`.
  explicit ObjectTemplates(std::vector<std::filesystem::path>& files) : files_(files) {}

  /// `file` is the one that lists the object.
  MapObject resolve(const nlohmann::json& object, const std::filesystem::path& file);

 private:
  std::vector<std::filesystem::path>& files_;
  std::map<std::filesystem::path, nlohmann::json> documents_;
};

/// Whether it is none of a point, a text and a line.
bool may_have_area(const Members& object);
/// Its position and its rotation.
Placing placing_of(const Members& object);

/// The shape of an object that is not a tile, in a layer with that offset. It is empty if it has no area.
/// If it belongs to a tile of `tile_size`, then corners that just miss the tile's edge are put on it.
DrawnShape shape_of_object(const Members& object, Point offset,
                           std::optional<Point> tile_size = std::nullopt);

}  // namespace isohull::detail
