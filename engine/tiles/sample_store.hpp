// A world's samples: which tiles are in memory, which are unsaved, and what has changed.
#pragma once

#include <map>
#include <utility>

#include "geometry/failure.hpp"
#include "tiles/history.hpp"
#include "tiles/sparse_grid.hpp"
#include "tiles/tile_data.hpp"

namespace isohull::detail {

/// What happened to one tile. Both ranges are empty if it was unloaded.
struct Touch {
  /// The samples that were loaded or changed in any way.
  Range redrawn;
  /// Those of them that shapes may depend on.
  Range reshaped;
};
using TouchedTiles = std::map<TileCoord, Touch, RowByRow>;

/// Moves what happened `later` into `earlier`. It allocates nothing.
void merge_touched(TouchedTiles& earlier, TouchedTiles& later);
/// Where a tile that now has `content` may look different. The plain colour of a soft sample depends on the
/// four beside it in its tile, so that can be more than was touched.
Range area_to_redraw(const Layout& layout, TileCoord tile, const Tile& content, const Touch& touch);

/// What a world knows of one tile's samples.
struct TileSlot {
  Tile content;
  bool is_loaded = false;
  /// If it is not loaded too, the content is being kept for want of a sink.
  bool is_unsaved = false;
  /// The sink has had it, so what was read from the source before then is out of date.
  bool was_saved = false;
  /// It was changed since the world was made.
  bool is_edited = false;

  const Tile* loaded() const { return is_loaded ? &content : nullptr; }
  bool operator==(const TileSlot& other) const;
};

class SampleStore {
 public:
  explicit SampleStore(const Layout& layout) : layout_(layout), slots_(layout.tiles()) {}

  /// Calls `work()`. If that throws, the store is left as it was.
  template <class Work>
  Status transact(const Work& work) {
    return guarded([&] {
      Transaction transaction(*this);
      work();
      transaction.keep();
    });
  }

  /// The sink may be null.
  void connect(TileSource& source, TileSink* sink);
  /// Null if it has none.
  TileSink* sink() const { return sink_; }
  /// Null if it has none.
  TileSource* source() const { return source_; }
  bool has_source() const { return source_ != nullptr; }
  /// Whether it has ever held a tile with colours, or been told of one.
  bool has_colours() const { return has_colours_; }
  void note_colours() { has_colours_ = true; }
  /// The loaded tiles that have `waiting_marks`, row by row. Valid until the store next changes.
  std::span<const TileCoord> waiting_tiles() const {
    return waiting_ ? std::span(*waiting_) : std::span<const TileCoord>();
  }
  /// Grows whenever a tile is loaded, given or restored.
  std::uint64_t arrivals() const { return arrivals_; }
  /// False if any of the tiles is one that a joiner has not received.
  bool knows(Range tiles) const;
  bool is_edited(TileCoord tile) const { return slots_[tile].is_edited; }
  bool has_unsaved_outside(std::span<const Range> kept) const;

  // These may call the source. world.hpp says what they give.

  /// The tile must be in the world.
  Result<Tile> peek(TileCoord tile);
  std::vector<TileCoord> own_tiles(Rect area);
  /// The state hash of the tiles, loaded or not. One that a joiner has not received adds nothing.
  std::uint64_t hash_by_reading(Range tiles);

  // These change the store, so call them inside `transact`.

  /// A tile that is not known stays unloaded.
  Status load(TileCoord tile);
  /// Loads a tile that was read from the source earlier, unless the source may have changed since.
  Status load(TileCoord tile, const Tile& content);
  /// For a world that has no source. The content must be `normalised`.
  void create(TileCoord tile, const Tile& content) { mark_loaded(tile, content, true); }
  /// Edited tiles that may not be written stay in memory.
  Status unload_except(std::span<const Range> kept, bool may_write);
  Status write_unsaved();
  /// From now on, a tile that the store was never given is unknown rather than empty. It has no source.
  void forget_assumed_tiles();
  /// Replaces a tile, also one that is unknown or that the source finds damaged. The content must be
  /// `normalised`.
  void overwrite(TileCoord tile, const Tile& content);
  /// Loads a tile that is about to be replaced. Returns false if its content is unknown or damaged.
  bool load_to_replace(TileCoord tile);
  /// The content must be `normalised`, and differ from the old only in `changed`. The tile must be loaded.
  void replace(TileCoord tile, const Tile& content, Range changed);
  Status restore(const Snapshot& snapshot);

  /// Lets `change(square, planes)` alter a loaded tile and return what it altered.
  template <class Change>
  Range change_tile(TileCoord tile, const Change& change) {
    TilePlanes planes = TileData::unpack(*find(tile), layout_.tile_size());
    const Range changed = change(layout_.square_of(tile), planes) & layout_.samples();
    if (changed.is_empty()) return {};
    replace(tile, std::move(planes), changed);
    return changed;
  }

  // A tile that nothing else refers to can be changed without a copy. No transaction can undo that, so these
  // are called outside one, and the change must not throw.

  /// Null unless the tile can be changed in place.
  const TilePlanes* unshared_planes(TileCoord tile);
  /// As `change_tile`, for each of the tiles. It allocates nothing.
  template <class Change>
  Range change_in_place(TouchedTiles tiles, const Change& change) {
    assert(!is_in_transaction_);
    Range all;
    for (auto& [tile, touch] : tiles) {
      TileSlot& slot = *slots_.unshared(tile);
      const Range changed = change(layout_.square_of(tile), *TileData::unshared_planes(slot.content));
      touch = {changed, changed};
      if (!changed.is_empty()) finish_in_place(tile, slot, changed);
      all = all | changed;
    }
    std::erase_if(tiles, [](const auto& tile) { return tile.second.redrawn.is_empty(); });
    merge_touched(touched_, tiles);
    return all;
  }

  /// Null unless the tile is in the world and loaded. Valid until the store next changes.
  const Tile* find(TileCoord tile) const;
  Snapshot snapshot() { return history_.take(); }
  /// The tiles changed since the snapshot, as they were then.
  Result<TilesByCoord> changed_since(const Snapshot& snapshot) const;
  /// The tiles as they are now, which later changes leave alone.
  SparseGrid<TileSlot> freeze() { return slots_.fork(); }
  bool has_touched() const { return !touched_.empty(); }
  /// Moves what has been touched since the last call into `all`.
  void hand_over_touched(TouchedTiles& all) { merge_touched(all, touched_); }
  bool are_loaded(Range tiles) const;
  std::uint64_t hash_of_loaded(Range tiles) const;
  /// Nothing unless all are loaded.
  std::optional<std::uint64_t> hash(Range tiles) const;

 private:
  /// Puts the store back when it ends, unless it was kept. Neither way allocates.
  class Transaction {
   public:
    explicit Transaction(SampleStore& store);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void keep() { is_kept_ = true; }

   private:
    SampleStore& store_;
    SparseGrid<TileSlot> old_slots_;
    TouchedTiles old_touched_;
    bool was_partial_;
    bool had_colours_;
    std::shared_ptr<const std::vector<TileCoord>> old_waiting_;
    bool is_kept_ = false;
  };

  void replace(TileCoord tile, TilePlanes planes, Range changed);
  void finish_in_place(TileCoord tile, TileSlot& slot, Range changed);
  void mark_loaded(TileCoord tile, const Tile& content, bool is_unsaved);
  void set(TileCoord tile, TileSlot slot);
  void note_waiting(TileCoord tile, bool is_waiting);
  Status save(TileCoord tile);
  void unload(TileCoord tile);
  bool is_known(const TileSlot& slot) const { return !is_partial_ || slot.is_loaded || slot.is_unsaved; }
  template <class Test>
  std::vector<TileCoord> tiles_where(const Test& test) const;

  const Layout& layout_;
  TileSource* source_ = nullptr;
  TileSink* sink_ = nullptr;
  /// Whether tiles that it was never given are unknown.
  bool is_partial_ = false;
  bool has_colours_ = false;
  /// Null if there have been none. It is replaced whole, so that a transaction can put it back.
  std::shared_ptr<const std::vector<TileCoord>> waiting_;
  std::uint64_t arrivals_ = 0;
  SparseGrid<TileSlot> slots_;
  History history_;
  TouchedTiles touched_;

  bool is_in_transaction_ = false;
  /// The tiles that this transaction has replaced, as they were, if a snapshot needs them.
  TilesByCoord replaced_;
};

/// What tiles that all have this content add to a state hash.
std::uint64_t hash_of(Range tiles, const Tile& content);

/// Packs a tile, with what lies beyond the world's bounds made equal to its first sample, and blank in its
/// layers.
Tile normalised(const Layout& layout, TileCoord tile, TilePlanes planes);
/// The same for a tile from outside, whose size may be wrong.
Result<Tile> normalised(const Layout& layout, TileCoord tile, const Tile& content);

}  // namespace isohull::detail
