// The built-in generator's options: their ranges, their presets, and the name that spells them out.
#include "generate/noise_generator.hpp"

#include <algorithm>
#include <charconv>

#include "generate/built_in.hpp"
#include "generate/landscape.hpp"
#include "geometry/failure.hpp"

namespace isohull::detail {
namespace {

struct Setting {
  const char* name;
  int NoiseOptions::*member;
  int least;
  int most;
};

constexpr std::array<Setting, 7> settings{
    {{"surface", &NoiseOptions::surface, -2 * max_field_side, 2 * max_field_side},
     {"hill_height", &NoiseOptions::hill_height, 0, 65536},
     {"hill_size", &NoiseOptions::hill_size, 32, 65536},
     {"caves", &NoiseOptions::caves, 0, 100},
     {"cave_size", &NoiseOptions::cave_size, 32, 65536},
     {"islands", &NoiseOptions::islands, 0, 100},
     {"island_size", &NoiseOptions::island_size, 32, 65536}}};

std::string name_of(const NoiseOptions& options) {
  std::string name = "isohull-noise-1 seed " + std::to_string(options.seed);
  for (const Setting& setting : settings)
    name.append(" ").append(setting.name).append(" ").append(std::to_string(options.*setting.member));
  return name;
}

struct NoiseFill {
  Status operator()(Rect area, std::span<std::uint8_t> samples, std::span<std::uint8_t> /*materials*/) const {
    Status status = check_fill(area, samples, {});
    if (status) landscape.fill(area, samples);
    return status;
  }

  Landscape landscape;
};

}  // namespace

bool is_plain_noise(const Generator& generator) { return generator.fill.target<NoiseFill>() != nullptr; }

std::optional<NoiseOptions> parse_noise_name(const std::string& name) {
  // A stream would bring locales and files into the WebAssembly module, which then could not load.
  const auto read_after = [&name](std::string_view word, auto& number) {
    const std::string label = std::string(" ").append(word).append(" ");
    if (const std::size_t place = name.find(label); place != std::string::npos)
      std::from_chars(name.data() + place + label.size(), name.data() + name.size(), number);
  };
  NoiseOptions options;
  read_after("seed", options.seed);
  for (const Setting& setting : settings) read_after(setting.name, options.*setting.member);
  return name_of(options) == name ? std::optional(options) : std::nullopt;
}

}  // namespace isohull::detail

namespace isohull {

using namespace detail;

Result<NoiseOptions> noise_preset(std::string_view name, int height) {
  height = std::clamp(height, 0, max_field_side);
  NoiseOptions options{.surface = height / 3, .hill_height = std::min(height / 5, 384)};
  if (name == "hills") {
    options.surface = height / 2;
    options.caves = options.islands = 0;
  } else if (name == "caves") {
    options.surface = -2 * max_field_side;
    options.caves = 60;
  } else if (name == "islands") {
    options.surface = 2 * max_field_side;
    options.islands = 60;
  } else if (name != "mixed") {
    return Status(ErrorCode::invalid_argument, "preset must be mixed, hills, caves or islands");
  }
  return options;
}

Result<Generator> noise_generator(const NoiseOptions& options, Isa isa) {
  for (const auto& [name, member, least, most] : settings) {
    if (options.*member >= least && options.*member <= most) continue;
    return Status(ErrorCode::invalid_argument, std::string(name) + " must be from " + std::to_string(least) +
                                                   " to " + std::to_string(most));
  }
  return guarded([&] {
    return Generator{name_of(options), NoiseFill{Landscape(kernels_for(isa), options)}};
  });
}

}  // namespace isohull
