// The outlines that a world shows, as a surface to search. The quadtree of its tiles leads a search to the
// few that matter, and skips empty, solid and unloaded regions whole.
#pragma once

#include "query/searches.hpp"
#include "shapes/shape_store.hpp"
#include "tiles/sample_store.hpp"

namespace isohull::detail {

/// In a simpler tile, trying all edges or polygons is as quick as a search.
inline bool is_worth_an_index(const TileShapes& shapes) {
  constexpr std::size_t most_points_without_an_index = 32;
  return shapes.batch.chains.outlines().points.size() > most_points_without_an_index;
}

template <class Search>
void show_tile(const TileShapes& shapes, TileCoord tile, Search& search) {
  const Outlines& outlines = shapes.batch.chains.outlines();
  const auto show = [&](Span run) { show_edges(outlines, run, tile, search); };
  const EdgeTree* tree = is_worth_an_index(shapes) ? shapes.edge_tree.get(outlines) : nullptr;
  if (tree != nullptr) return tree->search(search, show);
  for (const Span path : outlines.paths) show(path);
}

bool is_inside_shapes(const Layout& layout, const ShapeStore& shapes, Point point);

class WorldSurface {
 public:
  WorldSurface(const Layout& layout, const SampleStore& samples, const ShapeStore& shapes)
      : layout_(layout), samples_(samples), shapes_(shapes) {}

  template <class Search>
  void show_to(Search& search) const {
    if (layout_.tiles().is_empty()) return;
    shapes_.shown().search(nearest_tile(search.start()), TileSearch<Search>{search, layout_.tile_size()});
  }
  bool is_inside(Point point) const { return is_inside_shapes(layout_, shapes_, point); }
  std::optional<SurfaceEdge> way_out_from(Point point) const;
  void identify(const SurfaceEdge& edge, Hit& hit) const;

 private:
  /// A tile's outline reaches half a px past its square.
  static constexpr int seam_margin = 1;

  template <class Search>
  struct TileSearch {
    static bool is_wanted(const ShapeStore::Shown& shown) { return shown.baked.shapes != nullptr; }
    bool can_use(double cost) const { return search.can_use(cost); }
    double bound(const Range& tiles) const { return search.bound(box_of(tiles, seam_margin)); }
    bool is_confined_to(const Range& tiles) const {
      const PixelBox inner = box_of(tiles, -seam_margin);
      const PixelBox reach = search.reach();
      return reach.low.x > inner.low.x && reach.low.y > inner.low.y && reach.high.x < inner.high.x &&
             reach.high.y < inner.high.y;
    }
    PixelBox box_of(const Range& tiles, int margin) const {
      const auto pixel = [this](std::int64_t tile, int offset) {
        return static_cast<double>(tile * tile_size + offset);
      };
      return {{pixel(tiles.left, -margin), pixel(tiles.top, -margin)},
              {pixel(tiles.right, margin), pixel(tiles.bottom, margin)}};
    }
    void visit(const Range& tiles, const ShapeStore::Shown& shown) const {
      tiles.for_each_tile([&](TileCoord tile) { show_tile(*shown.baked.shapes, tile, search); });
    }

    Search& search;
    int tile_size;
  };

  TileCoord nearest_tile(Point point) const;
  ShapeId polygon_at(TileCoord tile, Point point) const;
  std::uint8_t material_of_samples(const Hit& hit) const;

  const Layout& layout_;
  const SampleStore& samples_;
  const ShapeStore& shapes_;
};

}  // namespace isohull::detail
