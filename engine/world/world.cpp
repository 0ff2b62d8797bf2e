#include "isohull/world.hpp"

#include <string>

#include "world/painting.hpp"
#include "world/queries.hpp"
#include "world/world_state.hpp"

namespace isohull {

Status check_tile_count(Range tiles) {
  constexpr std::int64_t most_tiles_a_call = 1 << 20;  // A square of 131,072 px at the usual tile size.
  if (tiles.count() <= most_tiles_a_call) return {};
  return {ErrorCode::too_large, "that covers " + std::to_string(tiles.count()) +
                                    " tiles, and one call may cover " + std::to_string(most_tiles_a_call)};
}

Status check_size(Rect area) {
  return area.width < 0 || area.height < 0
             ? Status(ErrorCode::invalid_argument, "the area has a negative size")
             : Status();
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<World> World::from_field(const Field& samples, const Options& shapes, const Field& materials) {
  if (Status status = require_bytes(samples, materials); !status) return status;
  const Result<Layout> layout = Layout::make({{0, 0, samples.width(), samples.height()}, shapes});
  if (!layout) return layout.status();
  auto state = std::make_unique<State>(*layout, nullptr, nullptr);
  layout->tiles().for_each_tile([&](TileCoord tile) {
    TilePlanes planes = TileData::unpack(Tile(), shapes.tile);
    paste(samples, materials, layout->samples(), layout->square_of(tile), planes);
    state->samples.create(tile, normalised(*layout, tile, std::move(planes)));
  });
  return World(std::move(state));
}

Result<World> World::from_source(const WorldOptions& options, TileSource& source, TileSink* sink) {
  const Result<Layout> layout = Layout::make(options);
  if (!layout) return layout.status();
  return World(std::make_unique<State>(*layout, &source, sink));
}

Result<PreparedTile> PreparedTile::prepare(Engine& engine, const WorldOptions& options, TileSource& source,
                                           TileCoord tile) {
  const Result<Layout> layout = Layout::make(options);
  if (!layout) return layout.status();
  if (const Result<Tile> inside = normalised(*layout, tile, Tile()); !inside) return inside.status();
  TileInputs inputs;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    if (!layout->tiles().contains(Range::of(input_of(tile, input)))) continue;
    Result<Tile> content = source.read(input_of(tile, input));
    if (content) content = normalised(*layout, input_of(tile, input), *content);
    if (!content) return content.status();
    inputs[input] = *content;
  }
  PreparedTile prepared;
  prepared.tile_ = tile;
  prepared.content_ = inputs[0];
  const Status status = EngineState::run(
      engine, [&](EngineState& state) { prepared.shapes_ = bake_tile(state, *layout, tile, inputs); });
  if (!status) return status;
  return prepared;
}

const WorldOptions& World::options() const { return state_->layout.options(); }

Status World::load(Rect area) {
  const Range tiles = state_->layout.needed_for(state_->layout.tiles_of(Range::of(area)));
  Status status = check_size(area);
  if (status) status = check_tile_count(tiles);
  if (!status) return status;
  tiles.for_each_tile([&](TileCoord tile) {
    if (status) status = state_->samples.load(tile);
  });
  return status;
}

Status World::unload_except(std::span<const Rect> areas) {
  std::vector<Range> kept;
  for (const Rect area : areas) {
    if (Status status = check_size(area); !status) return status;
    kept.push_back(state_->layout.needed_for(state_->layout.tiles_of(Range::of(area))));
  }
  return state_->samples.unload_except(kept);
}

Status World::adopt(const PreparedTile& tile) {
  const bool is_new = state_->samples.find(tile.tile_) == nullptr;
  Status status = state_->samples.load(tile.tile_, tile.content_);
  if (status && is_new) state_->shapes.offer(tile.tile_, tile.shapes_);
  return status;
}

Status World::save() { return state_->samples.save(); }

Result<EditReport> World::edit(const Edit& edit) {
  if (Status status = validate(edit.brush); !status) return status;
  if (edit.operation > Edit::Operation::fill)
    return Status(ErrorCode::invalid_argument, "the edit has an unknown operation");
  const Painter painter(state_->layout, edit);
  EditReport report;
  const Result<Rect> changed = state_->change_tiles(
      painter.coverage().reach(), [&](Range square) { return painter.coverage().may_touch(square); },
      [&](Range square, TilePlanes& planes) { return painter.paint(square, planes, report); });
  if (!changed) return changed.status();
  report.changed = *changed;
  return report;
}

Status World::write(int x, int y, const Field& samples, const Field& materials) {
  if (Status status = require_bytes(samples, materials); !status) return status;
  const Range target = Range::of(Rect{x, y, samples.width(), samples.height()});
  return state_
      ->change_tiles(
          target, [](Range) { return true; },
          [&](Range square, TilePlanes& planes) { return paste(samples, materials, target, square, planes); })
      .status();
}

Status World::set_tile(TileCoord tile, const Tile& content) {
  const Result<Tile> checked = normalised(state_->layout, tile, content);
  Status status = checked ? state_->samples.load(tile) : checked.status();
  if (status) state_->samples.replace(tile, *checked, state_->layout.square_of(tile));
  return status;
}

Status World::commit(Engine& engine, Changes& changes, std::size_t max_tiles) {
  return EngineState::run(
      engine, [&](EngineState& state) { state_->shapes.commit(state, state_->samples, max_tiles, changes); });
}

Snapshot World::snapshot() { return state_->samples.snapshot(); }
Status World::restore(const Snapshot& snapshot) { return state_->samples.restore(snapshot); }

Status World::read(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> materials) const {
  return read_samples(state_->layout, state_->samples, area, samples, materials);
}

std::optional<Tile> World::tile(TileCoord tile) const {
  const Tile* content = state_->samples.find(tile);
  return content != nullptr ? std::optional(*content) : std::nullopt;
}

std::optional<Ground> World::ground_at(Point point) const {
  return find_ground(state_->layout, state_->samples, point);
}

std::optional<Point> World::nearest_empty(Point point, double max_distance) const {
  return find_nearest_empty(state_->layout, state_->samples, point, max_distance);
}

std::optional<std::uint64_t> World::state_hash(TileCoord tile) const {
  return state_->samples.hash(Range::of(tile));
}

std::optional<std::uint64_t> World::state_hash(Rect area) const {
  return state_->samples.hash(state_->layout.tiles_of(Range::of(area)));
}

std::uint64_t World::state_hash() const { return state_->samples.hash(); }

Changes World::shapes_in(Rect area) const {
  Changes changes;
  DropCount dropped;
  state_->shapes.list(state_->layout.tiles_of(Range::of(area)), changes, dropped);
  return changes;
}

Geometry World::geometry() const {
  auto storage = std::make_unique<GeometryStorage>();
  storage->reset(options().bounds.width, options().bounds.height, options().shapes);
  storage->area = options().bounds;
  Changes all;
  state_->shapes.list(state_->layout.tiles(), all, storage->dropped);
  const auto copy = [&](const auto& listed, auto& out) {
    Buffer<Vertex>& block = storage->blocks.emplace_back();
    for (const auto& each : listed) block.append(each.shape.points);
    const Vertex* points = block.data();
    for (const auto& each : listed) {
      out.push_back(each.shape);
      out.back().points = {std::exchange(points, points + each.shape.points.size()),
                           each.shape.points.size()};
    }
  };
  copy(all.polygons, storage->polygons);
  copy(all.chains, storage->chains);
  Geometry geometry;
  GeometryStorage::of(geometry) = std::move(storage);
  return geometry;
}

std::optional<RayHit> World::ray_cast(Point from, Point to) const {
  return cast_ray(state_->layout, state_->shapes, from, to);
}

}  // namespace isohull
