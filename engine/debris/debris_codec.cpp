#include "debris/debris_codec.hpp"

#include <cmath>

#include "debris/debris_data.hpp"
#include "tiles/plane_codec.hpp"

namespace isohull::detail::wire {
namespace {

constexpr std::size_t most_listed_debris = 65'536;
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

void check_list_size(std::size_t pieces, std::size_t bytes) {
  if (pieces > most_listed_debris || bytes > most_debris_list_bytes)
    fail(ErrorCode::too_large, "a list of debris may have at most 65,536 pieces, and 16 MiB when encoded");
}

/// Whether some samples are solid, and none of those on the border.
bool holds_an_island(const Layout& layout, const Patch& patch) {
  const Range inner = patch.area.grown(-1, -1);
  bool has_solid = false;
  for (std::int64_t y = patch.area.top; y < patch.area.bottom; ++y) {
    for (std::int64_t x = patch.area.left; x < patch.area.right; ++x) {
      if (!layout.is_solid(patch.samples[patch.index(x, y)])) continue;
      if (!inner.contains(Range::at(x, y))) return false;
      has_solid = true;
    }
  }
  return has_solid;
}

std::vector<std::byte> encode_debris(const Debris& debris, Allowance& allowance) {
  const Patch& patch = DebrisData::of(debris).patch;
  const Pose& pose = debris.pose;
  const Motion& motion = debris.motion;
  require(validate(pose));
  if (!is_finite(motion)) fail(ErrorCode::invalid_argument, "the velocity and spin of debris must be finite");
  spend_on_patch(patch.area, allowance);

  std::string body;
  put(body, pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  put_varint(body, motion.is_asleep ? 1 : 0);
  put_varint(body, debris.tag);
  put_signed(body, patch.area.left);
  put_signed(body, patch.area.top);
  const auto width = static_cast<std::size_t>(patch.area.width());
  put_varint(body, width);
  put_varint(body, static_cast<std::uint64_t>(patch.area.height()));
  PlaneWriter planes;
  planes.add(patch.samples, width);
  planes.add(patch.materials, width);
  planes.append_to(body);
  return seal(debris_message, body);
}

Patch read_patch(Reader& reader, Allowance& allowance) {
  Range area;
  area.left = reader.signed_varint();
  area.top = reader.signed_varint();
  const std::size_t width = reader.count(longest_patch);
  area.right = area.left + static_cast<std::int64_t>(width);
  area.bottom = area.top + static_cast<std::int64_t>(reader.varint(longest_patch));
  spend_on_patch(area, allowance);
  PlaneReader planes(reader);
  Patch patch(area, 0);
  planes.read(patch.samples, width);
  planes.read(patch.materials, width);
  planes.expect_end();
  return patch;
}

Debris decode_debris(Engine& engine, const Layout& layout, std::span<const std::byte> bytes,
                     Allowance& allowance) {
  Reader reader = unseal(debris_message, bytes);
  Pose pose;
  Motion motion;
  reader.get(pose.position.x, pose.position.y, pose.angle, motion.velocity.x, motion.velocity.y, motion.spin);
  reader.expect(validate(pose).ok() && is_finite(motion));
  motion.is_asleep = reader.varint(1) == 1;
  const std::uint64_t tag = reader.varint();
  Patch patch = read_patch(reader, allowance);
  reader.expect(reader.left() == 0);
  if (!holds_an_island(layout, patch))
    fail(ErrorCode::corrupt, "the encoded debris is malformed, or comes from a world with another level");

  Debris debris = require(DebrisData::make(engine, layout, std::move(patch)));
  debris.pose = pose;
  debris.motion = motion;
  debris.tag = tag;
  return debris;
}

}  // namespace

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
  std::vector<std::string_view> pieces;
  while (list.left() > 0) {
    check_list_size(pieces.size() + 1, list.left());
    pieces.push_back(list.take_sized());
  }
  std::vector<Debris> debris;
  debris.reserve(pieces.size());
  for (const std::string_view piece : pieces)
    debris.push_back(decode_debris(engine, layout, std::as_bytes(std::span(piece)), allowance));
  return debris;
}

}  // namespace isohull::detail::wire

namespace isohull {

using namespace detail;

Result<std::vector<std::byte>> Debris::encode() const {
  wire::Allowance for_one(wire::planes_of_debris * wire::most_patch_samples);
  return guarded([&] { return wire::encode_debris(*this, for_one); });
}

Result<Debris> Debris::decode(Engine& engine, const WorldOptions& world, std::span<const std::byte> bytes) {
  wire::Allowance for_one(wire::planes_of_debris * wire::most_patch_samples);
  return guarded([&] { return wire::decode_debris(engine, require(Layout::make(world)), bytes, for_one); });
}

}  // namespace isohull
