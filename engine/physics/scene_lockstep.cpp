// A scene in the physics world of a lockstep. Its checkpoint holds the lockstep's, and adds the pieces and
// what is followed. docs/formats.md has the format.
#include "debris/debris_codec.hpp"
#include "physics/scene_state.hpp"
#include "world/world_state.hpp"

namespace isohull::detail {
namespace {

constexpr wire::MessageKind scene_checkpoint_message{'K', "a scene's checkpoint"};
constexpr std::size_t most_scene_regions = 4096;

/// A followed body, by a name that outlasts a restart.
struct SavedFollowed {
  bool is_piece = false;
  std::uint64_t key_or_id = 0;
  Rect region{};
};

struct SceneCheckpoint {
  std::span<const std::byte> of_lockstep;
  PieceId next_id = 1;
  std::vector<Rect> active;
  std::vector<Rect> watched;
  std::vector<SavedFollowed> followed;
  std::vector<Debris> pieces;
};

void put_rect(std::string& out, Rect area) { wire::put(out, area.x, area.y, area.width, area.height); }

Rect read_rect(wire::Reader& reader) {
  Rect area;
  reader.get(area.x, area.y, area.width, area.height);
  reader.expect(area.width >= 0 && area.height >= 0);
  return area;
}

std::vector<std::byte> encode_scene(const SceneCheckpoint& saved, const Layout& layout) {
  if (std::max({saved.active.size(), saved.watched.size(), saved.followed.size()}) > most_scene_regions)
    fail(ErrorCode::too_large, "a checkpoint may have at most 4,096 followed bodies and watched areas");
  std::string out;
  wire::put_sized(out, wire::as_text(saved.of_lockstep));
  wire::put_varint(out, saved.next_id);
  for (const std::vector<Rect>* areas : {&saved.active, &saved.watched}) {
    wire::put_varint(out, areas->size());
    for (const Rect area : *areas) put_rect(out, area);
  }
  wire::put_varint(out, saved.followed.size());
  for (const SavedFollowed& one : saved.followed) {
    wire::put_varint(out, one.is_piece ? 1 : 0);
    wire::put_varint(out, one.key_or_id);
    put_rect(out, one.region);
  }
  wire::Allowance allowance;
  wire::put_sized(out, wire::encode_debris_list(layout, saved.pieces, allowance));
  return wire::seal(scene_checkpoint_message, out);
}

/// The result refers to the bytes.
SceneCheckpoint decode_scene(Engine& engine, const Layout& layout, std::span<const std::byte> bytes) {
  wire::Reader reader = wire::unseal(scene_checkpoint_message, bytes);
  SceneCheckpoint saved;
  saved.of_lockstep = std::as_bytes(std::span(reader.take_sized()));
  saved.next_id = reader.varint(piece_id_limit);
  for (std::vector<Rect>* areas : {&saved.active, &saved.watched}) {
    areas->resize(reader.count(most_scene_regions));
    for (Rect& area : *areas) area = read_rect(reader);
  }
  saved.followed.resize(reader.count(most_scene_regions));
  for (SavedFollowed& one : saved.followed) {
    one.is_piece = reader.varint(1) == 1;
    one.key_or_id = reader.varint();
    one.region = read_rect(reader);
  }
  wire::Allowance allowance;
  saved.pieces = wire::decode_debris_list(engine, layout, reader.over(reader.take_sized()), allowance);
  reader.expect(saved.next_id > 0 && reader.left() == 0);
  return saved;
}

}  // namespace

Result<BasicScene> SceneState::create_in(BasicLockstep& lockstep, World& world, SceneOptions options) {
  if (&lockstep.world() != &world)
    return Status(ErrorCode::invalid_argument, "the lockstep has another world");
  options.terrain = lockstep.terrain_options();
  return create(share(lockstep.terrain()), BasicLockstep(lockstep.state_), world, std::move(options));
}

BasicLockstep& SceneState::own_lockstep() {
  if (!lockstep) fail(ErrorCode::invalid_argument, "the scene was not made in a lockstep");
  if (&lockstep->terrain().backend() != &physics())
    fail(ErrorCode::invalid_argument, "the lockstep was restarted without its scene");
  return *lockstep;
}

std::uint64_t SceneState::state_hash() const {
  std::string bytes;
  wire::put(bytes, world().state_hash(), lockstep ? lockstep->state_hash() : 0, next_id);
  for (const auto& [id, piece] : pieces) {
    const Debris debris = current(piece);
    const auto& [velocity, spin, is_asleep] = debris.motion;
    wire::put(bytes, id, debris.area(), debris.pose.position.x, debris.pose.position.y, debris.pose.angle,
              velocity.x, velocity.y, spin);
  }
  return wire::checksum(0, bytes);
}

std::vector<std::byte> SceneState::checkpoint() {
  const BasicLockstep& bodies = own_lockstep();
  commit();
  admit_arrivals();
  regions.forget_destroyed(physics());
  const std::vector<std::byte> of_lockstep = require(bodies.checkpoint());
  SceneCheckpoint saved{of_lockstep, next_id, regions.active, regions.watched, {}, {}};
  for (const SceneRegions::Followed& one : regions.followed) {
    if (const auto piece = ids.find(one.body); piece != ids.end()) {
      saved.followed.push_back({true, piece->second, one.region});
    } else if (const std::optional<BodyKey> key = bodies.key_of(one.body)) {
      saved.followed.push_back({false, *key, one.region});
    }
  }
  for (const auto& [id, piece] : pieces) {
    // A new physics world has no contacts yet, so nothing would wake a piece whose support goes.
    saved.pieces.push_back(current(piece));
    saved.pieces.back().motion.is_asleep = false;
  }
  return encode_scene(saved, WorldState::of(world()).layout);
}

void SceneState::restart(std::span<const std::byte> checkpoint) {
  BasicLockstep& bodies = own_lockstep();
  SceneCheckpoint saved = decode_scene(engine(), WorldState::of(world()).layout, checkpoint);
  // Which ground is severed depends on what is loaded, so all players start with the same tiles.
  const Status of_loading = load_only(world(), saved.active);
  commit();
  const Status status = of_loading ? bodies.restart(engine(), saved.of_lockstep) : of_loading;
  if (!status) {
    static_cast<void>(load_only(world(), regions.active));  // The first failure is the one to report.
    require(status);
  }

  // The old bodies go with the old physics world.
  for (const auto& [id, piece] : pieces) tell(SceneEvent::Kind::piece_removed, piece.debris);
  ids.clear();
  pieces.clear();
  arrivals.clear();
  take_terrain(share(bodies.terrain()));
  identity = std::make_shared<bool>();
  next_id = saved.next_id;
  for (Debris& debris : saved.pieces) world().track(debris);
  require(world().set_debris(saved.pieces));
  admit_stored(std::move(saved.pieces));

  is_frame_busy = false;
  regions = {{}, std::move(saved.watched), std::move(saved.active)};
  for (const SavedFollowed& one : saved.followed) {
    const auto piece = one.is_piece ? pieces.find(one.key_or_id) : pieces.end();
    if (piece != pieces.end()) regions.follow(physics(), piece->second.body.handle(), one.region);
    const std::optional<BodyHandle> body = one.is_piece ? std::nullopt : bodies.body(one.key_or_id);
    if (body) regions.follow(physics(), *body, one.region);
  }
}

}  // namespace isohull::detail
