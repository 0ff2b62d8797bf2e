#include "tiles/sample_store.hpp"

#include <string>

#include "geometry/digest.hpp"

namespace isohull::detail {
namespace {

/// Each column and row has an odd, random-looking weight. As differences, they sum over a range in one step.
std::uint64_t sum_of_weights(std::uint64_t axis, std::int64_t begin, std::int64_t end) {
  const auto at = [axis](std::int64_t index) { return digest(axis, std::as_bytes(std::span(&index, 1))); };
  return 2 * (at(end) - at(begin)) + static_cast<std::uint64_t>(end - begin);
}

bool is_among(TileCoord tile, std::span<const Range> ranges) {
  return std::ranges::any_of(ranges, [&](const Range& range) { return range.contains(Range::of(tile)); });
}

Status about(TileCoord tile, const Status& failure) {
  return {failure.code(), "tile (" + std::to_string(tile.column) + ", " + std::to_string(tile.row) +
                              "): " + failure.message()};
}

}  // namespace

std::uint64_t hash_of(Range tiles, const Tile& content) {
  return TileData::digest_of(content) * sum_of_weights(1, tiles.left, tiles.right) *
         sum_of_weights(2, tiles.top, tiles.bottom);
}

Tile normalised(const Layout& layout, TileCoord tile, TilePlanes planes) {
  const Range inside = layout.square_of(tile) & layout.samples();
  for (std::int64_t y = inside.width() < planes.size ? 0 : inside.height(); y < planes.size; ++y) {
    const std::int64_t first = y < inside.height() ? inside.width() : 0;
    planes.layers.clear(planes.index(first, y), static_cast<std::size_t>(planes.size - first));
    for (std::int64_t x = first; x < planes.size; ++x) {
      planes.samples[planes.index(x, y)] = planes.samples[0];
      planes.set_material(planes.index(x, y), planes.material_at(0));
    }
  }
  return TileData::pack(std::move(planes));
}

Result<Tile> normalised(const Layout& layout, TileCoord tile, const Tile& content) {
  if (!layout.tiles().contains(Range::of(tile)))
    return about(tile, {ErrorCode::invalid_argument, "it is outside the world"});
  if (content.is_uniform()) return content;
  if (content.size() != layout.tile_size()) {
    return about(tile, {ErrorCode::invalid_argument, "its size is " + std::to_string(content.size()) +
                                                         ", and the world's tiles have " +
                                                         std::to_string(layout.tile_size())});
  }
  if (layout.samples().contains(layout.square_of(tile))) return content;
  return normalised(layout, tile, TileData::unpack(content, layout.tile_size()));
}

bool TileSlot::operator==(const TileSlot& other) const {
  return is_loaded == other.is_loaded && is_unsaved == other.is_unsaved && was_saved == other.was_saved &&
         is_edited == other.is_edited && content.is_uniform() && other.content.is_uniform() &&
         content.sample(0, 0) == other.content.sample(0, 0) &&
         content.material(0, 0) == other.content.material(0, 0);
}

void merge_touched(TouchedTiles& earlier, TouchedTiles& later) {
  earlier.merge(later);
  for (const auto& [tile, touch] : later) {
    Touch& all = earlier.find(tile)->second;
    all =
        touch.redrawn.is_empty() ? touch : Touch{all.redrawn | touch.redrawn, all.reshaped | touch.reshaped};
  }
  later.clear();
}

Range area_to_redraw(const Layout& layout, TileCoord tile, const Tile& content, const Touch& touch) {
  const Range square = layout.square_of(tile);
  // What lies beyond the world's edge follows the tile's first sample.
  const bool edge_changed =
      !layout.samples().contains(square) && touch.reshaped.contains(Range::at(square.left, square.top));
  const Range near = (edge_changed ? square : touch.reshaped.grown(1, 1)) & square & layout.samples();
  Range area = touch.redrawn;
  for (std::int64_t y = near.top; y < near.bottom; ++y) {
    for (std::int64_t x = near.left; x < near.right; ++x) {
      if (area.contains(Range::at(x, y))) {
        x = area.right - 1;
        continue;
      }
      const int sample = content.sample(static_cast<int>(x - square.left), static_cast<int>(y - square.top));
      if (sample != 0 && sample != UINT8_MAX) area = area | Range::at(x, y);
    }
  }
  return area;
}

SampleStore::Transaction::Transaction(SampleStore& store)
    : store_(store),
      old_slots_(store.slots_.fork()),
      old_touched_(std::exchange(store.touched_, {})),
      was_partial_(store.is_partial_),
      had_colours_(store.has_colours_),
      old_waiting_(store.waiting_) {
  assert(!store.is_in_transaction_);
  store.is_in_transaction_ = true;
}

SampleStore::Transaction::~Transaction() {
  if (is_kept_) {
    merge_touched(old_touched_, store_.touched_);
    store_.history_.remember(store_.replaced_);
  } else {
    store_.slots_ = std::move(old_slots_);
    store_.is_partial_ = was_partial_;
    store_.has_colours_ = had_colours_;
    store_.waiting_ = std::move(old_waiting_);
  }
  store_.touched_ = std::move(old_touched_);
  store_.replaced_.clear();
  store_.is_in_transaction_ = false;
}

void SampleStore::connect(TileSource& source, TileSink* sink) {
  assert(source_ == nullptr && knows(layout_.tiles()));
  source_ = &source;
  sink_ = sink;
  is_partial_ = false;
  has_colours_ |= source.has_colours();
}

bool SampleStore::knows(Range tiles) const {
  bool knows_all = true;
  if (is_partial_) slots_.visit(tiles, [&](Range, const TileSlot& slot) { knows_all &= is_known(slot); });
  return knows_all;
}

const Tile* SampleStore::find(TileCoord tile) const {
  return layout_.tiles().contains(Range::of(tile)) ? slots_[tile].loaded() : nullptr;
}

void SampleStore::set(TileCoord tile, TileSlot slot) {
  assert(is_in_transaction_);
  has_colours_ |= slot.content.has_colours();
  note_waiting(tile, slot.is_loaded &&
                         has_marks(TileData::layers_of(slot.content).bytes(Layer::marks), waiting_marks));
  slots_.set(tile, std::move(slot));
}

void SampleStore::note_waiting(TileCoord tile, bool is_waiting) {
  const std::span old = waiting_tiles();
  if (std::ranges::binary_search(old, tile, RowByRow()) == is_waiting) return;
  std::vector<TileCoord> tiles(old.begin(), old.end());
  if (is_waiting) {
    tiles.insert(std::ranges::lower_bound(tiles, tile, RowByRow()), tile);
  } else {
    std::erase(tiles, tile);
  }
  waiting_ = std::make_shared<const std::vector<TileCoord>>(std::move(tiles));
}

void SampleStore::mark_loaded(TileCoord tile, const Tile& content, bool is_unsaved) {
  const Range all = layout_.square_of(tile) & layout_.samples();
  touched_[tile] = {all, all};
  ++arrivals_;
  set(tile, {content, true, is_unsaved, slots_[tile].was_saved, slots_[tile].is_edited});
}

Result<Tile> SampleStore::peek(TileCoord tile) {
  const TileSlot& slot = slots_[tile];
  if (slot.is_loaded || slot.is_unsaved) return slot.content;
  if (is_partial_) return about(tile, {ErrorCode::invalid_argument, "the world has not received it"});
  if (source_ == nullptr) return Tile(layout_.emptiest());
  const Result<Tile> read = source_->read(tile);
  if (!read) return about(tile, read.status());
  return normalised(layout_, tile, *read);
}

std::vector<TileCoord> SampleStore::own_tiles(Rect area) {
  const Range wanted = layout_.tiles_of(Range::of(area));
  std::vector<TileCoord> tiles =
      tiles_where([](const TileSlot& slot) { return slot.is_unsaved || slot.was_saved; });
  if (source_ != nullptr) std::ranges::copy(require(source_->stored_tiles(area)), std::back_inserter(tiles));
  std::erase_if(tiles, [&](TileCoord tile) { return !wanted.contains(Range::of(tile)); });
  put_in_order(tiles);
  return tiles;
}

std::uint64_t SampleStore::hash_by_reading(Range tiles) {
  std::uint64_t sum = 0;
  tiles.for_each_tile([&](TileCoord tile) {
    if (is_known(slots_[tile])) sum += hash_of(Range::of(tile), require(peek(tile)));
  });
  return sum;
}

Status SampleStore::load(TileCoord tile) {
  const TileSlot& slot = slots_[tile];
  if (slot.is_loaded || !is_known(slot)) return {};
  const Result<Tile> content = peek(tile);
  if (content) mark_loaded(tile, *content, slot.is_unsaved);
  return content.status();
}

Status SampleStore::load(TileCoord tile, const Tile& content) {
  const Result<Tile> checked = normalised(layout_, tile, content);
  if (!checked) return checked.status();
  const TileSlot& slot = slots_[tile];
  if (slot.is_loaded || slot.is_unsaved || slot.was_saved) return load(tile);
  mark_loaded(tile, *checked, false);
  return {};
}

template <class Test>
std::vector<TileCoord> SampleStore::tiles_where(const Test& test) const {
  std::vector<TileCoord> tiles;
  slots_.visit(layout_.tiles(), [&](Range range, const TileSlot& slot) {
    if (test(slot)) range.for_each_tile([&](TileCoord tile) { tiles.push_back(tile); });
  });
  return tiles;
}

Status SampleStore::save(TileCoord tile) {
  const TileSlot slot = slots_[tile];
  if (const Status status = sink_->write(tile, slot.content); !status) return about(tile, status);
  set(tile, {slot.is_loaded ? slot.content : Tile(), slot.is_loaded, false, true, slot.is_edited});
  return {};
}

Status SampleStore::write_unsaved() {
  for (const TileCoord tile : tiles_where([](const TileSlot& slot) { return slot.is_unsaved; })) {
    if (Status status = save(tile); !status) return status;
  }
  return {};
}

bool SampleStore::has_unsaved_outside(std::span<const Range> kept) const {
  return std::ranges::any_of(
      tiles_where([](const TileSlot& slot) { return slot.is_loaded && slot.is_unsaved; }),
      [&](TileCoord tile) { return !is_among(tile, kept); });
}

void SampleStore::unload(TileCoord tile) {
  TileSlot slot = slots_[tile];
  touched_[tile] = {};
  slot.is_loaded = false;
  if (!slot.is_unsaved) slot.content = Tile();
  set(tile, std::move(slot));
}

Status SampleStore::unload_except(std::span<const Range> kept, bool may_write) {
  Status first_failure;
  for (const TileCoord tile : tiles_where([](const TileSlot& slot) { return slot.is_loaded; })) {
    if (is_among(tile, kept)) continue;
    unload(tile);
    if (slots_[tile].is_unsaved && sink_ != nullptr && may_write && first_failure) first_failure = save(tile);
  }
  return first_failure;
}

void SampleStore::forget_assumed_tiles() {
  assert(source_ == nullptr);
  is_partial_ = true;
  for (const TileCoord tile :
       tiles_where([](const TileSlot& slot) { return slot.is_loaded && !slot.is_unsaved; }))
    unload(tile);
}

bool SampleStore::load_to_replace(TileCoord tile) {
  const Status status = load(tile);
  if (status.code() != ErrorCode::corrupt) require(status);
  return slots_[tile].is_loaded;
}

void SampleStore::overwrite(TileCoord tile, const Tile& content) {
  const bool had_content = load_to_replace(tile);
  ++arrivals_;
  if (had_content) {
    replace(tile, content, layout_.square_of(tile));
  } else {
    mark_loaded(tile, content, true);
  }
  // Without a source, only this mark tells empty ground that was given from ground that was assumed.
  if (!had_content || (source_ == nullptr && !slots_[tile].is_unsaved))
    set(tile, {content, true, true, slots_[tile].was_saved, true});
}

void SampleStore::replace(TileCoord tile, const Tile& content, Range changed) {
  const TileSlot slot = slots_[tile];
  if (TileData::are_equal(slot.content, content)) return;
  if (history_.has_snapshots()) replaced_.emplace(tile, slot.content);
  changed = changed & layout_.samples();
  if (!changed.is_empty()) {
    Touch& touch = touched_[tile];
    touch.redrawn = touch.redrawn | changed;
    const bool has_layers =
        !TileData::layers_of(content).is_empty() || !TileData::layers_of(slot.content).is_empty();
    if (!has_layers || !TileData::have_equal_ground(slot.content, content))
      touch.reshaped = touch.reshaped | changed;
  }
  set(tile, {content, true, true, slot.was_saved, true});
}

void SampleStore::replace(TileCoord tile, TilePlanes planes, Range changed) {
  replace(tile, normalised(layout_, tile, std::move(planes)), changed);
}

/// A tile at the world's edge is left out, because what lies beyond that follows its first sample.
const TilePlanes* SampleStore::unshared_planes(TileCoord tile) {
  if (history_.has_snapshots() || !layout_.samples().contains(layout_.square_of(tile))) return nullptr;
  TileSlot* slot = slots_.unshared(tile);
  return slot != nullptr && slot->is_loaded ? TileData::unshared_planes(slot->content) : nullptr;
}

void SampleStore::finish_in_place(TileCoord tile, TileSlot& slot, Range changed) {
  TileData::repack(slot.content, changed.left == layout_.square_of(tile).left);
  slot.is_unsaved = true;
  slot.is_edited = true;
  if (slot.content.is_uniform()) slots_.set(tile, slot);  // It may now join its neighbours.
}

Result<TilesByCoord> SampleStore::changed_since(const Snapshot& snapshot) const {
  std::optional<TilesByCoord> tiles = history_.changed_since(snapshot);
  if (!tiles) return Status(ErrorCode::invalid_argument, "the snapshot was not taken of this world");
  return *std::move(tiles);
}

/// Tiles that were unloaded since are loaded again, so that later snapshots can remember them.
Status SampleStore::restore(const Snapshot& snapshot) {
  const Result<TilesByCoord> tiles = changed_since(snapshot);
  if (!tiles) return tiles.status();
  ++arrivals_;
  for (const auto& [tile, content] : *tiles) {
    if (Status status = load(tile); !status) return status;
  }
  for (const auto& [tile, content] : *tiles) replace(tile, content, layout_.square_of(tile));
  return {};
}

bool SampleStore::are_loaded(Range tiles) const {
  bool are_all = true;
  slots_.visit(tiles, [&](Range, const TileSlot& slot) { are_all &= slot.is_loaded; });
  return are_all;
}

std::uint64_t SampleStore::hash_of_loaded(Range tiles) const {
  return slots_.hash(tiles, [](Range range, const TileSlot& slot) {
    return slot.is_loaded ? hash_of(range, slot.content) : 0;
  });
}

std::optional<std::uint64_t> SampleStore::hash(Range tiles) const {
  return are_loaded(tiles) ? std::optional(hash_of_loaded(tiles)) : std::nullopt;
}

}  // namespace isohull::detail
