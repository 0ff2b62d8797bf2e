// A world's shapes. A changed tile is first baked, and then shown once its eight neighbours are baked too,
// which its ghost vertices need. Showing compares the new shapes with the old, and reports the difference.
#pragma once

#include <map>
#include <set>

#include "world/sample_store.hpp"
#include "world/tile_shapes.hpp"

namespace isohull {

class ShapeStore {
 public:
  explicit ShapeStore(const Layout& layout)
      : layout_(layout), baked_(layout.tiles()), shown_(layout.tiles()) {}

  /// Shapes that were baked ahead of time. They are used if the samples still match.
  void offer(TileCoord tile, std::shared_ptr<const TileShapes> shapes) { offered_[tile] = std::move(shapes); }
  void commit(EngineState& engine, SampleStore& samples, std::size_t max_tiles, Changes& changes);

  /// Adds what is shown in these tiles to `changes`, and its dropped shapes to `dropped`.
  void list(Range tiles, Changes& changes, DropCount& dropped) const;
  /// Null if the tile shows no outline.
  const Outlines* outlines_of(TileCoord tile) const;

 private:
  /// Tiles without an outline hold no shapes of their own, so that regions of them take no memory.
  enum class Kind : std::uint8_t { unknown, empty, solid, outlined };

  struct Baked {
    Kind kind = Kind::unknown;
    std::shared_ptr<const TileShapes> shapes;

    bool operator==(const Baked&) const = default;
  };

  using Chains = std::vector<Identified<Chain>>;

  struct Shown {
    Baked baked;
    std::shared_ptr<const Chains> chains;

    bool operator==(const Shown&) const = default;
  };

  struct Job {
    TileCoord tile;
    TileInputs inputs;
    std::shared_ptr<const TileShapes> shapes;
  };

  void take_note(SampleStore& samples);
  std::vector<Job> plan(const SampleStore& samples, std::size_t max_tiles);
  std::optional<Baked> without_baking(TileCoord tile, const TileInputs& inputs);
  Baked classify(std::shared_ptr<const TileShapes> shapes);
  void set_baked(TileCoord tile, Baked baked);
  bool awaits_neighbour(TileCoord tile) const;
  void show(TileCoord tile, Changes& changes);
  std::shared_ptr<const Chains> chains_of(const Baked& baked, const Shown& old);
  void report(TileCoord tile, const Shown& old, const Shown& fresh, Changes& changes) const;
  std::shared_ptr<const TileShapes> shapes_of(TileCoord tile, const Baked& baked) const;

  const Layout& layout_;
  SparseGrid<Baked> baked_;
  SparseGrid<Shown> shown_;
  std::shared_ptr<const TileShapes> solid_example_;
  std::set<TileCoord, RowByRow> to_bake_;
  std::vector<TileCoord> to_show_;
  std::vector<Rect> to_redraw_;
  std::map<TileCoord, std::shared_ptr<const TileShapes>, RowByRow> offered_;
  Buffer<Chain> chain_scratch_;
};

}  // namespace isohull
