// The static bodies of a Terrain, one for each tile, and their shapes.
#pragma once

#include <unordered_map>

#include "physics/tile_edges.hpp"

namespace isohull::detail {

/// Box2D 2.4 calls the game while it destroys a shape, and the game may ask about it. So a shape leaves the
/// physics world before it leaves these lists.
class TileBodies {
  struct Index;

 public:
  /// All that it knows. A snapshot shares it, and what then changes is copied first.
  using Record = std::shared_ptr<Index>;

  TileBodies(TerrainFrame& frame, const TerrainOptions& options) : frame_(frame), options_(options) {}

  bool is_empty() const { return index_->tiles.empty(); }

  /// `losing_shapes` are the tiles of `changes.removed`.
  void apply(const Changes& changes, std::span<const TileCoord> losing_shapes, Bystanders& bystanders);
  /// Tiles that have a body already are left to the changes of their commits.
  void add_region(Rect region);
  void destroy_inactive();
  void destroy_all();
  void place_all() const;

  Record record() const { return index_; }
  void roll_back(Record record) { index_ = std::move(record); }

  /// These two are row by row.
  std::vector<BodyHandle> bodies() const;
  std::vector<TileCoord> places() const;
  std::optional<TileCoord> tile_of(BodyHandle body) const;
  std::optional<TerrainPart> part_of(BodyHandle body, ShapeHandle shape) const;

 private:
  struct PolygonPart {
    ShapeHandle shape;
    std::uint8_t material;
    Extent extent;
  };
  struct TileBody {
    BodyHandle body = no_handle;
    std::map<ShapeId, PolygonPart> polygons{};
    TileEdges edges{};
  };
  struct Index {
    std::map<TileCoord, std::shared_ptr<TileBody>, RowByRow> tiles;
    /// It is only searched, so its order reaches nothing.
    std::unordered_map<BodyHandle, TileCoord> places;
  };

  TileBody* find_to_change(TileCoord place);
  TileBody& body_at(TileCoord place);
  void destroy(TileCoord place);
  void remove(std::span<const RemovedShape> shapes, Bystanders& bystanders);

  template <class Shape>
  void add_each(const std::vector<Identified<Shape>>& shapes, Bystanders& bystanders);
  void add_to_tile(TileBody& tile, std::span<const Identified<Polygon>> polygons,
                   std::span<Bystander> bystanders);
  void add_to_tile(TileBody& tile, std::span<const Identified<Chain>> given, std::span<Bystander> bystanders);

  ShapeSettings settings_of(const TerrainShape& shape);
  std::span<const ShapeSettings> settings_by_material(const Identified<Chain>& chain);

  TerrainFrame& frame_;
  const TerrainOptions& options_;
  std::shared_ptr<Index> index_ = std::make_shared<Index>();
  std::array<ShapeSettings, UINT8_MAX + 1> by_material_;
  TileEdges::Scratch scratch_;
};

}  // namespace isohull::detail
