// What the generators that the library can make again from a world file have in common.
#pragma once

#include "isohull/generator.hpp"
#include "simd/kernels.hpp"

namespace isohull::detail {

/// Throws if this CPU lacks them.
const Kernels& kernels_for(Isa isa);

/// Of the arguments of `Generator::fill`. The materials may be left out.
Status check_fill(Rect area, std::span<const std::uint8_t> samples, std::span<const std::uint8_t> materials);

/// Set if the generator is a recipe's own, and can tell without making samples that the area is uniform.
std::optional<Tile> plain_tile_of(const Generator& generator, Rect area);

/// The seed with which the recipe's generator has this name, if there is one.
std::optional<std::uint64_t> seed_in_name(const std::string& name, const Recipe& recipe);

/// The noise or the recipe's generator that has this name, if one has. Options out of range throw.
std::optional<Generator> built_in_generator(const std::string& name, const std::optional<Recipe>& recipe);

}  // namespace isohull::detail
