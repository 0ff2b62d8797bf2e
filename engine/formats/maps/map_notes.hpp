// What a map's reader tells of the collision data that it left out.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "formats/tile_map/map_data.hpp"

namespace isohull::detail {

/// The first few, each in quotes, and how many more there are.
std::string few_names(const std::set<std::string>& names);
/// Such as "1 tile" or "2 tiles".
std::string count_with_noun(std::uint64_t count, std::string_view noun);
/// Whether a layer or a property is named as collision data usually is.
bool sounds_like_collision(const std::string& name);
/// Whether a value of an IntGrid is named as something that a character passes through.
bool sounds_passable(const std::string& name);

/// Adds a note unless there are no names. Its example is the likeliest of them.
void note_names(const std::string& what, const std::set<std::string>& names, const std::string& option,
                const std::string& effect, std::vector<MapNote>& out);
/// The same for layers. Naming one leaves out all others, so it is the example only if it sounds like ground.
void note_layers(const std::string& what, const std::set<std::string>& names, std::vector<MapNote>& out);

}  // namespace isohull::detail
