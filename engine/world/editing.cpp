// The calls of a World that change its samples. Each succeeds whole, or changes nothing.
#include "bake/engine_state.hpp"
#include "debris/loose_ground.hpp"
#include "debris/press.hpp"
#include "debris/severed.hpp"
#include "debris/weld.hpp"
#include "edit/painting.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

namespace {

bool any_square(Range) { return true; }

/// Loads the tiles in `area` that pass `is_touched(square)`, and lets `change(square, planes)` alter each.
template <class IsTouched, class Change>
Rect change_tiles(const Layout& layout, SampleStore& samples, Range area, const IsTouched& is_touched,
                  const Change& change) {
  require(check_tile_count(layout.tiles_of(area)));
  Range all;
  layout.tiles_of(area).for_each_tile([&](TileCoord tile) {
    if (!is_touched(layout.square_of(tile))) return;
    require(samples.load(tile));
    if (samples.find(tile) != nullptr) all = all | samples.change_tile(tile, change);
  });
  return all.to_rect();
}

void require_valid(const Layout& layout, std::span<const Rect> areas, const Anchors& anchors) {
  if (anchors.max_side < 1 || anchors.max_side > longest_island) {
    fail(ErrorCode::invalid_argument, "max_side must be from 1 to 16,384");
  }
  for (const Rect area : areas) {
    require(check_size(area));
    require(check_tile_count(layout.tiles_of(Range::of(area))));
  }
}

/// It must be the last step of its transaction, which cannot undo the change to the live debris.
std::vector<Debris> take_out(Engine& engine, WorldState& world, std::span<const Island> islands) {
  std::vector<Debris> loose;
  for (const Island& island : islands) {
    Patch patch = copy_island(world.layout, world.samples, island);
    loose.push_back(DebrisData::wrap(DebrisData::bake(engine, world.layout, std::move(patch))));
  }
  for (const Debris& debris : loose) erase_patch(world.layout, world.samples, DebrisData::of(debris).patch);
  DebrisData::link(loose, world.link);
  world.debris->add(loose);
  return loose;
}

}  // namespace

/// The tiles that can be painted in place come last, when nothing can fail any more.
Result<EditReport> World::edit(const Edit& edit) {
  const Layout& layout = state_->layout;
  SampleStore& samples = state_->samples;
  EditReport report;
  Status status = guarded([&] {
    require(validate(edit));
    const Painter painter(layout, edit);
    const Coverage& coverage = painter.coverage();
    const auto paint = [&](Range square, TilePlanes& planes) {
      return painter.paint(square, planes, report);
    };
    const Range tiles = layout.tiles_of(coverage.reach());
    require(check_tile_count(tiles));
    TouchedTiles in_place;
    bool needs_copies = false;
    tiles.for_each_tile([&](TileCoord tile) {
      if (!coverage.may_touch(layout.square_of(tile))) return;
      const TilePlanes* planes = samples.unshared_planes(tile);
      if (planes != nullptr && !painter.needs_memory_for(*planes)) {
        in_place.emplace(tile, Range());
      } else {
        needs_copies = true;
      }
    });
    const auto is_copied = [&](Range square) {
      return coverage.may_touch(square) && !in_place.contains(layout.tile_at(square.left, square.top));
    };
    if (needs_copies) {
      require(samples.transact(
          [&] { report.changed = change_tiles(layout, samples, coverage.reach(), is_copied, paint); }));
    }
    const Range changed = samples.change_in_place(std::move(in_place), paint);
    if (!changed.is_empty()) report.changed = (Range::of(report.changed) | changed).to_rect();
  });
  if (!status) return status;
  return report;
}

Status World::write(int x, int y, const Field& samples, const Field& materials) {
  return state_->samples.transact([&] {
    require(check_bytes(samples, materials));
    const Range target = Range::of(Rect{x, y, samples.width(), samples.height()});
    const Layout& layout = state_->layout;
    require(check_tile_count(layout.tiles_of(target)));
    layout.tiles_of(target).for_each_tile([&](TileCoord tile) {
      const bool is_covered = target.contains(layout.square_of(tile) & layout.samples());
      if (is_covered && !state_->samples.load_to_replace(tile)) state_->samples.overwrite(tile, Tile());
    });
    change_tiles(layout, state_->samples, target, any_square, [&](Range square, TilePlanes& planes) {
      return paste(samples, materials, target, square, planes);
    });
  });
}

Status World::set_tile(TileCoord tile, const Tile& content) {
  const PlacedTile placed{tile, content};
  return set_tiles({&placed, 1});
}

Status World::set_tiles(std::span<const PlacedTile> tiles) {
  return state_->samples.transact([&] {
    for (const auto& [tile, content] : tiles)
      state_->samples.overwrite(tile, require(normalised(state_->layout, tile, content)));
  });
}

Result<EditReport> World::stamp(const Debris& debris) {
  EditReport report;
  Status status = state_->samples.transact([&] {
    require(validate(debris.pose));
    require(check_level(state_->layout, debris));
    const auto add_debris = [&](Range square, TilePlanes& planes) {
      return press(state_->layout, debris, square, planes, report);
    };
    report.changed = change_tiles(state_->layout, state_->samples, reach_of(debris), any_square, add_debris);
    if (!is_where_it_was_cut(debris)) {
      const int gap = longest_weld(state_->layout);
      const Range window = reach_of(debris).grown(gap, gap) & state_->layout.samples();
      state_->layout.tiles_of(window).for_each_tile(
          [&](TileCoord tile) { require(state_->samples.load(tile)); });
      weld(state_->layout, debris, window, state_->samples, report);
    }
    state_->debris->remove(debris);
  });
  if (!status) return status;
  return report;
}

Result<std::vector<Debris>> World::cut_islands(Engine& engine, std::span<const Rect> areas,
                                               const Anchors& anchors) {
  const Layout& layout = state_->layout;
  SampleStore& samples = state_->samples;
  std::vector<Debris> loose;
  Status status = samples.transact([&] {
    require_valid(layout, areas, anchors);
    std::vector<Island> islands;
    require(EngineState::run(
        engine, [&](EngineState& state) { islands = state_->islands.find(*state.kernels, areas, anchors); }));
    loose = take_out(engine, *state_, islands);
  });
  if (!status) return status;
  return loose;
}

Result<Severed> World::cut_severed(Engine& engine, const Snapshot& before, const Anchors& anchors) {
  const Layout& layout = state_->layout;
  SampleStore& samples = state_->samples;
  Severed severed;
  Status status = samples.transact([&] {
    require_valid(layout, {}, anchors);
    const TileMap earlier = require(samples.changed_since(before));
    SeveredGround ground;
    require(EngineState::run(engine, [&](EngineState& state) {
      ground = find_severed(*state.kernels, layout, samples, earlier, anchors, state_->islands,
                            state_->earlier_islands);
    }));
    severed = {take_out(engine, *state_, ground.islands), std::move(ground.too_large)};
  });
  if (!status) return status;
  return severed;
}

Snapshot World::snapshot() {
  Snapshot snapshot = state_->samples.snapshot();
  snapshot.debris_mark_ = state_->debris->mark();
  return snapshot;
}

Status World::restore(const Snapshot& snapshot) {
  return state_->samples.transact([&] {
    require(state_->samples.restore(snapshot));
    state_->debris->restore(snapshot.debris_mark_);
  });
}

Result<std::vector<Debris>> World::debris(Engine& engine) const {
  return guarded([&] {
    state_->debris->name_all();
    wire::Allowance allowance = wire::Allowance::unlimited();
    std::vector<Debris> pieces = wire::bake_debris(engine, state_->layout, state_->debris->list(), allowance);
    DebrisData::link(pieces, state_->link);
    return pieces;
  });
}

std::size_t World::debris_count() const { return state_->debris->size(); }

bool World::discard(const Debris& debris) { return state_->debris->remove(debris); }

Status World::set_debris(std::span<const Debris> debris) {
  return guarded([&] {
    for (const Debris& piece : debris) require(check_level(state_->layout, piece));
    state_->debris->replace_all(debris);
  });
}

void World::track(Debris& debris) const { DebrisData::link({&debris, 1}, state_->link); }

}  // namespace isohull
