// The calls of a World that change its samples. Each is one transaction.
#include "bake/engine_state.hpp"
#include "debris/loose_ground.hpp"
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
    all = all | samples.change_tile(tile, change);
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

std::vector<Debris> take_out(Engine& engine, const Layout& layout, SampleStore& samples,
                             std::span<const Island> islands) {
  std::vector<Debris> loose;
  for (const Island& island : islands) {
    loose.push_back(require(DebrisData::make(engine, layout, copy_island(layout, samples, island))));
  }
  for (const Debris& debris : loose) erase_patch(layout, samples, DebrisData::of(debris).patch);
  return loose;
}

}  // namespace

Result<EditReport> World::edit(const Edit& edit) {
  EditReport report;
  Status status = state_->samples.transact([&] {
    require(validate(edit));
    const Painter painter(state_->layout, edit);
    const auto is_touched = [&](Range square) { return painter.coverage().may_touch(square); };
    const auto paint = [&](Range square, TilePlanes& planes) {
      return painter.paint(square, planes, report);
    };
    report.changed =
        change_tiles(state_->layout, state_->samples, painter.coverage().reach(), is_touched, paint);
  });
  if (!status) return status;
  return report;
}

Status World::write(int x, int y, const Field& samples, const Field& materials) {
  return state_->samples.transact([&] {
    require(check_bytes(samples, materials));
    const Range target = Range::of(Rect{x, y, samples.width(), samples.height()});
    change_tiles(state_->layout, state_->samples, target, any_square, [&](Range square, TilePlanes& planes) {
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
    for (const auto& [tile, content] : tiles) {
      const Tile checked = require(normalised(state_->layout, tile, content));
      require(state_->samples.load(tile));
      state_->samples.replace(tile, checked, state_->layout.square_of(tile));
    }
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
    if (is_where_it_was_cut(debris)) return;
    const int gap = longest_weld(state_->layout);
    const Range window = reach_of(debris).grown(gap, gap) & state_->layout.samples();
    state_->layout.tiles_of(window).for_each_tile(
        [&](TileCoord tile) { require(state_->samples.load(tile)); });
    weld(state_->layout, debris, window, state_->samples, report);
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
    loose = take_out(engine, layout, samples, islands);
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
    severed = {take_out(engine, layout, samples, ground.islands), std::move(ground.too_large)};
  });
  if (!status) return status;
  return severed;
}

Snapshot World::snapshot() { return state_->samples.snapshot(); }

Status World::restore(const Snapshot& snapshot) {
  return state_->samples.transact([&] { require(state_->samples.restore(snapshot)); });
}

}  // namespace isohull
