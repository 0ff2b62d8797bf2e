// Debris as bytes, for saves and late joins. docs/formats.md has the format.
#pragma once

#include "debris/debris_data.hpp"
#include "tiles/message.hpp"

namespace isohull::detail::wire {

inline constexpr std::size_t most_listed_debris = 65'536;
inline constexpr std::size_t most_debris_list_bytes = 256 << 20;

/// A save holds what a game had live, so its outlines have no limit, and its pieces may have 2^31 samples.
inline Allowance allowance_of_a_save() { return {std::uint64_t{1} << 32, UINT64_MAX}; }

/// All that may change about a piece.
struct DebrisState {
  Pose pose;
  Motion motion;
  std::uint64_t tag = 0;
};

/// A piece in few bytes, without its shapes.
struct PackedDebris {
  DebrisState state;
  std::shared_ptr<const PackedSamples> samples;
  /// Saves baking it again, while the game has a copy.
  std::weak_ptr<const DebrisData> baked{};
  std::uint64_t serial = 0;
};

/// Whether it can be encoded.
bool is_valid(const DebrisState& state);
PackedDebris packed_form(const Debris& debris);

/// It checks no limit.
std::string write_debris_list(std::span<const PackedDebris> list);
/// It checks the limits that need no unpacking.
std::vector<PackedDebris> read_debris_list(Reader list, Allowance& allowance);
/// It checks all of them, and their outlines against the allowance, before it bakes any.
std::vector<Debris> bake_debris(Engine& engine, const Layout& layout, std::span<const PackedDebris> list,
                                Allowance& allowance);
/// Throws as `bake_debris` would, but bakes nothing.
void check_debris(const Layout& layout, std::span<const PackedDebris> list, Allowance& allowance);

// Both spend the same, so a list that could be encoded can be decoded.

std::string encode_debris_list(const Layout& layout, std::span<const Debris> list, Allowance& allowance);
std::vector<Debris> decode_debris_list(Engine& engine, const Layout& layout, Reader list,
                                       Allowance& allowance);

}  // namespace isohull::detail::wire
