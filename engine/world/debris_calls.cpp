// The calls of a World that take ground out as debris, put it back, and keep the list of live pieces.
#include "bake/engine_state.hpp"
#include "debris/links.hpp"
#include "debris/loose_ground.hpp"
#include "debris/marking.hpp"
#include "debris/press.hpp"
#include "debris/severed.hpp"
#include "debris/weld.hpp"
#include "world/change_tiles.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

namespace {

void require_valid(const Layout& layout, std::span<const Rect> areas, const Anchors& anchors) {
  if (anchors.max_side < 1 || anchors.max_side > longest_island) {
    fail(ErrorCode::invalid_argument, "max_side must be from 1 to 16,384");
  }
  for (const Rect region : anchors.regions) require(check_size(region));
  for (const Rect area : areas) {
    require(check_size(area));
    require(check_tile_count(layout.tiles_of(Range::of(area))));
  }
}

/// It must be the last step of its transaction, which cannot undo the change to the live debris.
std::vector<Debris> take_out(Engine& engine, WorldState& world, std::span<const Island> islands) {
  std::vector<Debris> loose;
  const PieceKind kind{world.layout.options().shapes, world.samples.has_colours()};
  for (const Island& island : islands) {
    PieceTiles tiles = lift_island(engine, kind, world.layout, loaded_tiles(world.samples), island);
    loose.push_back(DebrisData::wrap(std::make_shared<const DebrisData>(engine, std::move(tiles))));
  }
  for (const Debris& debris : loose) erase_piece(world.layout, world.samples, DebrisData::of(debris).tiles());
  DebrisData::link(loose, world.link);
  world.debris->add(loose);
  return loose;
}

}  // namespace

Result<EditReport> World::stamp(const Debris& debris) {
  EditReport report;
  Status status = state_->samples.transact([&] {
    require(validate(debris.pose));
    require(check_level(state_->layout, debris));
    LinkFinder links(state_->layout, state_->samples, state_->islets, LinkFinder::Cause::stamp);
    const Pressing pressing(state_->layout, state_->samples, debris);
    const auto add_debris = [&](Range square, TilePlanes& planes) {
      return pressing.press(square, planes, report);
    };
    report.changed = change_tiles(state_->layout, state_->samples, reach_of(debris), any_square,
                                  links.watching(add_debris));
    if (!is_where_it_was_cut(debris)) {
      const int gap = longest_weld(state_->layout);
      const Range window = reach_of(debris).grown(gap, gap) & state_->layout.samples();
      state_->layout.tiles_of(window).for_each_tile([&](TileCoord tile) {
        require(state_->samples.load(tile));
        if (state_->samples.find(tile) != nullptr) links.remember(tile);
      });
      weld(state_->layout, pressing, window, state_->samples, report);
    }
    links.mark_links(Range::of(report.changed));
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
    require(EngineState::run(engine, [&](EngineState& state) {
      islands = state_->loose_ground.find_islands(*state.kernels, areas, anchors);
    }));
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
    const TilesByCoord earlier = require(samples.changed_since(before));
    SeveredGround ground;
    require(EngineState::run(engine, [&](EngineState& state) {
      ground = state_->loose_ground.find_severed(*state.kernels, earlier, anchors);
    }));
    severed = {take_out(engine, *state_, ground.islands), std::move(ground.too_large)};
  });
  if (!status) return status;
  state_->loose_ground.note_search();
  return severed;
}

bool World::has_undecided_ground() const { return state_->loose_ground.has_undecided_ground(); }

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
