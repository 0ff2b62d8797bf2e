#pragma once

#include <optional>

#include "isohull/generator.hpp"

namespace isohull::detail {

/// Whether its function is that of `noise_generator`, which needs no room for materials.
bool is_plain_noise(const Generator& generator);

/// The options that `noise_generator` gives this name to, if it is one of its names.
std::optional<NoiseOptions> parse_noise_name(const std::string& name);

}  // namespace isohull::detail
