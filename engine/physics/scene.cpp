// Making a scene, keeping its ground up to date, and its public calls.
#include "physics/scene_state.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

Status check_scene_options(const SceneOptions& options) {
  if (!std::isfinite(options.settle_seconds) || options.settle_seconds < 0)
    return {ErrorCode::invalid_argument, "settle_seconds must be finite and at least 0"};
  if (!(options.follow_distance >= 0 && options.follow_distance <= max_field_side))
    return {ErrorCode::invalid_argument,
            "follow_distance must be at least 0, and no more than a world's side"};
  return {};
}

}  // namespace

SceneState::SceneState(BasicTerrain given_terrain, std::optional<BasicLockstep> given_lockstep,
                       World& given_world, SceneOptions given_options)
    : world_ref(given_world), options(std::move(given_options)), lockstep(std::move(given_lockstep)) {
  take_terrain(std::move(given_terrain));
  if (options.engine == nullptr) own_engine.emplace(EngineOptions{.threads = 1});
}

void SceneState::take_terrain(BasicTerrain given) {
  terrain.emplace(std::move(given));
  // A piece that ground has closed over becomes part of that ground. It should not leap out as a player does.
  terrain_state().limit_rescues([this](BodyHandle body) {
    constexpr double nudge_meters = 0.5;
    return ids.contains(body) ? nudge_meters * frame().options().pixels_per_meter : usual_rescue_distance;
  });
}

SceneState::~SceneState() {
  report_places();
  terrain_state().limit_rescues(nullptr);
  if (physics().world_id() == no_handle) return;  // The bodies went with their world.
  for (const auto& [id, piece] : pieces) physics().destroy(piece.body.handle());
}

Result<BasicScene> SceneState::create(BasicTerrain terrain, std::optional<BasicLockstep> lockstep,
                                      World& world, SceneOptions options) {
  return guarded([&] {
    require(check_scene_options(options));
    auto scene =
        std::make_unique<SceneState>(std::move(terrain), std::move(lockstep), world, std::move(options));
    const Rect bounds = world.options().bounds;
    scene->regions.active = {bounds};
    require(load_only(world, scene->regions.active));
    std::vector<Debris> stored = require(world.debris(scene->engine()));
    scene->cut_severed(world.snapshot());  // This also checks the anchors, before any edit depends on them.
    scene->commit();
    scene->terrain->set_active_regions(scene->regions.active);
    // The world may have been committed before, and the game has still to draw it.
    if (!is_streamed(world)) scene->events = {{.area = bounds}};
    scene->admit_stored(std::move(stored));
    return BasicScene(std::move(scene));
  });
}

void SceneState::commit_shapes() {
  WorldState::of(world()).commit(engine(), changes, 0, options.terrain.lists);
  for (const Rect area : changes.redraw) events.push_back({.area = area});
}

void SceneState::commit() {
  // Settling a piece needs another commit, which may bury more.
  while (WorldState::of(world()).needs_commit() || applied_version != world().shapes_version()) {
    commit_shapes();
    const std::vector<BodyHandle> buried = terrain->apply(changes);
    applied_version = changes.to_version;
    settle_or_report(buried);
  }
}

void SceneState::settle_or_report(std::span<const BodyHandle> buried) {
  for (const BodyHandle body : buried) {
    if (!terrain->is_buried(body)) continue;
    const auto piece = ids.find(body);
    if (piece != ids.end() && options.settles && is_within_bounds(current(pieces.at(piece->second)))) {
      stamp_piece(piece->second);
    } else {
      events.push_back({.kind = SceneEvent::Kind::body_buried, .body = body});
    }
  }
}

void SceneState::move_regions() {
  regions.catch_up(frame(), options.follow_distance);
  std::vector<Rect> wanted = regions.wanted();
  if (wanted.empty() || wanted == regions.active) return;
  const Status of_loading = load_only(world(), wanted);
  commit();
  terrain->set_active_regions(wanted);
  require(of_loading);
  regions.active = std::move(wanted);
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

BasicScene::BasicScene(std::unique_ptr<SceneState> state) : state_(std::move(state)) {}
BasicScene::BasicScene(BasicScene&& other) noexcept = default;
BasicScene& BasicScene::operator=(BasicScene&& other) noexcept = default;
BasicScene::~BasicScene() = default;

Result<BasicScene> BasicScene::create(std::shared_ptr<PhysicsBackend> physics, World& world,
                                      SceneOptions options) {
  Result<BasicTerrain> terrain = BasicTerrain::create(std::move(physics), world, options.terrain);
  if (!terrain) return terrain.status();
  return SceneState::create(*std::move(terrain), std::nullopt, world, std::move(options));
}

Result<BasicScene> BasicScene::create(BasicLockstep& lockstep, World& world, SceneOptions options) {
  return SceneState::create_in(lockstep, world, std::move(options));
}

Result<EditReport> BasicScene::blast(Point centre, double radius, int power) {
  return blast(Brush::circle(centre, radius), power);
}

Result<EditReport> BasicScene::blast(Result<Brush> brush, int power) {
  if (power < 1 || power > UINT8_MAX)
    return Status(ErrorCode::invalid_argument, "power must be from 1 to 255");
  if (!brush) return brush.status();
  Edit carve = Edit::carve(std::move(brush));
  carve.power = static_cast<std::uint8_t>(power);
  return edit(carve);
}

Result<EditReport> BasicScene::build(Result<Brush> brush, std::uint8_t material) {
  if (!brush) return brush.status();
  return edit(Edit::fill(std::move(brush), material));
}

Result<EditReport> BasicScene::paint(Result<Brush> brush, Rgba colour) {
  if (!brush) return brush.status();
  return edit(Edit::paint(std::move(brush), colour));
}

Result<EditReport> BasicScene::edit(const Edit& edit) {
  return guarded([&] { return state_->edit(edit); });
}

Result<std::vector<SceneEvent>> BasicScene::update(double seconds) {
  return guarded([&] {
    state_->update(seconds);
    return std::exchange(state_->events, {});
  });
}

Status BasicScene::follow(BodyHandle body) {
  return guarded([&] {
    state_->regions.follow(state_->physics(), body);
    state_->move_regions();
  });
}

void BasicScene::unfollow(BodyHandle body) { state_->regions.unfollow(body); }

Status BasicScene::watch(std::span<const Rect> areas) {
  return guarded([&] {
    for (const Rect area : areas) require(check_size(area));
    state_->regions.watched.assign(areas.begin(), areas.end());
    state_->move_regions();
  });
}

std::vector<Debris> BasicScene::pieces() const {
  std::vector<Debris> all;
  all.reserve(state_->pieces.size());
  for (const auto& [id, piece] : state_->pieces) all.push_back(state_->current(piece));
  return all;
}

std::optional<Debris> BasicScene::piece(PieceId id) const {
  const auto found = state_->pieces.find(id);
  return found != state_->pieces.end() ? std::optional(state_->current(found->second)) : std::nullopt;
}

std::size_t BasicScene::piece_count() const { return state_->pieces.size(); }

std::optional<BodyHandle> BasicScene::body_of(PieceId id) const {
  const auto found = state_->pieces.find(id);
  return found != state_->pieces.end() ? std::optional(found->second.body.handle()) : std::nullopt;
}

std::optional<PieceId> BasicScene::piece_of(BodyHandle body) const {
  const auto found = state_->ids.find(body);
  return found != state_->ids.end() ? std::optional(found->second) : std::nullopt;
}

Status BasicScene::shatter(PieceId id, Point centre, int shards) {
  return guarded([&] {
    const Debris debris = state_->current(state_->piece_named(id));
    state_->split_piece(id, require(debris.shatter(state_->engine(), centre, shards, id)));
  });
}

Status BasicScene::slice(PieceId id, Point from, Point to) {
  return guarded([&] {
    const Debris debris = state_->current(state_->piece_named(id));
    state_->split_piece(id, require(debris.slice(state_->engine(), from, to)));
  });
}

Status BasicScene::move(PieceId id, const Pose& pose, const Motion& motion) {
  return guarded([&] { state_->move_piece(state_->piece_named(id), pose, motion); });
}

Status BasicScene::settle(PieceId id) {
  return guarded([&] {
    if (!state_->is_within_bounds(state_->current(state_->piece_named(id))))
      fail(ErrorCode::invalid_argument,
           "the piece reaches past the world's edge, so part of it would be lost");
    state_->stamp_piece(id);
    state_->commit();
  });
}

Status BasicScene::remove(PieceId id) {
  return guarded([&] {
    state_->read_body(state_->piece_named(id));
    state_->remove_piece(id);
  });
}

Status BasicScene::save() {
  for (auto& [id, piece] : state_->pieces) state_->read_body(piece);
  return world().save();
}

SceneSnapshot BasicScene::snapshot() { return state_->snapshot(); }

Status BasicScene::restore(const SceneSnapshot& snapshot) {
  return guarded([&] { state_->restore(snapshot); });
}

Status BasicScene::roll_back(const SceneSnapshot& snapshot) {
  return guarded([&] { state_->roll_back(snapshot); });
}

std::uint64_t BasicScene::state_hash() const { return state_->state_hash(); }

Result<std::vector<std::byte>> BasicScene::checkpoint() {
  return guarded([&] { return state_->checkpoint(); });
}

Status BasicScene::restart(std::span<const std::byte> checkpoint) {
  return guarded([&] { state_->restart(checkpoint); });
}

World& BasicScene::world() const { return state_->world(); }
BasicTerrain& BasicScene::terrain() const { return *state_->terrain; }
BasicTerrain BasicScene::shared_terrain() const { return SceneState::share(terrain()); }

std::size_t BasicScene::shift_origin(Meters new_origin, std::span<const BodyHandle> hidden) {
  std::vector<BodyHandle> known(hidden.begin(), hidden.end());
  for (const auto& [id, piece] : state_->pieces) known.push_back(piece.body.handle());
  return terrain().shift_origin(new_origin, known);
}

}  // namespace isohull
