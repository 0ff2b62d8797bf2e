// The calls of a World that change its samples. Each succeeds whole, or changes nothing.
#include "debris/links.hpp"
#include "edit/colouring.hpp"
#include "edit/painting.hpp"
#include "world/change_tiles.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

namespace {

/// What hard ground does at a tile's border depends on the tile beyond, as that was before the edit.
Rect carve_hard_ground(const Layout& layout, SampleStore& samples, const Edit& edit, EditReport& report) {
  const Coverage coverage(edit.brush);
  const Range tiles = layout.tiles_of(coverage.reach().grown(1, 1));
  require(check_tile_count(tiles));
  tiles.for_each_tile([&](TileCoord tile) {
    if (coverage.may_touch(layout.square_of(tile).grown(1, 1))) require(samples.load(tile));
  });
  const SparseGrid<TileSlot> before = samples.freeze();
  const Painter painter(layout, edit, [&](std::int64_t x, std::int64_t y) -> SampleState {
    const TileCoord tile = layout.tile_at(x, y);
    const Tile* content = before[tile].loaded();
    if (content == nullptr) return {layout.emptiest(), 0, {}};
    if (content->is_uniform()) return {content->sample(0, 0), content->material(0, 0), {}};
    const TilePlanes& planes = TileData::of(*content)->planes;
    const Range square = layout.square_of(tile);
    return state_at(planes, planes.index(x - square.left, y - square.top));
  });
  return change_tiles(
      layout, samples, coverage.reach(), [&](Range square) { return coverage.may_touch(square); },
      [&](Range square, TilePlanes& planes) { return painter.paint(square, planes, report); });
}

}  // namespace

/// The tiles that can be painted in place come last, when nothing can fail any more.
Result<EditReport> World::edit(const Edit& edit) {
  const Layout& layout = state_->layout;
  SampleStore& samples = state_->samples;
  EditReport report;
  Status status = guarded([&] {
    require(validate(edit));
    if (Hardness::matters_to(edit))
      return require(
          samples.transact([&] { report.changed = carve_hard_ground(layout, samples, edit, report); }));
    const Painter painter(layout, edit);
    const Coverage& coverage = painter.coverage();
    const auto paint = [&](Range square, TilePlanes& planes) {
      return painter.paint(square, planes, report);
    };
    if (edit.operation == Edit::Operation::fill) {
      return require(samples.transact([&] {
        LinkFinder links(layout, samples, state_->islets, LinkFinder::Cause::fill);
        const auto is_touched = [&](Range square) { return coverage.may_touch(square); };
        report.changed = change_tiles(layout, samples, coverage.reach(), is_touched, links.watching(paint));
        if (report.added > 0) links.mark_links(Range::of(report.changed));
      }));
    }
    const Range tiles = layout.tiles_of(coverage.reach());
    require(check_tile_count(tiles));
    TouchedTiles in_place;
    bool needs_copies = false;
    tiles.for_each_tile([&](TileCoord tile) {
      if (!coverage.may_touch(layout.square_of(tile))) return;
      const TilePlanes* planes = samples.unshared_planes(tile);
      if (planes != nullptr && !painter.needs_memory_for(*planes)) {
        in_place.emplace(tile, Touch());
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

Status World::write(int x, int y, const Field& samples, const Field& materials, const Colours& colours) {
  return state_->samples.transact([&] {
    require(check_bytes(samples, materials));
    require(check_colours(samples, colours));
    if (colours.rgba != nullptr) state_->samples.note_colours();
    const Range target = Range::of(Rect{x, y, samples.width(), samples.height()});
    const Layout& layout = state_->layout;
    require(check_tile_count(layout.tiles_of(target)));
    layout.tiles_of(target).for_each_tile([&](TileCoord tile) {
      const bool is_covered = target.contains(layout.square_of(tile) & layout.samples());
      if (is_covered && !state_->samples.load_to_replace(tile)) state_->samples.overwrite(tile, Tile());
    });
    change_tiles(layout, state_->samples, target, any_square, [&](Range square, TilePlanes& planes) {
      return paste_picture(layout, samples, materials, colours, target, square, planes);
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

}  // namespace isohull
