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
  for (std::int64_t y = 0; y < planes.size; ++y) {
    for (std::int64_t x = y < inside.height() ? inside.width() : 0; x < planes.size; ++x) {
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
         content.is_uniform() && other.content.is_uniform() &&
         content.sample(0, 0) == other.content.sample(0, 0) &&
         content.material(0, 0) == other.content.material(0, 0);
}

void merge_touched(TouchedTiles& earlier, TouchedTiles& later) {
  earlier.merge(later);
  for (const auto& [tile, changed] : later) {
    Range& all = earlier.find(tile)->second;
    all = changed.is_empty() ? changed : all | changed;
  }
  later.clear();
}

SampleStore::Transaction::Transaction(SampleStore& store)
    : store_(store),
      old_slots_(store.slots_.fork()),
      old_touched_(std::exchange(store.touched_, {})),
      old_hash_(store.hash_) {
  assert(!store.is_in_transaction_);
  store.is_in_transaction_ = true;
}

SampleStore::Transaction::~Transaction() {
  if (is_kept_) {
    merge_touched(old_touched_, store_.touched_);
    store_.history_.remember(store_.replaced_);
  } else {
    store_.slots_ = std::move(old_slots_);
    store_.hash_ = old_hash_;
  }
  store_.touched_ = std::move(old_touched_);
  store_.replaced_.clear();
  store_.is_in_transaction_ = false;
}

Status SampleStore::attach(TileSource& source, TileSink& sink) {
  if (source_ != nullptr) return {ErrorCode::invalid_argument, "the world has a source already"};
  source_ = &source;
  sink_ = &sink;
  return {};
}

const Tile* SampleStore::find(TileCoord tile) const {
  return layout_.tiles().contains(Range::of(tile)) ? slots_[tile].loaded() : nullptr;
}

void SampleStore::set(TileCoord tile, TileSlot slot) {
  assert(is_in_transaction_);
  slots_.set(tile, std::move(slot));
}

void SampleStore::mark_loaded(TileCoord tile, const Tile& content, bool is_unsaved) {
  hash_ += hash_of(Range::of(tile), content);
  touched_[tile] = layout_.square_of(tile) & layout_.samples();
  set(tile, {content, true, is_unsaved, slots_[tile].was_saved});
}

Result<Tile> SampleStore::peek(TileCoord tile) {
  const TileSlot& slot = slots_[tile];
  if (slot.is_loaded || slot.is_unsaved) return slot.content;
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

Status SampleStore::load(TileCoord tile) {
  const TileSlot& slot = slots_[tile];
  if (slot.is_loaded) return {};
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
  set(tile, {slot.is_loaded ? slot.content : Tile(), slot.is_loaded, false, true});
  return {};
}

Status SampleStore::save() {
  if (sink_ == nullptr) return {ErrorCode::invalid_argument, "the world has no sink to save to"};
  for (const TileCoord tile : tiles_where([](const TileSlot& slot) { return slot.is_unsaved; })) {
    if (Status status = save(tile); !status) return status;
  }
  return sink_->flush();
}

Status SampleStore::unload_except(std::span<const Range> kept) {
  Status first_failure;
  for (const TileCoord tile : tiles_where([](const TileSlot& slot) { return slot.is_loaded; })) {
    if (std::ranges::any_of(kept, [&](const Range& range) { return range.contains(Range::of(tile)); }))
      continue;
    const TileSlot slot = slots_[tile];
    hash_ -= hash_of(Range::of(tile), slot.content);
    touched_[tile] = {};
    set(tile, {slot.is_unsaved ? slot.content : Tile(), false, slot.is_unsaved, slot.was_saved});
    if (slot.is_unsaved && sink_ != nullptr && first_failure) first_failure = save(tile);
  }
  return first_failure;
}

void SampleStore::replace(TileCoord tile, const Tile& content, Range changed) {
  const TileSlot slot = slots_[tile];
  if (TileData::digest_of(slot.content) == TileData::digest_of(content)) return;
  if (history_.has_snapshots()) replaced_.emplace(tile, slot.content);
  Range& touched = touched_[tile];
  touched = touched | (changed & layout_.samples());
  set(tile, {content, true, true, slot.was_saved});
  hash_ += hash_of(Range::of(tile), content) - hash_of(Range::of(tile), slot.content);
}

void SampleStore::replace(TileCoord tile, TilePlanes planes, Range changed) {
  replace(tile, normalised(layout_, tile, std::move(planes)), changed);
}

Result<TileMap> SampleStore::changed_since(const Snapshot& snapshot) const {
  std::optional<TileMap> tiles = history_.changed_since(snapshot);
  if (!tiles) return Status(ErrorCode::invalid_argument, "the snapshot was not taken of this world");
  return *std::move(tiles);
}

/// Tiles that were unloaded since are loaded again, so that later snapshots can remember them.
Status SampleStore::restore(const Snapshot& snapshot) {
  const Result<TileMap> tiles = changed_since(snapshot);
  if (!tiles) return tiles.status();
  for (const auto& [tile, content] : *tiles) {
    if (Status status = load(tile); !status) return status;
  }
  for (const auto& [tile, content] : *tiles) replace(tile, content, layout_.square_of(tile));
  return {};
}

std::optional<std::uint64_t> SampleStore::hash(Range tiles) const {
  std::uint64_t sum = 0;
  bool is_loaded = true;
  slots_.visit(tiles, [&](Range range, const TileSlot& slot) {
    is_loaded &= slot.is_loaded;
    sum += hash_of(range, slot.content);
  });
  return is_loaded ? std::optional(sum) : std::nullopt;
}

}  // namespace isohull::detail
