// The static bodies of a Terrain, one for each tile, and their shapes.
#pragma once

#include <unordered_map>

#include "physics/tile_edges.hpp"
#include "tiles/layout.hpp"

namespace isohull::detail {

/// Box2D 2.4 calls the game while it destroys a shape, and the game may ask about it. So a shape leaves the
/// physics world before it leaves these lists.
class TileBodies {
 public:
  TileBodies(TerrainFrame& frame, const TerrainOptions& options) : frame_(frame), options_(options) {}

  bool is_empty() const { return tiles_.empty(); }

  /// `losing_shapes` are the tiles of `changes.removed`. Returns the bodies that it woke.
  std::vector<BodyHandle> apply(const Changes& changes, std::span<const TileCoord> losing_shapes);
  /// Tiles that have a body already are left to the changes of their commits.
  void add_region(Rect region);
  void destroy_inactive();
  void destroy_all();
  void place_all() const;

  /// Row by row.
  std::vector<BodyHandle> bodies() const;
  std::optional<TileCoord> tile_of(BodyHandle body) const;
  std::optional<TerrainPart> part_of(BodyHandle body, ShapeHandle shape) const;

 private:
  struct Part {
    ShapeHandle shape;
    std::uint8_t material;
  };
  struct TileBody {
    BodyHandle body = no_handle;
    /// A chain of several materials has several.
    std::multimap<ShapeId, Part> parts{};
    /// The chains.
    TileEdges edges{};
  };
  using Tiles = std::map<TileCoord, TileBody, RowByRow>;

  TileBody& body_at(TileCoord place);
  Tiles::iterator destroy(Tiles::iterator tile);
  void remove(std::span<const RemovedShape> shapes);

  template <class Shape>
  void add_each(const std::vector<Identified<Shape>>& shapes, std::vector<BodyHandle>& woken);
  template <class Shape>
  void add_to_tile(TileBody& tile, std::span<const Identified<Shape>> shapes, std::vector<BodyHandle>& woken);
  /// These two call `add(definition)` for each shape that the physics world needs.
  template <class Add>
  void define(const Identified<Polygon>& polygon, const Add& add);
  template <class Add>
  void define(const Identified<Chain>& chain, const Add& add);
  void add_as_edges(TileBody& tile, std::span<const Identified<Chain>> given, std::vector<BodyHandle>& woken);

  ShapeSettings settings_of(const TerrainShape& shape);
  std::span<const ShapeSettings> settings_by_material(const Identified<Chain>& chain);

  TerrainFrame& frame_;
  const TerrainOptions& options_;
  Tiles tiles_;
  /// It is only searched, so its order reaches nothing.
  std::unordered_map<BodyHandle, TileCoord> places_;
  std::array<ShapeSettings, UINT8_MAX + 1> by_material_;
  TileEdges::Scratch scratch_;
};

}  // namespace isohull::detail
