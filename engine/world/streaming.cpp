// The calls of a World that read its source and write to its sink.
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

/// A transaction that is kept even if `work` returns the failure of a source or a sink.
template <class Work>
Status keeping_progress(SampleStore& samples, const Work& work) {
  Status of_work;
  Status of_transaction = samples.transact([&] { of_work = work(); });
  return of_transaction ? of_work : of_transaction;
}

}  // namespace

void WorldState::connect(TileSource& source, TileSink* sink) {
  if (sink != nullptr) require(sink->check_fits(layout.options()));
  const std::vector<std::byte> list = require(source.read_debris());
  wire::Allowance allowance = wire::allowance_of_a_save();
  const std::vector<wire::PackedDebris> stored =
      wire::read_debris_list({wire::as_text<std::byte>(list), "the source's list of debris"}, allowance);

  const bool had_debris = debris->size() > 0;
  const std::shared_ptr<WorldLink> from_sink = sink != nullptr ? WorldLink::of(*sink) : nullptr;
  if (from_sink) from_sink->lead_to(debris);
  try {
    if (sink != nullptr && sink->stores_debris()) debris->keep_everything();
    debris->add_stored(stored);
  } catch (...) {
    if (from_sink) from_sink->lead_nowhere();
    throw;
  }
  if (!had_debris) written_debris = debris->version();
  samples.connect(source, sink);
}

Status WorldState::write_to_sink() {
  const LiveDebris::Version version = debris->version();
  TileSink* const sink = samples.sink();
  if (sink->stores_debris() && version != written_debris) {
    const std::string list = wire::write_debris_list(debris->list());
    if (Status status = sink->write_debris(std::as_bytes(std::span(list))); !status) return status;
  }
  Status status = samples.write_unsaved();
  if (status) written_debris = version;
  return status;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Status World::load(Rect area) {
  return keeping_progress(state_->samples, [&] {
    const Range tiles = state_->layout.needed_for(state_->layout.tiles_of(Range::of(area)));
    require(check_size(area));
    require(check_tile_count(tiles));
    Status status;
    tiles.for_each_tile([&](TileCoord tile) {
      if (status) status = state_->samples.load(tile);
    });
    return status;
  });
}

Status World::unload_except(std::span<const Rect> areas) {
  return keeping_progress(state_->samples, [&] {
    std::vector<Range> kept;
    for (const Rect area : areas) {
      require(check_size(area));
      kept.push_back(state_->layout.needed_for(state_->layout.tiles_of(Range::of(area))));
    }
    // Half of a cut or a stamp must not wait in the sink, where a flush would make it permanent.
    const bool has_ground_moved = state_->samples.sink() != nullptr &&
                                  state_->samples.sink()->stores_debris() &&
                                  state_->debris->version().members != state_->written_debris.members;
    Status status;
    if (has_ground_moved && state_->samples.has_unsaved_outside(kept)) status = state_->write_to_sink();
    const Status of_unloading = state_->samples.unload_except(kept, status.ok());
    return status ? of_unloading : status;
  });
}

Status World::adopt(const PreparedTile& tile) {
  return state_->samples.transact([&] {
    const bool is_new = state_->samples.find(tile.tile_) == nullptr;
    require(state_->samples.load(tile.tile_, tile.content_));
    if (is_new) state_->offered[tile.tile_] = {tile.recipe_, tile.shapes_};
  });
}

Status World::attach(TileSource& source, TileSink& sink) {
  return guarded([&] {
    if (state_->samples.has_source()) fail(ErrorCode::invalid_argument, "the world has a source already");
    if (!state_->samples.knows(state_->layout.tiles()))
      fail(ErrorCode::invalid_argument,
           "the world has received only part of its ground, so it cannot be saved");
    state_->connect(source, &sink);
  });
}

Status World::save() {
  if (state_->samples.sink() == nullptr)
    return {ErrorCode::invalid_argument, "the world has no sink to save to"};
  return keeping_progress(state_->samples, [&] {
    const Status status = state_->write_to_sink();
    return status ? state_->samples.sink()->flush() : status;
  });
}

Result<Tile> World::peek(TileCoord tile) {
  return guarded([&] {
    require(normalised(state_->layout, tile, Tile()));  // It must be inside the world.
    return require(state_->samples.peek(tile));
  });
}

Result<std::vector<TileCoord>> World::own_tiles(Rect area) {
  return guarded([&] {
    require(check_size(area));
    return state_->samples.own_tiles(area);
  });
}

}  // namespace isohull
