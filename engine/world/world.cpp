#include "isohull/world.hpp"

#include "bake/engine_state.hpp"
#include "edit/colouring.hpp"
#include "edit/painting.hpp"
#include "query/queries.hpp"
#include "query/room.hpp"
#include "shapes/copy_shapes.hpp"
#include "world/grown_ground.hpp"
#include "world/world_state.hpp"

namespace isohull {

using namespace detail;

WorldRef::WorldRef(const World& world) : address_(world.state_->address) {}

const World& WorldRef::operator*() const {
  const WorldAddress* address = address_.get();
  while (address->successor) address = address->successor.get();
  assert(address->world != nullptr);  // The world has been destroyed.
  return *address->world;
}

World::World(std::unique_ptr<WorldState> state) : Surface(&state->surface), state_(std::move(state)) {
  state_->address->world = this;
}

World::World(World&& other) noexcept : Surface(other), state_(std::move(other.state_)) {
  if (state_) state_->address->world = this;
}

World& World::operator=(World&& other) noexcept {
  if (this == &other) return *this;
  if (state_) *state_->address = {nullptr, other.state_ ? other.state_->address : nullptr};
  Surface::operator=(other);
  state_ = std::move(other.state_);
  if (state_) state_->address->world = this;
  return *this;
}

World::~World() {
  if (state_) state_->address->world = nullptr;
}

Result<World> World::from_field(const Field& samples, const Options& shapes, const Field& materials,
                                const Colours& colours) {
  return guarded([&] {
    require(check_bytes(samples, materials));
    require(check_colours(samples, colours));
    if (shapes.grow != 0) {
      const GrownGround grown(samples, shapes, materials, colours);
      return require(from_field(grown.samples(), grown.shapes(), grown.materials(), grown.colours()));
    }
    WorldOptions options{{0, 0, samples.width(), samples.height()}, shapes};
    if (!shapes.level) options.shapes.level = samples.level();
    const Layout layout = require(Layout::make(options));
    auto state = std::make_unique<WorldState>(layout);
    if (colours.rgba != nullptr) state->samples.note_colours();
    const auto create = [&](TileCoord tile) {
      TilePlanes planes = TileData::unpack(Tile(), shapes.tile);
      paste_picture(layout, samples, materials, colours, layout.samples(), layout.square_of(tile), planes);
      state->samples.create(tile, normalised(layout, tile, std::move(planes)));
    };
    require(state->samples.transact([&] { layout.tiles().for_each_tile(create); }));
    return World(std::move(state));
  });
}

Result<World> World::from_source(const WorldOptions& options, TileSource& source, TileSink* sink) {
  return guarded([&] {
    auto state = std::make_unique<WorldState>(
        require(Layout::make(showing_materials(options, source.has_materials()), source.named_materials())));
    state->connect(source, sink);
    return World(std::move(state));
  });
}

Result<World> World::blank(const WorldOptions& options) {
  return guarded([&] { return World(std::make_unique<WorldState>(require(Layout::make(options)))); });
}

Result<PreparedTile> PreparedTile::prepare(Engine& engine, const WorldOptions& options, TileSource& source,
                                           TileCoord tile) {
  return guarded([&] {
    const Layout layout = require(Layout::make(showing_materials(options, source.has_materials())));
    require(normalised(layout, tile, Tile()));  // It must be inside the world.
    const TileInputs inputs = gather_inputs(layout, tile, [&](TileCoord input) {
      return require(normalised(layout, input, require(source.read(input))));
    });
    PreparedTile prepared;
    prepared.tile_ = tile;
    prepared.content_ = inputs[0];
    prepared.recipe_ = recipe_of(layout, tile, inputs);
    require(EngineState::run(engine, [&](EngineState& state) {
      prepared.shapes_ = bake_tile(state.workshop(), layout, tile, inputs);
    }));
    return prepared;
  });
}

const WorldOptions& World::options() const { return state_->layout.options(); }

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

std::optional<Point> World::nearest_room(std::span<const RoundedPolygon> body, double max_distance) const {
  return find_nearest_room(state_->layout, state_->samples, state_->shapes, body, max_distance);
}

std::optional<std::uint64_t> World::state_hash(TileCoord tile) const {
  return state_->samples.hash(Range::of(tile));
}

std::optional<std::uint64_t> World::state_hash(Rect area) const {
  return state_->samples.hash(state_->layout.tiles_of(Range::of(area)));
}

std::uint64_t World::state_hash() const { return state_->samples.hash_of_loaded(state_->layout.tiles()); }

std::uint64_t World::shapes_version() const { return state_->shapes_version; }

bool World::is_committed(Rect area) const {
  return state_->shapes.are_shown(state_->layout.tiles_of(Range::of(area)));
}

Changes World::shapes_in(Rect area) const {
  Changes changes;
  state_->shapes.list(state_->layout.tiles_of(Range::of(area)), every_list, changes);
  return changes;
}

Geometry World::geometry() const {
  auto storage = std::make_unique<GeometryStorage>();
  storage->reset(options().bounds.width, options().bounds.height, options().shapes);
  storage->area = options().bounds;
  Changes all;
  state_->shapes.list(state_->layout.tiles(), every_list, all);
  storage->dropped = state_->shapes.dropped();
  copy_shapes(all, *storage);
  Geometry geometry;
  GeometryStorage::of(geometry) = std::move(storage);
  return geometry;
}

}  // namespace isohull
