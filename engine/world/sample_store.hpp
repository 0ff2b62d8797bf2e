// A world's samples: which tiles are in memory, which are unsaved, and what has changed.
#pragma once

#include <map>
#include <utility>

#include "world/history.hpp"
#include "world/sparse_grid.hpp"
#include "world/tile_data.hpp"

namespace isohull {

class SampleStore {
 public:
  /// By tile: the samples that were edited or loaded. The range is empty if the tile was unloaded.
  using Touched = std::map<TileCoord, Range, RowByRow>;

  SampleStore(const Layout& layout, TileSource* source, TileSink* sink)
      : layout_(layout), source_(source), sink_(sink), slots_(layout.tiles()) {}

  /// Null unless the tile is in the world and loaded. Valid until the store next changes.
  const Tile* find(TileCoord tile) const;
  Status load(TileCoord tile);
  /// Loads a tile that was read from the source earlier, unless the source may have changed since.
  Status load(TileCoord tile, const Tile& content);
  /// For a world that has no source. The content must be `normalised`.
  void create(TileCoord tile, const Tile& content) { show(tile, content, true); }
  Status unload_except(std::span<const Range> kept);
  Status save();

  /// The content must be `normalised`, and differ from the old only in `changed`. The tile must be loaded.
  void replace(TileCoord tile, const Tile& content, Range changed);
  Snapshot snapshot() { return history_.take(); }
  Status restore(const Snapshot& snapshot);

  Touched take_touched() { return std::exchange(touched_, {}); }
  std::uint64_t hash() const { return hash_; }
  std::optional<std::uint64_t> hash(Range tiles) const;

 private:
  struct Slot {
    Tile content;
    bool is_loaded = false;
    /// If it is not loaded too, the content is being kept for want of a sink.
    bool is_unsaved = false;
    /// The sink has had it, so what was read from the source before then is out of date.
    bool was_saved = false;

    bool operator==(const Slot& other) const;
  };

  void show(TileCoord tile, const Tile& content, bool is_unsaved);
  Status save(TileCoord tile);
  template <class Test>
  std::vector<TileCoord> tiles_where(const Test& test) const;

  const Layout& layout_;
  TileSource* source_;
  TileSink* sink_;
  SparseGrid<Slot> slots_;
  History history_;
  Touched touched_;
  std::uint64_t hash_ = 0;
};

/// Packs a tile, with what lies beyond the world's bounds made equal to its first sample.
Tile normalised(const Layout& layout, TileCoord tile, TilePlanes planes);
/// The same for a tile from outside, whose size may be wrong.
Result<Tile> normalised(const Layout& layout, TileCoord tile, const Tile& content);

}  // namespace isohull
