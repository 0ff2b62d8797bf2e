#include "physics/checkpoint.hpp"

#include "debris/debris_codec.hpp"

namespace isohull::detail {
namespace {

constexpr wire::MessageKind checkpoint_message{'C', "a checkpoint"};
constexpr std::size_t most_saved_bodies = 1 << 20;
constexpr std::size_t most_saved_regions = 4096;
constexpr std::uint64_t most_saved_debris_values = 1 << 28;

enum class SavedFlag : std::uint8_t { disabled_by_game = 1, debris = 2, all = 3 };

std::uint64_t flag_if(bool is_set, SavedFlag flag) { return is_set ? static_cast<std::uint64_t>(flag) : 0; }
bool has_flag(std::uint64_t flags, SavedFlag flag) { return (flags & static_cast<std::uint64_t>(flag)) != 0; }

/// Box2D stops at a number that is not finite as a float.
bool fits_floats(std::initializer_list<double> numbers) {
  return std::ranges::all_of(
      numbers, [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); });
}

bool fits_floats(const SavedBody& body) {
  const auto& [position, angle] = body.place;
  const auto& [velocity, spin] = body.motion;
  return fits_floats({position.x, position.y, angle, velocity.x, velocity.y, spin});
}

void put_saved_body(std::string& out, const SavedBody& body) {
  wire::put_varint(out, body.key);
  wire::put_varint(out, body.kind);
  wire::put_varint(out, flag_if(body.is_disabled_by_game, SavedFlag::disabled_by_game) |
                            flag_if(body.debris.has_value(), SavedFlag::debris));
  wire::put_varint(out, body.held_group);
  const auto& [velocity, spin] = body.motion;
  wire::put(out, body.place.position.x, body.place.position.y, body.place.angle,
            static_cast<float>(velocity.x), static_cast<float>(velocity.y), static_cast<float>(spin));
}

/// A body of debris takes the first of `debris`.
SavedBody read_saved_body(wire::Reader& reader, std::span<const Debris>& debris) {
  SavedBody body;
  body.key = reader.varint();
  body.kind = static_cast<std::uint32_t>(reader.varint(UINT32_MAX));
  const std::uint64_t flags = reader.varint(static_cast<std::uint64_t>(SavedFlag::all));
  body.is_disabled_by_game = has_flag(flags, SavedFlag::disabled_by_game);
  body.held_group = reader.varint();
  Meters velocity;
  float spin = 0;
  reader.get(body.place.position.x, body.place.position.y, body.place.angle, velocity.x, velocity.y, spin);
  body.motion = {{velocity.x, velocity.y}, spin};
  reader.expect(fits_floats(body));
  if (has_flag(flags, SavedFlag::debris)) {
    reader.expect(!debris.empty());
    body.debris = debris.front();
    debris = debris.subspan(1);
  }
  return body;
}

}  // namespace

std::uint64_t hash_of_settings(const TerrainOptions& options, int engine_number) {
  constexpr bool has_chains_as_edges = true;  // Checkpoints have a place for it.
  std::string bytes;
  wire::put(bytes, engine_number, options.lists, options.placement.y_axis, options.holds_bodies,
            has_chains_as_edges);
  for (const auto& [number, material] : options.materials)
    wire::put(bytes, number, material.friction, material.restitution, material.density);
  return wire::checksum(0, bytes);
}

std::uint64_t hash_of_ground(const World& world, std::span<const Rect> regions, Emit lists) {
  std::uint64_t sum = 0;
  for (const Rect region : regions) {
    const Changes shapes = world.shapes_in(region);
    for (const auto& polygon : shapes.polygons) sum += has(lists, Emit::polygons) ? polygon.id : 0;
    for (const auto& chain : shapes.chains) sum += has(lists, Emit::chains) ? chain.id : 0;
  }
  return sum;
}

std::uint64_t hash_of_bodies(std::span<const SavedBody> bodies) {
  std::string bytes;
  for (const SavedBody& body : bodies) put_saved_body(bytes, body);
  return wire::checksum(0, bytes);
}

Result<std::vector<std::byte>> encode_checkpoint(const Checkpoint& checkpoint, const WorldOptions& world) {
  return guarded([&] {
    if (checkpoint.bodies.size() > most_saved_bodies || checkpoint.regions.size() > most_saved_regions)
      fail(ErrorCode::too_large, "a checkpoint may have at most 1,048,576 bodies and 4,096 active regions");
    std::vector<Debris> debris;
    for (const SavedBody& body : checkpoint.bodies) {
      if (!fits_floats(body))
        fail(ErrorCode::invalid_argument,
             "the place or velocity of body " + std::to_string(body.key) + " is not finite");
      if (body.debris) debris.push_back(*body.debris);
    }
    std::string out;
    wire::put(out, checkpoint.settings_hash, checkpoint.ground_hash, checkpoint.origin.x,
              checkpoint.origin.y);
    wire::put_varint(out, checkpoint.next_key);
    wire::put_varint(out, checkpoint.regions.size());
    for (const Rect& region : checkpoint.regions)
      wire::put(out, region.x, region.y, region.width, region.height);
    wire::Allowance allowance(most_saved_debris_values);
    wire::put_sized(out, wire::encode_debris_list(require(Layout::make(world)), debris, allowance));
    for (const SavedBody& body : checkpoint.bodies) put_saved_body(out, body);
    return wire::seal(checkpoint_message, out);
  });
}

Result<Checkpoint> decode_checkpoint(Engine& engine, const WorldOptions& world,
                                     std::span<const std::byte> bytes) {
  return guarded([&] {
    wire::Reader reader = wire::unseal(checkpoint_message, bytes);
    Checkpoint checkpoint;
    reader.get(checkpoint.settings_hash, checkpoint.ground_hash, checkpoint.origin.x, checkpoint.origin.y);
    reader.expect(fits_floats({checkpoint.origin.x, checkpoint.origin.y}));
    checkpoint.next_key = reader.varint();
    checkpoint.regions.resize(reader.count(most_saved_regions));
    for (Rect& region : checkpoint.regions) reader.get(region.x, region.y, region.width, region.height);
    wire::Allowance allowance(most_saved_debris_values);
    const std::vector<Debris> debris = wire::decode_debris_list(engine, require(Layout::make(world)),
                                                                reader.over(reader.take_sized()), allowance);
    std::span<const Debris> unclaimed = debris;
    std::vector<SavedBody>& bodies = checkpoint.bodies;
    while (reader.left() > 0) {
      SavedBody body = read_saved_body(reader, unclaimed);
      reader.expect(bodies.size() < most_saved_bodies && body.key < checkpoint.next_key &&
                    (bodies.empty() || bodies.back().key < body.key));
      bodies.push_back(std::move(body));
    }
    reader.expect(unclaimed.empty());
    return checkpoint;
  });
}

}  // namespace isohull::detail
