#include "debris/debris_codec.hpp"

#include <cmath>

namespace isohull::detail::wire {
namespace {

bool is_finite(const Motion& motion) {
  return std::isfinite(motion.velocity.x) && std::isfinite(motion.velocity.y) && std::isfinite(motion.spin);
}

void check_list_size(std::size_t pieces, std::size_t bytes) {
  if (pieces > most_listed_debris || bytes > most_debris_list_bytes)
    fail(ErrorCode::too_large, "a list of debris may have at most 65,536 pieces, and 256 MiB when encoded");
}

std::vector<std::byte> write_debris(const PackedDebris& piece) {
  const auto& [pose, motion, tag] = piece.state;
  std::string body;
  put(body, pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  put_varint(body, motion.is_asleep ? 1 : 0);
  put_varint(body, tag);
  return seal(debris_message.in_version(piece.samples->version()), body + piece.samples->bytes());
}

PackedDebris read_debris(std::span<const std::byte> bytes, Allowance& allowance) {
  Reader reader = unseal(debris_message, bytes);
  PackedDebris piece;
  auto& [pose, motion, tag] = piece.state;
  reader.get(pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  reader.expect(is_valid(piece.state));
  motion.is_asleep = reader.varint(1) == 1;
  tag = reader.varint();
  piece.samples = std::make_shared<const PackedSamples>(version_of(bytes), reader.take(reader.left()));
  piece.samples->spend_on_size(allowance);
  return piece;
}

std::vector<std::byte> encode_debris(const Debris& debris, Allowance& allowance) {
  require(validate(debris.pose));
  if (!is_finite(debris.motion))
    fail(ErrorCode::invalid_argument, "the velocity and spin of debris must be finite");
  const DebrisData& data = DebrisData::of(debris);
  data.packed()->spend_on_size(allowance);
  data.packed()->spend_on_outline(data.tiles().layout(), data.tiles().lookup(), allowance);
  return write_debris(packed_form(debris));
}

}  // namespace

bool is_valid(const DebrisState& state) { return validate(state.pose).ok() && is_finite(state.motion); }

PackedDebris packed_form(const Debris& debris) {
  return {{debris.pose, debris.motion, debris.tag},
          DebrisData::of(debris).packed(),
          DebrisData::shared(debris),
          DebrisData::serial_of(debris)};
}

std::string write_debris_list(std::span<const PackedDebris> list) {
  std::string bytes;
  for (const PackedDebris& piece : list) put_sized(bytes, as_text<std::byte>(write_debris(piece)));
  return bytes;
}

std::vector<PackedDebris> read_debris_list(Reader list, Allowance& allowance) {
  std::vector<PackedDebris> pieces;
  while (list.left() > 0) {
    check_list_size(pieces.size() + 1, list.left());
    const std::string_view bytes = list.take_sized();
    pieces.push_back(read_debris(std::as_bytes(std::span(bytes)), allowance));
  }
  return pieces;
}

void check_debris(const Layout& layout, std::span<const PackedDebris> list, Allowance& allowance) {
  for (const PackedDebris& piece : list) {
    if (piece.baked.expired()) piece.samples->unpack(layout, allowance);
  }
}

std::vector<Debris> bake_debris(Engine& engine, const Layout& layout, std::span<const PackedDebris> list,
                                Allowance& allowance) {
  struct Checked {
    std::shared_ptr<const DebrisData> data;
    std::optional<UnpackedSamples> unpacked;  ///< Unless it is baked already.
  };
  std::vector<Checked> checked;
  checked.reserve(list.size());
  for (const PackedDebris& packed : list) {
    Checked& piece = checked.emplace_back(Checked{packed.baked.lock(), std::nullopt});
    if (!piece.data) piece.unpacked = packed.samples->unpack(layout, allowance);
  }

  std::vector<Debris> pieces;
  pieces.reserve(list.size());
  for (const PackedDebris& packed : list) {
    auto& [data, unpacked] = checked[pieces.size()];
    if (unpacked) {
      unpacked->tiles.replace(engine, unpacked->contents);
      data = std::make_shared<const DebrisData>(engine, std::move(unpacked->tiles), packed.samples);
    }
    Debris& piece = pieces.emplace_back(DebrisData::wrap(std::move(data)));
    piece.pose = packed.state.pose;
    piece.motion = packed.state.motion;
    piece.tag = packed.state.tag;
    DebrisData::set_serial(piece, packed.serial);
  }
  return pieces;
}

std::string encode_debris_list(const Layout& layout, std::span<const Debris> list, Allowance& allowance) {
  std::string bytes;
  for (const Debris& debris : list) {
    require(check_level(layout, debris));
    put_sized(bytes, as_text<std::byte>(encode_debris(debris, allowance)));
    check_list_size(list.size(), bytes.size());
  }
  return bytes;
}

std::vector<Debris> decode_debris_list(Engine& engine, const Layout& layout, Reader list,
                                       Allowance& allowance) {
  return bake_debris(engine, layout, read_debris_list(list, allowance), allowance);
}

}  // namespace isohull::detail::wire

namespace isohull {

using namespace detail;

Result<std::vector<std::byte>> Debris::encode() const {
  return guarded([&] {
    wire::Allowance allowance;
    return wire::encode_debris(*this, allowance);
  });
}

Result<Debris> Debris::decode(Engine& engine, const WorldOptions& world, std::span<const std::byte> bytes) {
  return guarded([&] {
    wire::Allowance allowance;
    const wire::PackedDebris piece = wire::read_debris(bytes, allowance);
    return Debris(wire::bake_debris(engine, require(Layout::make(world)), {&piece, 1}, allowance).front());
  });
}

}  // namespace isohull
