#include "debris/debris_codec.hpp"

#include <cmath>

#include "tiles/plane_codec.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::uint64_t planes_of_debris = 2;
/// With its border.
constexpr std::uint64_t longest_patch = longest_island + 2;

bool is_finite(const Motion& motion) {
  return std::isfinite(motion.velocity.x) && std::isfinite(motion.velocity.y) && std::isfinite(motion.spin);
}

void spend_on_patch(Range area, Allowance& allowance) {
  const auto samples = static_cast<std::uint64_t>(area.count());
  if (samples > most_patch_samples)
    fail(ErrorCode::too_large, "encoded debris may have at most 16,777,216 samples");
  allowance.spend(planes_of_debris * samples);
}

void spend_on_outline(const Layout& layout, const Patch& patch, Allowance& allowance) {
  if (!allowance.limits_outlines()) return;
  const auto width = static_cast<std::size_t>(patch.area().width());
  allowance.spend_on_debris_outline(outline_length(layout, patch.samples(), width));
}

void check_list_size(std::size_t pieces, std::size_t bytes) {
  if (pieces > most_listed_debris || bytes > most_debris_list_bytes)
    fail(ErrorCode::too_large, "a list of debris may have at most 65,536 pieces, and 16 MiB when encoded");
}

/// Whether some samples are solid, and none of those on the border.
bool holds_an_island(const Layout& layout, const Patch& patch) {
  const auto is_solid = [&](std::int64_t x, std::int64_t y) {
    return layout.is_solid(patch.samples()[patch.index(x, y)]);
  };
  const auto [left, top, right, bottom] = patch.area();
  if (patch.area().is_empty()) return false;
  for (std::int64_t x = left; x < right; ++x) {
    if (is_solid(x, top) || is_solid(x, bottom - 1)) return false;
  }
  for (std::int64_t y = top; y < bottom; ++y) {
    if (is_solid(left, y) || is_solid(right - 1, y)) return false;
  }
  return std::ranges::any_of(patch.samples(), [&](std::uint8_t sample) { return layout.is_solid(sample); });
}

Range read_patch_area(Reader& reader) {
  Range area;
  area.left = reader.signed_varint();
  area.top = reader.signed_varint();
  area.right = area.left + static_cast<std::int64_t>(reader.varint(longest_patch));
  area.bottom = area.top + static_cast<std::int64_t>(reader.varint(longest_patch));
  return area;
}

Patch unpack_patch(const Layout& layout, const PackedDebris& piece, Allowance& allowance) {
  Reader reader(*piece.patch, debris_message.name);
  Patch patch(read_patch_area(reader), 0);
  const auto width = static_cast<std::size_t>(patch.area().width());
  PlaneReader planes(reader);
  planes.read(patch.samples(), width);
  planes.read(patch.materials(), width);
  planes.expect_end();
  reader.expect(reader.left() == 0);
  if (!holds_an_island(layout, patch))
    fail(ErrorCode::corrupt, "the encoded debris is malformed, or comes from a world with another level");
  spend_on_outline(layout, patch, allowance);
  return patch;
}

std::vector<std::byte> write_debris(const PackedDebris& piece) {
  const auto& [pose, motion, tag] = piece.state;
  std::string body;
  put(body, pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  put_varint(body, motion.is_asleep ? 1 : 0);
  put_varint(body, tag);
  return seal(debris_message, body + *piece.patch);
}

PackedDebris read_debris(std::span<const std::byte> bytes, Allowance& allowance) {
  Reader reader = unseal(debris_message, bytes);
  PackedDebris piece;
  auto& [pose, motion, tag] = piece.state;
  reader.get(pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  reader.expect(is_valid(piece.state));
  motion.is_asleep = reader.varint(1) == 1;
  tag = reader.varint();
  piece.patch = std::make_shared<const std::string>(reader.take(reader.left()));
  Reader patch = reader.over(*piece.patch);
  spend_on_patch(read_patch_area(patch), allowance);
  return piece;
}

std::vector<std::byte> encode_debris(const Layout& layout, const Debris& debris, Allowance& allowance) {
  require(validate(debris.pose));
  if (!is_finite(debris.motion))
    fail(ErrorCode::invalid_argument, "the velocity and spin of debris must be finite");
  const Patch& patch = DebrisData::of(debris).patch;
  spend_on_patch(patch.area(), allowance);
  spend_on_outline(layout, patch, allowance);
  return write_debris(packed_form(debris));
}

}  // namespace

bool is_valid(const DebrisState& state) { return validate(state.pose).ok() && is_finite(state.motion); }

std::string pack_patch(const Patch& patch) {
  std::string bytes;
  put_signed(bytes, patch.area().left);
  put_signed(bytes, patch.area().top);
  const auto width = static_cast<std::size_t>(patch.area().width());
  put_varint(bytes, width);
  put_varint(bytes, static_cast<std::uint64_t>(patch.area().height()));
  PlaneWriter planes;
  planes.add(patch.samples(), width);
  planes.add(patch.materials(), width);
  planes.append_to(bytes);
  return bytes;
}

PackedDebris packed_form(const Debris& debris) {
  return {{debris.pose, debris.motion, debris.tag},
          DebrisData::of(debris).packed,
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
    if (piece.baked.expired()) unpack_patch(layout, piece, allowance);
  }
}

std::vector<Debris> bake_debris(Engine& engine, const Layout& layout, std::span<const PackedDebris> list,
                                Allowance& allowance) {
  struct Checked {
    std::shared_ptr<const DebrisData> data;
    std::optional<Patch> patch;  ///< Unless it is baked already.
  };
  std::vector<Checked> checked;
  checked.reserve(list.size());
  for (const PackedDebris& packed : list) {
    Checked& piece = checked.emplace_back(Checked{packed.baked.lock(), std::nullopt});
    if (!piece.data) piece.patch = unpack_patch(layout, packed, allowance);
  }

  std::vector<Debris> pieces;
  pieces.reserve(list.size());
  for (const PackedDebris& packed : list) {
    auto& [data, patch] = checked[pieces.size()];
    if (patch) data = DebrisData::bake(engine, layout, *std::move(patch), packed.patch);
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
    put_sized(bytes, as_text<std::byte>(encode_debris(layout, debris, allowance)));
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
    const Options& own = geometry().options();
    const Layout layout = require(Layout::make({{}, {.level = own.level, .invert = own.invert}}));
    wire::Allowance allowance;
    return wire::encode_debris(layout, *this, allowance);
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
