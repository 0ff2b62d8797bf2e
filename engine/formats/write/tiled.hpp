// Shapes as the objects of the Tiled editor, for its maps and tilesets.
#pragma once

#include <vector>

#include "isohull/geometry.hpp"
#include "text/text.hpp"

namespace isohull::detail {

enum class TiledFormat { xml, json };

/// Writes layers as XML elements, or as the items of a JSON list.
class TiledLayers {
 public:
  /// `origin` is the point that the map has at (0, 0). Ids go on from those given.
  TiledLayers(TiledFormat format, Vertex origin, std::int64_t next_layer = 1, std::int64_t next_object = 1)
      : format_(format), origin_(origin), next_layer_(next_layer), next_object_(next_object) {}

  /// `picture` is an XML element, or in JSON, a path.
  void add_image(std::string_view picture);
  /// A layer for each list of the geometry.
  void add_lists(const Geometry& geometry);
  void add_polygons(const Geometry& geometry);

  std::int64_t next_layer() const { return next_layer_; }
  std::int64_t next_object() const { return next_object_; }
  std::string take() { return text_.take(); }

 private:
  void start_json_layer(std::string_view type, std::string_view name);
  template <class Shape, class Add>
  void add_layer(std::string_view name, std::string_view colour, std::span<const Shape> shapes,
                 const Add& add);
  /// `materials` is one for a polygon, one for each edge of a line, or none.
  void add_object(std::string_view type, std::span<const Vertex> points, bool is_closed,
                  std::span<const std::uint8_t> materials = {});
  void add_materials(bool is_of_polygon, std::span<const std::uint8_t> materials);

  TiledFormat format_;
  Vertex origin_;
  std::int64_t next_layer_;
  std::int64_t next_object_;
  Text text_;
  std::vector<Vertex> relative_;
  std::string_view before_layer_;
  std::string_view before_object_;
};

}  // namespace isohull::detail
